#pragma once

#include "gpu/emulate/run/core.h"

namespace gridscope::emulate {

// Gives core.warp a turn: runs its paths until each has exited or waits, or others should get a chance.
// Returns the line of the loop or call where its turn was cut short, if it was.
std::optional<int> runWarp(Core &core);

// Makes core.warp ready to run the kernel from its start.
void startWarp(Core &core);

} // namespace gridscope::emulate
