#pragma once

#include "gpu/model/kernel.h"

namespace gridscope {

// The parameters of each function that PTX from `-G` describes, by symbol. A struct that is
// passed by value is listed as its fields, such as `M.width`.
std::map<std::string, std::vector<Parameter>> parametersIn(std::string_view ptx);

} // namespace gridscope
