#include <cstdio>

__device__ int offset;

__device__ int square(int value)
{
    if (value < 0)
        printf("negative\n");
    return value * value;
}
