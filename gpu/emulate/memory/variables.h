#pragma once

#include "gpu/emulate/memory/memory.h"
#include "gpu/ptx/module.h"

namespace gridscope::emulate {

// The same in every launch and every compilation, since programs keep such addresses in memory.
uint64_t addressOfFunction(const std::string &symbol);

// Allocates those of the module's global and constant variables that the memory lacks, with their initial
// values, and returns them.
std::vector<const Storage *> loadVariables(const ptx::Module &module, int moduleNumber, Memory &memory);

} // namespace gridscope::emulate
