#pragma once

#include "gpu/model/finding.h"
#include "gpu/model/trace.h"

namespace gridscope {

// Likely mistakes and wasteful accesses, each with its first example. The trace has a behaviour.
Findings kernelFindings(const Trace &trace);

} // namespace gridscope
