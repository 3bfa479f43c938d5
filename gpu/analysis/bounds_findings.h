#pragma once

#include "gpu/model/finding.h"
#include "gpu/model/trace.h"

namespace gridscope {

// An access that reached no live allocation, with its likely cause.
Finding boundsFinding(const Incident &incident, const Trace &trace);

// For a program's pointer into the middle of an allocation.
std::string countedFromStart(const Argument &buffer);

// Whether the threads would cover the buffer if x and y changed places.
bool looksSwapped(const Argument &buffer, const Launch &launch);
std::string twoDimensionalCause(const Argument &buffer, const Launch &launch);

// The picture of one access.
Example exampleOf(const Touch &touch, Example::Topic topic, const Launch &launch);

} // namespace gridscope
