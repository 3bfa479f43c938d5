#pragma once

#include "gpu/capture/records.h"
#include "gpu/ptx/module.h"

// What both runtimes make of a call's arguments.
namespace gridscope::runtime {

// `values` points to each in turn, as CUDA's launches take them.
inline std::vector<Bytes> parameterBytes(const ptx::Function &entry, void *const *values)
{
    std::vector<Bytes> parameters;
    for (const ptx::Variable &parameter : entry.parameters) {
        const auto *value = static_cast<const uint8_t *>(*values++);
        parameters.emplace_back(value, value + parameter.bytes);
    }
    return parameters;
}

// Null stands for pageable memory.
inline recorded::Direction directionOf(const Allocation *to, const Allocation *from)
{
    using enum recorded::Direction;
    const auto isHosts = [](const Allocation *it) { return !it || it->kind == MemoryKind::Pinned; };
    return isHosts(from) ? (isHosts(to) ? HostToHost : HostToDevice)
                         : (isHosts(to) ? DeviceToHost : DeviceToDevice);
}

} // namespace gridscope::runtime
