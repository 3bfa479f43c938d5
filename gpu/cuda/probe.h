#pragma once

#include "gpu/model/setup.h"

namespace gridscope::cuda {

// What a thread stores as it exits. Every field is read from the hardware; in a warp's record, each lane
// takes its %laneid off `thread` and leaves it out of `place`. The layout is private to the probe and its
// decoder.
struct ProbeRecord {
    uint32_t thread; // %ctaid and %tid, flattened by %nctaid and %ntid
    uint32_t place;  // from bit 0: %smid (10), %laneid (5), %warpid (7), bits 32 to 41 of the end clock (10)
    uint32_t startLow; // of %clock64
    uint32_t endLow;
};

// Stored by each block's first warp as it starts: ties the SM's clock to the timer that all SMs share.
struct ProbeAnchor {
    uint64_t timerNs;
    uint64_t clock;
};

// The kernel with four more parameters: where its records go, its anchors, and a block's threads and warps.
// It gains no barrier and no shared memory, and one register that lives through its body. Of the launch, only
// its ranks and whether its warps are whole matter.
Result<std::string> spliceProbe(const std::string &ptx, const std::string &symbol, Detail detail,
                                const Launch &launch);

} // namespace gridscope::cuda
