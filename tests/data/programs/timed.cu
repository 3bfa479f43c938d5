// Times kernels of several lengths by itself, in microseconds. A graph runs each back to back, so that what
// is timed is the kernel and not its launch.
#include "check.cuh"

__global__ void work(float *values, int turns)
{
    float value = values[blockIdx.x * blockDim.x + threadIdx.x];
    for (int turn = 0; turn < turns; ++turn)
        value = value * 0.5F + 1;
    values[blockIdx.x * blockDim.x + threadIdx.x] = value;
}

int main()
{
    const int repeats = 200;
    float *values;
    cudaStream_t stream;
    cudaEvent_t start, stop;
    CHECK(cudaMalloc(&values, sizeof(float) << 24));
    CHECK(cudaMemset(values, 0, sizeof(float) << 24));
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&stop));
    for (const int2 size : {int2{4, 0}, int2{4096, 0}, int2{4096, 200}, int2{65536, 0}, int2{65536, 1000}}) {
        cudaGraph_t graph;
        cudaGraphExec_t series;
        CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        for (int repeat = 0; repeat < repeats; ++repeat)
            work<<<size.x, 256, 0, stream>>>(values, size.y);
        CHECK(cudaStreamEndCapture(stream, &graph));
        CHECK(cudaGraphInstantiate(&series, graph, 0));
        CHECK(cudaGraphLaunch(series, stream));
        CHECK(cudaEventRecord(start, stream));
        CHECK(cudaGraphLaunch(series, stream));
        CHECK(cudaEventRecord(stop, stream));
        // And as programs mostly launch them.
        for (int repeat = 0; repeat < repeats; ++repeat)
            work<<<size.x, 256, 0, stream>>>(values, size.y);
        CHECK(cudaStreamSynchronize(stream));
        float milliseconds;
        CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
        printf("%g\n", 1000 * milliseconds / repeats);
    }
}
