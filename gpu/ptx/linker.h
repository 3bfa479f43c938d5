#pragma once

#include "gpu/model/result.h"

#include <vector>

namespace gridscope::ptx {

// Relocatable PTX from several files as one module, with its lines but no other debug information.
Result<std::string> link(const std::vector<std::string> &texts);

} // namespace gridscope::ptx
