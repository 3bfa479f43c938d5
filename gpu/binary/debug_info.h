#pragma once

#include "gpu/binary/elf_file.h"
#include "gpu/model/kernel.h"

namespace gridscope {

// The parameters of each function that a cubin with debug information describes, by symbol. A struct that is
// passed by value is listed as its fields, such as `M.width`.
std::map<std::string, std::vector<Parameter>> parametersIn(const ElfFile &cubin);

} // namespace gridscope
