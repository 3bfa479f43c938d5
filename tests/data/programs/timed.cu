// Launches kernels of several lengths. With the argument `bare` it prints their times in microseconds: a
// graph runs each back to back, so that what is timed is the kernel and not its launch. With `stream` it uses
// one of its own.
#include "check.cuh"

#include <string>

__global__ void work(float *values, int turns)
{
    float value = values[blockIdx.x * blockDim.x + threadIdx.x];
    for (int turn = 0; turn < turns; ++turn)
        value = value * 0.5F + 1;
    values[blockIdx.x * blockDim.x + threadIdx.x] = value;
}

const int repeats = 200;

void printTimeOfCapture(cudaStream_t stream)
{
    cudaGraph_t graph;
    cudaGraphExec_t series;
    cudaEvent_t start, stop;
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiate(&series, graph, 0));
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&stop));
    CHECK(cudaGraphLaunch(series, stream));
    CHECK(cudaEventRecord(start, stream));
    CHECK(cudaGraphLaunch(series, stream));
    CHECK(cudaEventRecord(stop, stream));
    CHECK(cudaEventSynchronize(stop));
    float milliseconds;
    CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    printf("%g\n", 1000 * milliseconds / repeats);
}

int main(int, char **arguments)
{
    const std::string way = arguments[1];
    float *values;
    cudaStream_t stream = nullptr;
    CHECK(cudaMalloc(&values, sizeof(float) << 24));
    CHECK(cudaMemset(values, 0, sizeof(float) << 24));
    if (way == "bare" || way == "stream")
        CHECK(cudaStreamCreate(&stream));
    for (const int2 size : {int2{4, 0}, int2{4096, 0}, int2{4096, 200}, int2{65536, 0}, int2{65536, 1000}}) {
        if (way == "bare")
            CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        for (int repeat = 0; repeat < repeats; ++repeat)
            work<<<size.x, 256, 0, stream>>>(values, size.y);
        if (way == "bare")
            printTimeOfCapture(stream);
    }
    CHECK(cudaDeviceSynchronize());
}
