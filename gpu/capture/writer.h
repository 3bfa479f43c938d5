#pragma once

#include "gpu/capture/codec.h"

#include <map>

namespace gridscope::recorded {

// Sends records to a sink, and keeps data that repeats from being sent twice.
class Writer {
public:
    using Sink = std::function<void(std::string_view)>;
    // Copies memory from an address on.
    using Read = std::function<void(uint64_t address, std::span<std::byte>)>;

    explicit Writer(Sink sink) : m_sink(std::move(sink)) {}

    void write(const Record &record) const { m_sink(encode(record)); }
    // Writes the blobs that the rows need, and returns the record that would put them at `to`. Nothing if all
    // blobs together would then be over `mostBytes`.
    std::optional<Stored> store(const Rows &to, const Rows &from, const Read &read, uint64_t mostBytes);

private:
    Sink m_sink;
    std::map<std::pair<uint64_t, uint64_t>, uint64_t> m_blobs; // by fingerprint
    uint64_t m_blobBytes = 0;
};

// Calls `visit(address, offset, size)` for each stretch of the rows' bytes from `first` to `end`, counted
// with nothing between rows. The offset is from `first`.
template <class Visit>
void forEachStretch(const Rows &rows, uint64_t first, uint64_t end, Visit visit)
{
    const uint64_t width = rows.pitch == rows.width ? rows.bytes() : rows.width;
    for (uint64_t at = first; at < end;) {
        const uint64_t size = std::min(end - at, width - at % width);
        visit(rows.rowAt(at / width) + at % width, at - first, size);
        at += size;
    }
}

} // namespace gridscope::recorded
