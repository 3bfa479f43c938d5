#include "gpu/analysis/moment.h"

#include <queue>

namespace gridscope {

namespace {

void addBlock(const ScheduleIndex &index, uint32_t block, double ns, SmMoment &sm)
{
    sm.blocks.push_back(block);
    const auto runs = index.runsOf(block);
    TimeSpan warp = TimeSpan::none();
    for (const LaneRun &run : runs) {
        warp.widen(index.spanOf(run));
        const uint32_t next = run.firstThread - runs[0].firstThread + run.threads;
        if (next % lanesPerWarp != 0 && &run != &runs.back())
            continue;
        if (ns < warp.endNs)
            sm.warps.push_back({block, int(next - 1) / lanesPerWarp, int(run.warpSlot)});
        warp = TimeSpan::none();
    }
}

} // namespace

Moment::Moment(const ScheduleIndex &index, double ns, size_t queueLength)
{
    using Line = std::span<const uint32_t>;
    const auto startsLater = [&](Line a, Line b) {
        return std::pair(index.blocks()[a[0]].startNs, a[0]) > std::pair(index.blocks()[b[0]].startNs, b[0]);
    };
    std::priority_queue<Line, std::vector<Line>, decltype(startsLater)> lines(startsLater);
    for (const SmActivity &activity : index.sms()) {
        SmMoment &sm = sms.emplace_back();
        for (int level = 0; level < activity.levels(); ++level) {
            if (const auto block = activity.blockAt(level, ns))
                addBlock(index, *block, ns, sm);
            if (const Line line = activity.startingAfter(level, ns); !line.empty()) {
                waiting += line.size();
                lines.push(line);
            }
        }
        resident += sm.blocks.size();
    }
    done = index.blocks().size() - waiting - resident;
    while (queue.size() < queueLength && !lines.empty()) {
        const Line line = lines.top();
        lines.pop();
        queue.push_back(line[0]);
        if (line.size() > 1)
            lines.push(line.subspan(1));
    }
}

double eventAfter(const ScheduleIndex &index, double ns)
{
    double event = index.spanNs();
    for (const SmActivity &sm : index.sms())
        event = std::min(event, sm.eventAfter(ns));
    return event;
}

double eventBefore(const ScheduleIndex &index, double ns)
{
    double event = 0;
    for (const SmActivity &sm : index.sms())
        event = std::max(event, sm.eventBefore(ns));
    return event;
}

} // namespace gridscope
