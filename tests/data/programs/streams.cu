// Streams, events, callbacks and graphs.
#include "check.cuh"

__global__ void affine(int *values, int times, int plus)
{
    int &value = values[blockIdx.x * blockDim.x + threadIdx.x];
    value = value * times + plus;
}

void announce(void *values)
{
    printf("callback sees %d\n", static_cast<int *>(values)[5]);
}

int main()
{
    const int n = 512;
    const size_t bytes = n * sizeof(int);
    int *host, *device;
    CHECK(cudaMallocHost(&host, bytes));
    CHECK(cudaMalloc(&device, bytes));
    for (int i = 0; i < n; ++i)
        host[i] = i;
    cudaStream_t first, second;
    cudaEvent_t start, handed, stop;
    CHECK(cudaStreamCreate(&first));
    CHECK(cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking));
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreateWithFlags(&handed, cudaEventDisableTiming));
    CHECK(cudaEventCreate(&stop));

    CHECK(cudaEventRecord(start, first));
    CHECK(cudaMemcpyAsync(device, host, bytes, cudaMemcpyHostToDevice, first)); // uploads
    affine<<<2, 256, 0, first>>>(device, 2, 1);
    CHECK(cudaEventRecord(handed, first));
    CHECK(cudaStreamWaitEvent(second, handed));
    affine<<<4, 128, 0, second>>>(device, 3, 0); // waits
    CHECK(cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost, second));
    CHECK(cudaLaunchHostFunc(second, announce, host));
    CHECK(cudaEventRecord(stop, second));
    while (cudaEventQuery(stop) == cudaErrorNotReady) {
    }
    float milliseconds = 0;
    CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    printf("time passes: %d\n", milliseconds > 0);
    SHOW(cudaEventElapsedTime(&milliseconds, start, handed));
    SHOW(cudaGetLastError());

    // Captured, with a fork and a join.
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    CHECK(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
    CHECK(cudaEventRecord(handed, first));
    CHECK(cudaStreamWaitEvent(second, handed));
    affine<<<1, 256, 0, first>>>(device, 1, 10);
    affine<<<1, 256, 0, second>>>(device + 256, 1, 20);
    CHECK(cudaEventRecord(handed, second));
    CHECK(cudaStreamWaitEvent(first, handed));
    CHECK(cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost, first));
    CHECK(cudaStreamEndCapture(first, &graph));
    size_t nodes = 0, roots = 0;
    CHECK(cudaGraphGetNodes(graph, nullptr, &nodes));
    CHECK(cudaGraphGetRootNodes(graph, nullptr, &roots));
    printf("%zu nodes, %zu roots, and nothing ran: %lld\n", nodes, roots, sumOnDevice(device, n));
    CHECK(cudaGraphInstantiate(&executable, graph, 0));
    for (int turn = 0; turn < 2; ++turn)
        CHECK(cudaGraphLaunch(executable, first));
    CHECK(cudaStreamSynchronize(first));
    printf("captured %d %d\n", host[0], host[n - 1]);

    // By hand, with the first node added last.
    cudaGraphNode_t kernel, fill;
    int times = 5, plus = 2;
    void *arguments[] = {&device, &times, &plus};
    cudaKernelNodeParams launch = {
        reinterpret_cast<void *>(affine), dim3(8), dim3(64), 0, arguments, nullptr};
    const cudaMemsetParams set = {device, 0, 70000, sizeof(int), n, 1};
    CHECK(cudaGraphCreate(&graph, 0));
    CHECK(cudaGraphAddKernelNode(&kernel, graph, nullptr, 0, &launch));
    CHECK(cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &set));
#if CUDART_VERSION >= 13000
    CHECK(cudaGraphAddDependencies(graph, &fill, &kernel, nullptr, 1));
#else
    CHECK(cudaGraphAddDependencies(graph, &fill, &kernel, 1));
#endif
    CHECK(cudaGraphInstantiate(&executable, graph, 0));
    CHECK(cudaGraphLaunch(executable, 0));
    printf("built %lld\n", sumOnDevice(device, n));
    plus = 3;
    CHECK(cudaGraphExecKernelNodeSetParams(executable, kernel, &launch));
    CHECK(cudaGraphLaunch(executable, 0));
    printf("changed %lld\n", sumOnDevice(device, n));

    CHECK(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
    SHOW(cudaStreamSynchronize(first));
    SHOW(cudaStreamEndCapture(first, &graph));
}
