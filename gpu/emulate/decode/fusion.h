#pragma once

#include "gpu/ptx/module.h"

namespace gridscope::emulate {

// A multiplication and an addition that name no rounding mode may be fused, and NVIDIA's assembler does
// fuse them. Doing the same gives the hardware's last bit in the common cases.
void fuseMultiplyAdds(ptx::Function &function);

} // namespace gridscope::emulate
