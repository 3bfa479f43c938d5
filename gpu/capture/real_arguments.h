#pragma once

#include "gpu/capture/allocation_map.h"

namespace gridscope::recorded {

// The values that a program passed. Buffers have their addresses, but no lengths.
std::vector<Argument> readArguments(const Kernel &kernel, const std::vector<Bytes> &parameters);

// The same, with each pointer's allocation as its buffer.
std::vector<Argument> realArguments(const Kernel &kernel, const std::vector<Bytes> &parameters,
                                    const AllocationMap &allocations);

// The same for a launch that is studied, with a buffer too for what it reaches through pointers in memory.
std::vector<Argument> realArguments(const Kernel &kernel, const LaunchInput &input);

} // namespace gridscope::recorded
