#pragma once

#include "gpu/model/result.h"
#include "gpu/ptx/module.h"

#include <string_view>

namespace gridscope::ptx {

// Reads structure only, so an instruction that we have never heard of is read like any other.
// Lines are those of `fileName`; if the PTX names no such file, of the one that its first kernel is in.
Result<Module> read(std::string_view text, const std::string &fileName = {});

} // namespace gridscope::ptx
