#pragma once

#include "gpu/cuda/device_memory.h"
#include "gpu/cuda/relocation.h"

namespace gridscope::cuda {

// A kernel's buffer on the GPU, between two stretches of padding that show a small overrun.
class ArgumentBuffer {
public:
    ArgumentBuffer(CUdevice device, const InitialMemory &memory, DeviceMemory::Placement placement,
                   const Staging &staging);

    CUdeviceptr address() const;
    const InitialMemory &memory() const { return m_memory; }
    // Makes its initial contents, with pointers that lead where the relocation says.
    void prepare(const Relocation &relocation) const;
    // Copies them to the buffer, or to the variable that stands for it; queued, not waited for.
    void restore(CUdeviceptr to) const;
    bool wasOverrun() const;
    std::string sha256() const;

private:
    const InitialMemory &m_memory;
    const Staging &m_staging;
    size_t m_bytes;
    DeviceMemory m_padded;
    DeviceMemory m_initial;
};

} // namespace gridscope::cuda
