#include "gpu/cuda/records.h"

#include "gpu/model/format.h"

#include <cmath>

namespace gridscope::cuda {

namespace {

// An anchor says that its clock was read within one timer step after `timerNs`. Over a short window the
// frequency is steady, so the window's anchors together narrow the offset to less than a step. A knot per
// window follows the frequency as it drifts.
ClockMap alignClock(std::vector<ProbeAnchor> &anchors, TimerCalibration timer, uint64_t epochNs)
{
    ClockMap map{{}, timer.nsPerCycle};
    const double windowCycles = std::max(50'000.0, 16 * timer.stepNs) / timer.nsPerCycle;
    std::ranges::sort(anchors, {}, &ProbeAnchor::clock);
    for (size_t first = 0, end = 0; first < anchors.size(); first = end) {
        const uint64_t clock = anchors[first].clock;
        double earliest = -INFINITY;
        double latest = INFINITY;
        for (; end < anchors.size() && double(anchors[end].clock - clock) < windowCycles; ++end) {
            const double ns = double(anchors[end].timerNs - epochNs) -
                              double(anchors[end].clock - clock) * timer.nsPerCycle;
            earliest = std::max(earliest, ns);
            latest = std::min(latest, ns + timer.stepNs);
        }
        const double ns = (earliest + latest) / 2;
        if (map.knots.empty() || ns > map.knots.back().ns)
            map.knots.push_back({clock, ns});
    }
    return map;
}

} // namespace

RecordDecoder::RecordDecoder(const Launch &launch, Detail detail, std::vector<ProbeAnchor> anchors)
    : m_launch(launch), m_anchors(std::move(anchors))
{
    m_schedule.detail = detail;
    m_schedule.runs.reserve(size_t(launch.warps()));
}

void RecordDecoder::add(std::span<const ProbeRecord> records)
{
    for (size_t i = 0; i < records.size(); ++i) {
        add(records[i]);
        if (m_schedule.detail == Detail::Thread)
            i += extendRun(records[i], records.subspan(i + 1));
    }
}

// Most records are their neighbour's but for thread and lane, and need no decoding. A block's last is left to
// add().
size_t RecordDecoder::extendRun(ProbeRecord last, std::span<const ProbeRecord> following)
{
    constexpr uint32_t nextLane = 1 << 10;
    const size_t room = std::min<size_t>({following.size(), size_t(-m_inBlock) % lanesPerWarp,
                                          size_t(m_launch.blockThreads() - m_inBlock - 1)});
    size_t taken = 0;
    for (; taken < room; ++taken) {
        const ProbeRecord &next = following[taken];
        if (next.thread != last.thread + 1 || next.place != last.place + nextLane ||
            next.startLow != last.startLow || next.endLow != last.endLow)
            break;
        last = next;
    }
    m_schedule.runs.back().threads += taken;
    m_nextThread += taken;
    m_inBlock += int(taken);
    return taken;
}

void RecordDecoder::add(const ProbeRecord &record)
{
    const int blockThreads = m_launch.blockThreads();
    const uint32_t threads =
        m_schedule.detail == Detail::Warp ? std::min(lanesPerWarp, blockThreads - m_inBlock) : 1;
    if (record.thread != m_nextThread)
        raise(Failure::Fault,
              "Thread {} of block {} left no record. It may have exited inside a function that the kernel "
              "calls.",
              formatIndex(m_launch.block.unflatten(m_inBlock)),
              formatIndex(m_launch.grid.unflatten(m_block)));

    const ProbeAnchor &anchor = m_anchors.at(m_block);
    constexpr uint64_t endClockMask = (uint64_t{1} << 42) - 1;
    LaneRun run;
    run.startClock = anchor.clock + int32_t(record.startLow - uint32_t(anchor.clock));
    const uint64_t cycles =
        ((uint64_t{record.place >> 22} << 32 | record.endLow) - run.startClock) & endClockMask;
    // Only a block that was preempted, and resumed on an SM with another clock, seems to end before it
    // starts.
    run.endClock = run.startClock + (cycles > endClockMask / 2 ? 0 : cycles);
    run.firstThread = m_nextThread;
    run.sm = record.place & 1023;
    run.firstLane = record.place >> 10 & 31;
    run.warpSlot = record.place >> 15 & 127;
    run.threads = threads;

    m_anchorsBySm.resize(std::max<size_t>(m_anchorsBySm.size(), run.sm + 1));
    if (m_inBlock == 0 || m_anchorsBySm[run.sm].empty())
        m_anchorsBySm[run.sm].push_back(anchor);

    LaneRun *last = m_inBlock % lanesPerWarp ? &m_schedule.runs.back() : nullptr;
    if (last && last->startClock == run.startClock && last->endClock == run.endClock && last->sm == run.sm &&
        last->warpSlot == run.warpSlot && last->firstLane + last->threads == run.firstLane)
        ++last->threads;
    else
        m_schedule.runs.push_back(run);

    m_nextThread += threads;
    m_inBlock += int(threads);
    if (m_inBlock == blockThreads) {
        m_inBlock = 0;
        ++m_block;
    }
}

Schedule RecordDecoder::finish(TimerCalibration timer)
{
    m_schedule.timerStepNs = timer.stepNs;
    const uint64_t epochNs = std::ranges::min(m_anchors, {}, &ProbeAnchor::timerNs).timerNs;
    for (std::vector<ProbeAnchor> &anchors : m_anchorsBySm)
        m_schedule.clocks.push_back(alignClock(anchors, timer, epochNs));

    double firstStartNs = INFINITY;
    for (const LaneRun &run : m_schedule.runs)
        firstStartNs = std::min(firstStartNs, m_schedule.startNs(run));
    for (ClockMap &map : m_schedule.clocks)
        for (ClockMap::Knot &knot : map.knots)
            knot.ns -= firstStartNs;
    return std::move(m_schedule);
}

} // namespace gridscope::cuda
