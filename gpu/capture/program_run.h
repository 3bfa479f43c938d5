#pragma once

#include "gpu/capture/records.h"

#include <map>

namespace gridscope::recorded {

// What a program did, as far as its records have come.
struct ProgramRun {
    struct LaunchRow {
        Launched launched;
        std::optional<Timed> timed;
        std::optional<DataLost::Cause> dataLost;
    };

    // Returns whether the record belongs in a file. Output past its limit does not.
    bool add(const Record &record);

    // Those that were recorded, and those that follow from how the run went and ended.
    Findings findings() const;
    bool hasSucceeded() const;
    // Empty if it can be. Launches count from 1.
    std::string whyNotReopenable(uint64_t number) const;

    Begin begin;
    std::vector<LaunchRow> launches;
    std::vector<Call> calls;
    std::map<uint64_t, Timed> deviceTimes; // of copies and sets, by call
    std::array<std::string, 2> output;     // by stream
    bool outputCut = false;
    Findings found;
    bool wasStopped = false;
    std::optional<End> end; // none if Gridscope itself was stopped
    std::optional<DataLost::Cause> dataLost;
};

} // namespace gridscope::recorded
