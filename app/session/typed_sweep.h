#pragma once

#include "gpu/analysis/sweep.h"
#include <QString>

namespace gridscope {

// `32, 64, 128`, `16x16 32x8`, `dim3(16, 16); dim3(32, 8)` or `0, 16K, 32K`. Empty for blank text.
Result<std::vector<Dim3>> parseSweepValues(const QString &text, Sweep::Over over);

} // namespace gridscope
