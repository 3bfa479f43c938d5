#pragma once

#include "gpu/model/argument.h"
#include "gpu/model/finding.h"
#include "gpu/model/result.h"

#include <string_view>

namespace gridscope {

struct ParsedLaunch {
    Launch launch;
    std::string kernelName;
    std::vector<std::string> callArguments; // the value of each that is a number, else empty
    std::vector<uint64_t> callBytes;        // what cudaMalloc gave each, else 0
    Findings findings;                      // legal C++ that is rarely what was meant
};

// A launch as C++ writes it, with or without the declarations before it and the call around it.
// `declarations` came before it, and may be of any length.
Result<ParsedLaunch> parseLaunch(std::string_view text, std::string_view declarations = {});

// `100,50`, `100x50`, `100×50`, `(100, 50)`, `dim3(100, 50)`.
Result<Dim3> parseShape(std::string_view text);

// `49152`, `49,152`, `48K`, `256 * sizeof(float)`.
Result<uint64_t> parseSize(std::string_view text);

// The launch as statements to paste into a program.
std::string launchAsCpp(const Launch &launch, const std::string &kernelName,
                        const std::vector<Argument> &arguments);

} // namespace gridscope
