#include "transform.h"

#include <cstdio>

extern __device__ int offset;
__device__ int square(int value);

static __global__ void apply(int *values)
{
    values[threadIdx.x] = square(values[threadIdx.x]) * FACTOR + offset;
    if (threadIdx.x == 0)
        printf("applied\n");
}

void transform(std::vector<int> &values)
{
    const size_t bytes = values.size() * sizeof(int);
    const int chosen = 1;
    int *device;
    cudaMalloc(&device, bytes);
    cudaMemcpyToSymbol(offset, &chosen, sizeof chosen);
    cudaMemcpy(device, values.data(), bytes, cudaMemcpyHostToDevice);
    apply<<<1, values.size()>>>(device);
    cudaMemcpy(values.data(), device, bytes, cudaMemcpyDeviceToHost);
}
