#include "gpu/cuda/argument_buffer.h"

#include "gpu/io/digest.h"

#include <algorithm>

namespace gridscope::cuda {

namespace {

constexpr size_t paddingBytes = 64 * 1024;
constexpr unsigned char paddingPattern = 0xa5;

} // namespace

ArgumentBuffer::ArgumentBuffer(CUdevice device, const InitialMemory &memory,
                               DeviceMemory::Placement placement, const Staging &staging)
    : m_memory(memory), m_staging(staging), m_bytes(memory.allocation.bytes),
      m_padded(device, m_bytes + 2 * paddingBytes, placement), m_initial(device, m_bytes, DeviceMemory::Plain)
{
    m_padded.fill(paddingPattern);
}

void ArgumentBuffer::prepare(const Relocation &relocation) const
{
    if (!m_memory.fill)
        return m_initial.fill(0);
    m_staging.upload(m_initial.address(), m_bytes, [&](size_t offset, auto piece) {
        m_memory.fill(offset, piece);
        if (m_memory.mayHoldPointers)
            relocation.applyTo(piece);
    });
}

CUdeviceptr ArgumentBuffer::address() const
{
    return m_padded.address() + paddingBytes;
}

void ArgumentBuffer::restore(CUdeviceptr to) const
{
    CUDA_CALL(cuMemcpyAsync, to, m_initial.address(), m_bytes, nullptr);
}

bool ArgumentBuffer::wasOverrun() const
{
    bool changed = false;
    for (const CUdeviceptr padding : {m_padded.address(), address() + m_bytes})
        m_staging.download(padding, paddingBytes, [&](size_t, auto piece) {
            changed |= size_t(std::ranges::count(piece, std::byte{paddingPattern})) != piece.size();
        });
    return changed;
}

std::string ArgumentBuffer::sha256() const
{
    Sha256 digest;
    m_staging.download(address(), m_bytes, [&](size_t, auto piece) { digest.add(piece); });
    return digest.finish();
}

} // namespace gridscope::cuda
