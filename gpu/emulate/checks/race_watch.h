#pragma once

#include "gpu/emulate/decode/program.h"

namespace gridscope::emulate {

// Finds two threads that use one place in shared memory, at least one of them writing, with no barrier
// between.
class RaceWatch {
public:
    struct Use {
        uint64_t phase = 0;     // changes with each block and each barrier
        uint32_t warpPhase = 0; // and this with each __syncwarp, shuffle or vote
        int thread = 0;         // in its block
        const Op *op = nullptr;
    };

    RaceWatch(const Program &program, size_t sharedBytes);

    // Returns the earlier use that this one races with. `value` stands for what a store writes.
    std::optional<Use> note(const Use &use, uint64_t offset, uint64_t value);

private:
    struct Cell {
        Use write;
        Use firstRead;
        Use lastRead; // by another thread than the first
        uint64_t value = 0;
        bool writersAgree = false;
    };

    static bool races(const Use &earlier, const Use &later);

    int m_cellShift;
    std::vector<Cell> m_cells;
};

} // namespace gridscope::emulate
