#pragma once

#include "gpu/model/setup.h"

#include <vector>

namespace gridscope {

enum class Origin { Measured, Predicted };

// As files and JSON spell it.
constexpr const char *keyOf(Origin origin)
{
    return origin == Origin::Measured ? "measured" : "predicted";
}

// Neighbouring threads of one warp whose records are equal but for their consecutive lanes.
// Lanes run in step, so a per-thread trace is mostly one run a warp and loses nothing.
struct LaneRun {
    uint64_t startClock = 0; // the SM's own counter
    uint64_t endClock = 0;
    uint32_t firstThread = 0; // linear block index × threads per block + linear thread index
    uint32_t sm : 12 = 0;
    uint32_t warpSlot : 8 = 0;
    uint32_t firstLane : 6 = 0;
    uint32_t threads : 6 = 0;

    uint64_t cycles() const { return endClock - startClock; }
    bool operator==(const LaneRun &) const = default;
};

// Turns one SM's clock into nanoseconds since the launch's first thread began.
struct ClockMap {
    struct Knot {
        uint64_t clock = 0;
        double ns = 0;
        bool operator==(const Knot &) const = default;
    };
    std::vector<Knot> knots; // ascending; none if the SM ran nothing
    double nsPerCycle = 1;   // beyond the first and last knot

    double toNs(uint64_t clock) const;
    bool operator==(const ClockMap &) const = default;
};

// Where and when threads ran.
struct Schedule {
    Origin origin = Origin::Measured;
    Detail detail = Detail::Thread;
    std::vector<LaneRun> runs;    // by firstThread, covering each thread once
    std::vector<ClockMap> clocks; // by SM id
    double timerStepNs = 0;       // of the timer that aligns the SMs; 0 in a prediction

    double startNs(const LaneRun &run) const { return clocks[run.sm].toNs(run.startClock); }
    double endNs(const LaneRun &run) const { return clocks[run.sm].toNs(run.endClock); }
    bool operator==(const Schedule &) const = default;
};

// Whether the runs cover exactly this launch, and every SM in them has a clock.
bool isScheduleOf(const Schedule &schedule, const Launch &launch);

} // namespace gridscope
