// A kernel of the program's own, on what a library has computed.
#include "check.cuh"

#include <cublas_v2.h>

__global__ void increment(float *values)
{
    values[threadIdx.x] += 1;
}

int main()
{
    const float host[4] = {1, 2, 3, 4}, factor = 10;
    float *values;
    CHECK(cudaMalloc(&values, sizeof host));
    CHECK(cudaMemcpy(values, host, sizeof host, cudaMemcpyHostToDevice));
    cublasHandle_t handle;
    cublasCreate(&handle); // library
    cublasSscal(handle, 4, &factor, values, 1);
    increment<<<1, 4>>>(values);
    printf("%lld\n", sumOnDevice(values, 4));
}
