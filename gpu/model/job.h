#pragma once

#include "gpu/model/trace.h"

#include <functional>

namespace gridscope {

// A legal launch of a compiled kernel, ready to run.
struct Job {
    Setup setup;
    Device device;
    Kernel kernel;
    std::vector<Argument> arguments;
    Detail detail = Detail::Thread;
    bool wantsDigests = false;
    // Called between steps, with a negative fraction if that is unknown. Raises Failure::Cancelled to stop
    // the job.
    std::function<void(const std::string &stage, double fraction)> progress = [](const std::string &,
                                                                                 double) {};

    const Argument *buffer(const std::string &name) const { return bufferNamed(arguments, name); }

    Count bufferBytes() const { return bytesOf(arguments); }

    // The part of the trace that is known before anything runs.
    Trace emptyTrace() const
    {
        Trace trace;
        trace.setup = setup;
        trace.device = device;
        trace.kernel = kernel;
        trace.arguments = arguments;
        return trace;
    }
};

} // namespace gridscope
