#pragma once

#include "gpu/model/launch.h"

#include "gpu/model/wording.h"
#include <string>
#include <string_view>

namespace gridscope {

std::string grouped(Count value);                        // 1,280,000
std::string counted(Count value, std::string_view noun); // 1 block, 5,000 blocks
std::string formatDecimal(double value);                 // three significant digits, or a grouped integer
std::string formatWaves(double waves);                   // 1.004 is not 1
std::string formatPercent(double fraction);
std::string formatBytes(Count bytes);
std::string formatDuration(double nanoseconds);
std::string formatShape(Dim3 shape);                 // 100 × 50
std::string formatIndex(Index3 index, int rank = 3); // (3, 5, 0); a bare number in one dimension
std::string formatLaunch(const Launch &launch);      // <<<dim3(100, 50), 256, 64>>>

std::string formatLine(int line); // of the kernel's file; 0 for one elsewhere
// thread (3, 5) of block (1, 1)
std::string formatThread(uint64_t linear, const Launch &launch);

struct TimeUnit {
    double nanoseconds;
    const char *name;
};
TimeUnit timeUnitFor(double nanoseconds);

} // namespace gridscope
