#pragma once

#include "app/cli/options.h"

namespace gridscope::cli {

// `gridscope run`
int runProgram(Options &options, const QStringList &arguments);

} // namespace gridscope::cli
