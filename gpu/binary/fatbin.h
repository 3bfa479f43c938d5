#pragma once

#include <string>
#include <vector>

namespace gridscope {

// The PTX in the fat binaries that lie one after another in these bytes: of each, the newest that the
// architecture can run, or else the oldest. PTX that is compressed is not seen.
std::vector<std::string_view> ptxInFatbins(std::string_view bytes, int architecture);

// The one that begins there, in this process.
std::string_view fatbinAt(const void *start);

} // namespace gridscope
