#pragma once

#include "gpu/cuda/stopwatch.h"
#include "gpu/model/device.h"
#include "gpu/model/result.h"

#include <map>

namespace gridscope::cuda {

// What is kept for a GPU from one launch to the next.
class Context {
public:
    // Makes the device's context current, creating it the first time.
    static Context &enter(const Device &device);

    explicit Context(CUdevice device) : device(device), stopwatch(device) {}
    std::shared_ptr<const LoadedKernel> load(const std::string &ptx, const std::string &symbol);

    const CUdevice device;
    const Staging staging;
    const Stopwatch stopwatch;

private:
    std::map<std::string, std::shared_ptr<const LoadedKernel>> m_kernels;
};

// After a timeout the kernel is still running, and freeing memory would wait for it.
template <class T, class Owner>
void abandonIfRunning(const Result<T> &result, Owner &owner)
{
    if (!result && result.error().kind == Failure::Timeout)
        new Owner(std::move(owner));
}

} // namespace gridscope::cuda
