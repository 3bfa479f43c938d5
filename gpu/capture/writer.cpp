#include "gpu/capture/writer.h"

#include "gpu/io/digest.h"

namespace gridscope::recorded {

std::optional<Stored> Writer::store(const Rows &to, const Rows &from, const Read &read, uint64_t mostBytes)
{
    Stored stored{to, {}};
    std::string piece;
    for (uint64_t first = 0; first < from.bytes(); first += blobBytes) {
        piece.resize(std::min<uint64_t>(blobBytes, from.bytes() - first));
        forEachStretch(from, first, first + piece.size(),
                       [&](uint64_t address, uint64_t offset, uint64_t size) {
                           read(address, std::as_writable_bytes(std::span(piece)).subspan(offset, size));
                       });
        const auto fingerprint = fingerprintOf(piece);
        if (!m_blobs.contains(fingerprint)) {
            const std::string packed = compressed(piece);
            if (m_blobBytes + packed.size() > mostBytes)
                return {};
            m_blobBytes += packed.size();
            write(Blob{m_blobs.size(), packed});
            m_blobs.emplace(fingerprint, m_blobs.size());
        }
        stored.blobs.push_back(m_blobs.at(fingerprint));
    }
    return stored;
}

} // namespace gridscope::recorded
