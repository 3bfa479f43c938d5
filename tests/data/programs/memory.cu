// Every kind of memory, copy and set.
#include "check.cuh"

#include <vector>

__constant__ int weights[4] = {1, 1, 1, 1};
__device__ int counter = 5;
__device__ int *counterPlace = &counter;
__managed__ int shared[2] = {10, 20};

__global__ void weigh(int *values, int n)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        values[i] = values[i] * weights[i % 4] + shared[i % 2];
    if (i % 100 == 0)
        atomicAdd(counterPlace, 1);
}

__global__ void number(char *rows, size_t pitch)
{
    reinterpret_cast<int *>(rows + blockIdx.x * pitch)[threadIdx.x] += 100 * blockIdx.x + threadIdx.x;
}

int main()
{
    const int n = 1000;
    const size_t bytes = n * sizeof(int);
    std::vector<int> host(n);
    for (int i = 0; i < n; ++i)
        host[i] = i;

    int *device, *pinned, *mapped, *managed, *ordered;
    CHECK(cudaMalloc(&device, bytes));
    CHECK(cudaMemcpy(device, host.data(), bytes, cudaMemcpyHostToDevice));
    const int chosen[] = {2, 3};
    CHECK(cudaMemcpyToSymbol(weights, chosen, sizeof chosen, sizeof(int)));
    weigh<<<4, 256>>>(device, n);
    printf("device %lld\n", sumOnDevice(device, n));

    CHECK(cudaHostAlloc(&pinned, bytes, cudaHostAllocMapped));
    CHECK(cudaMemcpy(pinned, device, bytes, cudaMemcpyDeviceToHost));
    CHECK(cudaHostGetDevicePointer(&mapped, pinned, 0));
    shared[1] = 21;
    weigh<<<4, 256>>>(mapped, n);
    CHECK(cudaDeviceSynchronize());
    printf("mapped %d %d\n", pinned[1], pinned[n - 1]);

    CHECK(cudaMallocManaged(&managed, bytes));
    CHECK(cudaMemset(managed, 1, bytes));
    CHECK(cudaDeviceSynchronize());
    managed[3] = 7;
    weigh<<<4, 256>>>(managed, n);
    CHECK(cudaDeviceSynchronize());
    printf("managed %d %d\n", managed[0], managed[3]);

    CHECK(cudaHostRegister(host.data() + 3, 400, cudaHostRegisterMapped));
    CHECK(cudaHostGetDevicePointer(&mapped, host.data() + 3, 0));
    weigh<<<1, 100>>>(mapped, 100);
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaHostUnregister(host.data() + 3));
    printf("registered %d %d %d\n", host[2], host[4], host[103]);

    CHECK(cudaMallocAsync(&ordered, bytes, 0));
    CHECK(cudaMemsetAsync(ordered, 0, bytes, 0));
    CHECK(cudaMemcpyAsync(ordered + 10, device, bytes / 2, cudaMemcpyDeviceToDevice, 0));
    weigh<<<4, 256>>>(ordered, n);
    printf("ordered %lld\n", sumOnDevice(ordered, n));
    CHECK(cudaFreeAsync(ordered, 0));

    char *rows;
    size_t pitch;
    CHECK(cudaMallocPitch(&rows, &pitch, 10 * sizeof(int), 6));
    CHECK(cudaMemset2D(rows, pitch, 0, pitch, 6));
    CHECK(cudaMemcpy2D(rows, pitch, host.data(), 12 * sizeof(int), 10 * sizeof(int), 5,
                       cudaMemcpyHostToDevice));
    number<<<6, 10>>>(rows, pitch);
    int table[6][10];
    CHECK(cudaMemcpy2D(table, sizeof table[0], rows, pitch, sizeof table[0], 6, cudaMemcpyDeviceToHost));
    printf("pitched %zu %d %d\n", pitch, table[4][9], table[5][9]);

    cudaPitchedPtr volume;
    CHECK(cudaMalloc3D(&volume, make_cudaExtent(8 * sizeof(int), 3, 4)));
    CHECK(cudaMemset3D(volume, 0, make_cudaExtent(volume.pitch, 3, 4)));
    cudaMemcpy3DParms box = {};
    box.srcPtr = make_cudaPitchedPtr(host.data() + 200, 5 * sizeof(int), 5, 2);
    box.dstPtr = volume;
    box.dstPos = make_cudaPos(sizeof(int), 1, 1);
    box.extent = make_cudaExtent(5 * sizeof(int), 2, 3);
    box.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3D(&box));
    number<<<12, 8>>>(static_cast<char *>(volume.ptr), volume.pitch);
    printf("volume %lld\n", sumOnDevice(static_cast<int *>(volume.ptr), 12 * volume.pitch / sizeof(int)));

    int count, *place;
    size_t size;
    CHECK(cudaMemcpyFromSymbol(&count, counter, sizeof count));
    CHECK(cudaGetSymbolAddress(reinterpret_cast<void **>(&place), counter));
    CHECK(cudaGetSymbolSize(&size, weights));
    printf("symbols %d %lld %zu\n", count, sumOnDevice(place, 1), size);

    for (const void *pointer : {(void *)device, (void *)pinned, (void *)managed, (void *)host.data()}) {
        cudaPointerAttributes attributes;
        CHECK(cudaPointerGetAttributes(&attributes, pointer));
        printf("type %d\n", attributes.type);
    }
    CHECK(cudaFree(device));
    CHECK(cudaFree(managed));
    CHECK(cudaFreeHost(pinned));
}
