#include "gpu/cuda/relocation.h"

#include <cstring>

namespace gridscope::cuda {

void Relocation::add(const Allocation &allocation, uint64_t to)
{
    m_allocations.add(allocation);
    m_targets[allocation.address] = to;
}

void Relocation::remove(uint64_t address)
{
    m_allocations.free(address, 0);
}

uint64_t Relocation::moved(uint64_t pointer) const
{
    const Allocation *found = m_allocations.near(pointer);
    return found && !found->freedOnLine ? pointer - found->address + m_targets.at(found->address) : pointer;
}

void Relocation::applyTo(std::span<std::byte> memory) const
{
    forEachPointerLike(memory, [&](size_t offset, uint64_t pointer) {
        pointer = m_allocations.holding(pointer, 0) ? moved(pointer) : pointer;
        std::memcpy(&memory[offset], &pointer, sizeof pointer);
    });
}

std::vector<Bytes> Relocation::appliedTo(const Kernel &kernel, std::vector<Bytes> parameters) const
{
    forEachField(kernel, parameters, [&](const Parameter &field, std::span<uint8_t> value) {
        uint64_t pointer = 0;
        if (field.isBuffer) {
            std::memcpy(&pointer, value.data(), sizeof pointer);
            pointer = moved(pointer);
            std::memcpy(value.data(), &pointer, sizeof pointer);
        } else if (field.element.kind == NumberKind::Opaque ||
                   field.element.componentBytes == sizeof pointer) {
            applyTo(std::as_writable_bytes(value));
        }
    });
    return parameters;
}

} // namespace gridscope::cuda
