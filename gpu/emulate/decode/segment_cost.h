#pragma once

#include "gpu/emulate/decode/program.h"

namespace gridscope::emulate {

// Estimates what one warp's pass through a segment asks of an SM. The assembler reorders instructions
// freely within it, so its time is that of its longest chain of dependent ones.
class SegmentCost {
public:
    // Returns the instruction's level, if it waits for memory: one more than that of the loads it needs.
    int add(const ptx::Instruction &instruction, bool resultIsRead);
    Effort effort() const;

private:
    struct Readiness {
        double cycle = 0;
        int level = 0;
    };

    std::map<std::string, Readiness> m_registers;
    Readiness m_lastStore; // a later load might read what it wrote
    Effort m_effort;
};

} // namespace gridscope::emulate
