#pragma once

#include "gpu/emulate/run/block_runner.h"

#include <chrono>
#include <deque>

namespace gridscope::emulate {

// The cores that run a launch's blocks.
class BlockPool {
public:
    using Deadline = std::chrono::steady_clock::time_point;

    // Blocks in ascending order, none before those of an earlier batch.
    struct Batch {
        uint64_t count = 0;
        std::function<uint64_t(uint64_t)> blockAt;
        std::function<bool(uint64_t block)> keepsEffort;
    };

    BlockPool(const Job &job, const Program &program, Memory &memory, unsigned cores,
              Watchlist watchlist = {});

    // Stops early at an error, or if blocks on several cores interfere. A recorder is for a single core.
    Tally run(const Batch &batch, Recorder *recorder = nullptr);
    bool hasRaced() const { return m_runners.size() > 1 && m_regions.blocksInterfere(); }
    const std::optional<Error> &error() const { return m_error; } // of the lowest block that has one
    Regions &regions() { return m_regions; }

private:
    struct Progress;

    void work(BlockRunner &runner, const Batch &batch, Progress &progress,
              const std::function<void(Deadline)> &tick);
    [[noreturn]] void timeOut(BlockRunner &runner, int line, Deadline blockStart) const;

    const Job &m_job;
    const Program &m_program;
    Deadline m_deadline;
    Watchlist m_watchlist;
    Regions m_regions;
    std::optional<Error> m_error;
    std::deque<BlockRunner> m_runners;
};

} // namespace gridscope::emulate
