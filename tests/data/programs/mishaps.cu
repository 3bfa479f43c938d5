// Ends in the way that its argument names. Each line that a finding should name is marked with that word.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <unistd.h>

__global__ void put(int *values, int at)
{
    values[threadIdx.x + at] = 1; // overrun host-pointer freed misaligned
}

__global__ void spin(volatile int *flag)
{
    while (*flag == 0) { // endless
    }
}

__global__ void sample(cudaTextureObject_t texture, float *out)
{
    *out = tex1Dfetch<float>(texture, 0); // texture
}

__global__ void greet()
{
    printf("unseen\n");
}

int main(int, char **arguments)
{
    const std::string way = arguments[1];
    int *device;
    cudaMalloc(&device, 32 * sizeof(int));
    put<<<1, 32>>>(device, 0);
    cudaMemset(device, 0, 32 * sizeof(int));
    puts("begun");
    if (way == "overrun")
        put<<<1, 32>>>(device, 2);
    if (way == "host-pointer")
        put<<<1, 32>>>(new int[32], 0);
    if (way == "freed") {
        cudaFree(device); // freeing
        put<<<1, 32>>>(device, 0);
    }
    if (way == "misaligned")
        put<<<1, 1>>>(reinterpret_cast<int *>(reinterpret_cast<char *>(device) + 1), 0);
    if (way == "device-pointer")
        return device[3]; // device-pointer
    if (way == "illegal")
        put<<<1, 2048>>>(device, 0); // illegal
    if (way == "abort")
        abort(); // abort
    if (way == "endless")
        spin<<<1, 1>>>(device);
    if (way == "texture")
        sample<<<1, 1>>>(0, reinterpret_cast<float *>(device));
    if (cudaIpcMemHandle_t handle; way == "uncovered")
        cudaIpcGetMemHandle(&handle, device); // uncovered
    if (way == "unwaited") {
        greet<<<1, 1>>>(); // unwaited
        return 0;
    }
    if (way == "hang") {
        // With a child that leaves the process group.
        const pid_t child = fork();
        if (child == 0)
            setsid();
        else
            printf("%d %d\n", getpid(), child);
        for (;;)
            pause();
    }
    cudaDeviceSynchronize();
    return way == "seven" ? 7 : 0;
}
