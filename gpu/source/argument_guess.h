#pragma once

#include "gpu/model/kernel.h"
#include "gpu/ptx/parameter_use.h"
#include "gpu/source/launch_text.h"

#include <optional>

namespace gridscope {

constexpr int allAxes = 3;

// The axis whose length a parameter's name suggests.
std::optional<int> axisMeantBy(const Parameter &parameter);

// A formula for each parameter, such that a usual kernel stays inside its buffers. What the program's own
// launch passes comes first.
ArgumentTexts guessArguments(const std::vector<Parameter> &parameters, std::vector<ptx::ParameterUse> uses,
                             const ParsedLaunch &written);

} // namespace gridscope
