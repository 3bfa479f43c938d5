// For the programs in this folder. Each prints what it finds, and tests/data/programs/outputs holds what a
// GPU printed.
#pragma once

#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                                                                          \
    if (const cudaError_t status = (call); status != cudaSuccess) {                                          \
        printf("line %d: %s\n", __LINE__, cudaGetErrorName(status));                                         \
        exit(3);                                                                                             \
    }
#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

template <class T>
long long sumOnDevice(const T *values, int count)
{
    T *copy = static_cast<T *>(malloc(count * sizeof(T)));
    CHECK(cudaMemcpy(copy, values, count * sizeof(T), cudaMemcpyDefault));
    long long sum = 0;
    for (int i = 0; i < count; ++i)
        sum += static_cast<long long>(copy[i]) * (i % 7 + 1);
    free(copy);
    return sum;
}
