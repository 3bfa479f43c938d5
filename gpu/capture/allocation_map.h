#pragma once

#include "gpu/model/launch_input.h"

#include <map>

namespace gridscope::recorded {

// Where a program's allocations are. A freed one stays until its addresses are used again.
class AllocationMap {
public:
    // In place of any that it overlaps.
    void add(const Allocation &allocation);
    const Allocation *inTheWayOf(const Allocation &allocation) const; // a live one
    // Returns whether there was one to free.
    bool free(uint64_t address, int line);

    // The live one that holds all of it.
    const Allocation *holding(uint64_t address, uint64_t bytes = 1) const;
    // The one that a pointer was made from, live or not. It may point a little before or past it.
    const Allocation *near(uint64_t address) const;
    const std::map<uint64_t, Allocation> &all() const { return m_allocations; }

private:
    using Position = std::map<uint64_t, Allocation>::const_iterator;
    std::pair<Position, Position> overlapping(const Allocation &allocation) const;

    std::map<uint64_t, Allocation> m_allocations;
};

} // namespace gridscope::recorded
