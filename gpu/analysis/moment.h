#pragma once

#include "gpu/analysis/schedule_index.h"

namespace gridscope {

struct ResidentWarp {
    uint32_t block = 0;
    int warp = 0;
    int slot = 0;
};

struct SmMoment {
    std::vector<uint32_t> blocks;
    std::vector<ResidentWarp> warps; // of those blocks, that have not ended
};

// The whole chip at one instant.
struct Moment {
    Moment(const ScheduleIndex &index, double ns, size_t queueLength);

    std::vector<SmMoment> sms;
    std::vector<uint32_t> queue; // the first of the waiting blocks, in the order in which they start
    uint64_t waiting = 0;
    uint64_t resident = 0;
    uint64_t done = 0;
};

// The next or last time at which a block starts or ends; the launch's own end or start if there is none.
double eventAfter(const ScheduleIndex &index, double ns);
double eventBefore(const ScheduleIndex &index, double ns);

} // namespace gridscope
