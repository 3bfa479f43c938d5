// Usage: loop LAUNCHES ELEMENTS same|new. Each turn copies data in, and adds it to a total.
#include "check.cuh"

#include <cstring>
#include <vector>

__global__ void accumulate(const unsigned *in, unsigned *total)
{
    total[threadIdx.x] += in[threadIdx.x];
}

int main(int, char **arguments)
{
    const int launches = atoi(arguments[1]);
    const size_t count = atol(arguments[2]);
    std::vector<unsigned long long> host(count / 2);
    unsigned *in, *total;
    CHECK(cudaMalloc(&in, count * sizeof(unsigned)));
    CHECK(cudaMalloc(&total, 32 * sizeof(unsigned)));
    CHECK(cudaMemset(total, 0, 32 * sizeof(unsigned)));
    unsigned long long state = 1;
    for (int turn = 0; turn < launches; ++turn) {
        if (turn == 0 || strcmp(arguments[3], "new") == 0)
            for (unsigned long long *word = host.data(), *end = word + host.size(); word != end; ++word)
                *word = state = state * 6364136223846793005 + 1442695040888963407;
        host[0] = 1;
        CHECK(cudaMemcpy(in, host.data(), count * sizeof(unsigned), cudaMemcpyHostToDevice));
        accumulate<<<1, 32>>>(in, total); // launches
    }
    printf("%lld\n", sumOnDevice(total, 1));
}
