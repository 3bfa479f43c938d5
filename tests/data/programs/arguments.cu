// Each way that a launch can be given its data.
#include "check.cuh"

struct Matrix {
    int width, height;
    float *data;
    short bias[2];
};

struct Link {
    int value;
    Link *next;
};

__constant__ float filter[3];

__global__ void scale(Matrix m, float factor)
{
    const int x = threadIdx.x, y = blockIdx.x;
    if (x < m.width && y < m.height)
        m.data[y * m.width + x] = m.data[y * m.width + x] * factor + m.bias[x % 2];
}

__global__ void smooth(const float *in, float *out)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = filter[0] * in[i - 1] + filter[1] * in[i] + filter[2] * in[i + 1];
}

template <class T>
__global__ void add(const T *a, const T *b, T *sum)
{
    sum[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x];
}

__global__ void walk(const Link *link, int *total)
{
    for (*total = 0; link; link = link->next)
        *total += link->value;
}

int main()
{
    float host[66], *first, *second;
    for (int i = 0; i < 66; ++i)
        host[i] = i;
    const float weights[] = {1, 2, 1};
    CHECK(cudaMalloc(&first, sizeof host));
    CHECK(cudaMalloc(&second, sizeof host));
    CHECK(cudaMemcpy(first, host, sizeof host, cudaMemcpyHostToDevice));
    CHECK(cudaMemset(second, 0, sizeof host));
    CHECK(cudaMemcpyToSymbol(filter, weights, sizeof weights));

    scale<<<6, 11>>>({11, 6, first, {1, -1}}, 2);
    smooth<<<2, 32>>>(first + 1, second + 1);
    add<<<1, 66>>>(second, first, second);

    Link *list = nullptr;
    for (int value = 1; value <= 3; ++value) {
        const Link link{10 * value, list};
        CHECK(cudaMalloc(&list, sizeof link));
        CHECK(cudaMemcpy(list, &link, sizeof link, cudaMemcpyHostToDevice));
    }
    int *total;
    CHECK(cudaMallocManaged(&total, sizeof(int)));
    walk<<<1, 1>>>(list, total);
    CHECK(cudaMemcpy(host, second, sizeof host, cudaMemcpyDeviceToHost));
    printf("%g %g %g %d\n", host[0], host[1], host[2], *total);
}
