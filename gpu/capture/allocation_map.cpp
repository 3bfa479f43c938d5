#include "gpu/capture/allocation_map.h"

namespace gridscope::recorded {

std::pair<AllocationMap::Position, AllocationMap::Position>
AllocationMap::overlapping(const Allocation &allocation) const
{
    auto first = m_allocations.lower_bound(allocation.address);
    if (first != m_allocations.begin() && std::prev(first)->second.holds(allocation.address))
        --first;
    return {first, m_allocations.lower_bound(allocation.address + std::max<uint64_t>(allocation.bytes, 1))};
}

void AllocationMap::add(const Allocation &allocation)
{
    const auto [first, end] = overlapping(allocation);
    m_allocations.erase(first, end);
    m_allocations.emplace(allocation.address, allocation);
}

const Allocation *AllocationMap::inTheWayOf(const Allocation &allocation) const
{
    const auto [first, end] = overlapping(allocation);
    const auto live = std::find_if(first, end, [](const auto &it) { return !it.second.freedOnLine; });
    return live == end ? nullptr : &live->second;
}

bool AllocationMap::free(uint64_t address, int line)
{
    const auto found = m_allocations.find(address);
    if (found == m_allocations.end() || found->second.freedOnLine)
        return false;
    found->second.freedOnLine = line;
    return true;
}

const Allocation *AllocationMap::holding(uint64_t address, uint64_t bytes) const
{
    const auto after = m_allocations.upper_bound(address);
    const Allocation *found = after == m_allocations.begin() ? nullptr : &std::prev(after)->second;
    return found && !found->freedOnLine && found->holds(address, bytes) ? found : nullptr;
}

const Allocation *AllocationMap::near(uint64_t address) const
{
    // A kernel that takes a slice may be given its start less the slice's first index.
    const auto reachOf = [](const Allocation &allocation) {
        return std::max<uint64_t>(4096, 16 * allocation.bytes);
    };
    const auto after = m_allocations.upper_bound(address);
    const Allocation *below = after == m_allocations.begin() ? nullptr : &std::prev(after)->second;
    const Allocation *above = after == m_allocations.end() ? nullptr : &after->second;
    if (below && below->holds(address))
        return below;
    const uint64_t past = below ? address - below->address - below->bytes : UINT64_MAX;
    const uint64_t before = above ? above->address - address : UINT64_MAX;
    const Allocation *nearest = past <= before ? below : above;
    return nearest && std::min(past, before) <= reachOf(*nearest) ? nearest : nullptr;
}

} // namespace gridscope::recorded
