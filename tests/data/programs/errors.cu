// What CUDA answers to mistakes, and how long each error stays.
#include "check.cuh"

__constant__ float table[4];

__global__ void store(int *place)
{
    extern __shared__ int staged[];
    *place = 1;
}

int main()
{
    int *device, *other, host[8];
    CHECK(cudaMalloc(&device, sizeof host));
    store<<<1, 1025>>>(device);
    SHOW(cudaPeekAtLastError());
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaGetLastError());
    SHOW(cudaGetLastError());
    store<<<0, 32>>>(device);
    SHOW(cudaGetLastError());
    store<<<1, 32, 60000>>>(device);
    SHOW(cudaGetLastError());
    SHOW(cudaFuncSetAttribute(store, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));
    store<<<1, 32, 60000>>>(device);
    SHOW(cudaGetLastError());
    store<<<1, 32, 60004>>>(device);
    SHOW(cudaGetLastError());
    SHOW(cudaFuncSetAttribute(store, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));

    SHOW(cudaMalloc(&other, size_t(1) << 42));
    SHOW(cudaMalloc(&other, 0));
    SHOW(cudaMemcpy(device, host, 4096, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(host, device, sizeof host, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device, host, sizeof host, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(device, nullptr, sizeof host, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device, host, sizeof host, cudaMemcpyKind(9)));
    SHOW(cudaMemcpy2D(device, 4, host, 16, 8, 2, cudaMemcpyHostToDevice));
    SHOW(cudaMemset(host, 0, sizeof host));
    SHOW(cudaMemcpyToSymbol(table, host, sizeof host));
    SHOW(cudaMemcpyToSymbol(static_cast<const void *>("table"), host, 4));
    SHOW(cudaFree(host));
    SHOW(cudaFree(device + 1));
    SHOW(cudaFreeHost(device));
    SHOW(cudaFree(nullptr));
    SHOW(cudaSetDevice(99));
    SHOW(cudaGetLastError());
    CHECK(cudaMalloc(&other, 64));
    SHOW(cudaFree(other));
    SHOW(cudaFree(other));
    SHOW(cudaGetLastError());

    store<<<1, 1>>>(nullptr);
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaGetLastError());
    SHOW(cudaMalloc(&other, 64));
    SHOW(cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost));
    SHOW(cudaGetLastError());
    store<<<1, 1>>>(device);
    SHOW(cudaGetLastError());
    puts(cudaGetErrorString(cudaDeviceSynchronize()));
}
