// As a course's first program: add two vectors, and check the result.
#include "check.cuh"

#include <vector>

__global__ void add(const float *a, const float *b, float *sum, int n)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        sum[i] = a[i] + b[i];
}

int main()
{
    const int n = 1 << 20;
    const size_t bytes = n * sizeof(float);
    std::vector<float> host(n);
    for (int i = 0; i < n; ++i)
        host[i] = float(i % 1000);
    float *a, *b, *sum;
    for (float **vector : {&a, &b, &sum}) {
        CHECK(cudaMalloc(vector, bytes));
        CHECK(cudaMemcpy(*vector, host.data(), bytes, cudaMemcpyHostToDevice));
    }
    add<<<(n + 255) / 256, 256>>>(a, b, sum, n);
    CHECK(cudaMemcpy(host.data(), sum, bytes, cudaMemcpyDeviceToHost));
    for (int i = 0; i < n; ++i)
        if (host[i] != float(2 * (i % 1000)))
            return 1;
    puts("passed");
}
