#pragma once

#include "app/cli/options.h"

namespace gridscope::cli {

bool hasDisplay();

// `gridscope` with no command. Returns the exit status.
int window(Options &options, const QStringList &arguments);

} // namespace gridscope::cli
