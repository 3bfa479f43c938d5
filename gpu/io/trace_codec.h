#pragma once

#include "gpu/model/trace.h"

#include <string_view>

namespace gridscope {

// A trace as uncompressed bytes: the contents of a .gstrace file, and what the worker sends.
std::string encodeTrace(const Trace &trace);

// Checks all that the rest of the program relies on, so the bytes need not be trusted.
Result<Trace> decodeTrace(std::string_view bytes);
// Whether the rest of the program can rely on one that came from a file.
bool isPlausible(const Device &device);
bool isPlausible(const Kernel &kernel);

} // namespace gridscope
