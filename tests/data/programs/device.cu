// What the device says of itself, and what kernels print.
#include "check.cuh"

#include <cassert>

__global__ void greet(const char *name, int limit)
{
    __shared__ float tile[1000];
    tile[threadIdx.x] = 0.5F * threadIdx.x;
    __syncthreads();
    printf("%s %2d %5.2f\n", name, threadIdx.x, tile[limit]);
    assert(threadIdx.x < limit);
}

int main()
{
    cudaDeviceProp it;
    CHECK(cudaGetDeviceProperties(&it, 0));
    printf("%d.%d, %d SMs of %d threads and %d blocks\n", it.major, it.minor, it.multiProcessorCount,
           it.maxThreadsPerMultiProcessor, it.maxBlocksPerMultiProcessor);
    printf("shared %zu %zu %zu %zu, constant %zu, registers %d\n", it.sharedMemPerBlock,
           it.sharedMemPerBlockOptin, it.sharedMemPerMultiprocessor, it.reservedSharedMemPerBlock,
           it.totalConstMem, it.regsPerBlock);
    printf("block %d %d %d, grid %d %d, warp %d\n", it.maxThreadsPerBlock, it.maxThreadsDim[1],
           it.maxThreadsDim[2], it.maxGridSize[0], it.maxGridSize[2], it.warpSize);
    int value;
    for (const cudaDeviceAttr attribute : {cudaDevAttrManagedMemory, cudaDevAttrConcurrentKernels,
                                           cudaDevAttrMaxSharedMemoryPerBlockOptin, cudaDevAttrIntegrated}) {
        CHECK(cudaDeviceGetAttribute(&value, attribute, 0));
        printf("attribute %d is %d\n", attribute, value);
    }

    cudaFuncAttributes kernel;
    CHECK(cudaFuncGetAttributes(&kernel, greet));
    printf("kernel %d %zu %d %d\n", kernel.numRegs, kernel.sharedSizeBytes, kernel.maxThreadsPerBlock,
           kernel.maxDynamicSharedSizeBytes);
    for (const int threads : {32, 100, 1024})
        for (const int shared : {0, 20000}) {
            CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&value, greet, threads, shared));
            printf("%d blocks of %d with %d\n", value, threads, shared);
        }
    int grid;
    CHECK(cudaOccupancyMaxPotentialBlockSize(&grid, &value, greet));
    printf("best %d %d\n", grid, value);

    char *name;
    CHECK(cudaMalloc(&name, 8));
    CHECK(cudaMemcpy(name, "thread", 7, cudaMemcpyHostToDevice));
    greet<<<1, 2>>>(name, 1 + 0 * printf("before\n"));
    puts("launched");
    SHOW(cudaDeviceSynchronize());
}
