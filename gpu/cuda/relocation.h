#pragma once

#include "gpu/capture/allocation_map.h"

namespace gridscope::cuda {

// Memory on a GPU cannot be given the addresses that it had elsewhere, so pointers into it are rewritten.
class Relocation {
public:
    void add(const Allocation &allocation, uint64_t to);
    void remove(uint64_t address);

    // As it is, if it points into no allocation.
    uint64_t moved(uint64_t pointer) const;
    // Whatever looks like a pointer into an allocation is taken for one.
    void applyTo(std::span<std::byte> memory) const;
    // Here the types say which are pointers, and those may point a little outside.
    std::vector<Bytes> appliedTo(const Kernel &kernel, std::vector<Bytes> parameters) const;

private:
    recorded::AllocationMap m_allocations;
    std::map<uint64_t, uint64_t> m_targets;
};

} // namespace gridscope::cuda
