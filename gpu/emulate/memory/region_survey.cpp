#include "gpu/emulate/memory/region.h"

#include "gpu/model/limits.h"

#include <algorithm>

namespace gridscope::emulate {

template <class Visit>
void Region::forEachCell(Visit visit) const
{
    const bool wasRead = m_hasSeen[size_t(AccessKind::Load)];
    const bool wasWritten = m_hasSeen[size_t(AccessKind::Store)] || m_hasSeen[size_t(AccessKind::Atomic)];
    uint64_t cell = 0;
    for (uint64_t page = 0, pages = pageCount(); page < pages; ++page) {
        if (m_pages[page] == Untouched)
            continue;
        const auto [start, end] = boundsOf(page);
        const uint64_t last = cellAt(end - 1);
        for (cell = std::max(cell, cellAt(start)); cell <= last; ++cell)
            visit(cell, wasRead ? m_readers[cell].load(std::memory_order_relaxed) : 0,
                  wasWritten ? m_writers[cell].load(std::memory_order_relaxed) : 0);
    }
}

Region::Survey Region::survey(uint32_t blockThreads) const
{
    constexpr uint64_t fetchBytes = 64; // what DRAM delivers at a time
    Survey survey;
    const auto count = [&](uint32_t owner, uint64_t cell, Coverage &coverage, uint64_t &touched,
                           uint64_t &countedUpTo) {
        if (owner == 0)
            return;
        ++(owner < OneBlock ? coverage.byOne : coverage.byMany);
        if (const uint64_t end = (cell + 1) * m_cellBytes; end > countedUpTo) {
            const uint64_t from = std::max(countedUpTo, (end - m_cellBytes) / fetchBytes * fetchBytes);
            countedUpTo = roundUp(end, fetchBytes);
            touched += countedUpTo - from;
        }
    };
    uint64_t usedUpTo = 0;
    uint64_t lastWritten = 0;
    uint32_t lastWriter = 0;
    const auto noteGapUpTo = [&](uint64_t cell) {
        if (cell == usedUpTo)
            return;
        if (std::exchange(survey.gaps.count, survey.gaps.count + cell - usedUpTo) == 0)
            survey.gaps.other.element = {name, int64_t(usedUpTo)};
        survey.gaps.farthest = int64_t(cell - 1);
        if (survey.gaps.touch.name.empty() && lastWriter)
            survey.gaps.touch = {lastWriter & ~ManyBlocks,
                                 survey.storeLine,
                                 AccessKind::Store,
                                 {name, int64_t(lastWritten)},
                                 formatElement(name, 1, int64_t(lastWritten))};
    };
    const auto blockOf = [&](uint32_t owner) { return (owner & ~ManyBlocks) / blockThreads; };
    survey.hasAtomics = m_hasSeen[size_t(AccessKind::Atomic)];
    survey.storeLine = m_storeLine == INT_MAX ? 0 : m_storeLine.load();
    survey.gaps.touch.line = survey.storeLine;
    uint64_t readUpTo = 0;
    uint64_t writtenUpTo = 0;
    forEachCell([&](uint64_t cell, uint32_t reader, uint32_t writer) {
        if (!reader && !writer)
            return;
        count(reader, cell, survey.read, survey.readBytes, readUpTo);
        count(writer, cell, survey.written, survey.writtenBytes, writtenUpTo);
        if (writer == ManyBlocks || (writer && reader && reader != writer &&
                                     (reader == ManyBlocks || blockOf(reader) != blockOf(writer))))
            survey.blocksInterfere = m_orderMatters;
        if (writer >= OneBlock && survey.contested.size() < limits::contestedElements)
            survey.contested.push_back(int64_t(cell));
        if (writer && writer != ManyBlocks && (cell == usedUpTo || !lastWriter)) {
            lastWritten = cell;
            lastWriter = writer;
        }
        noteGapUpTo(cell);
        usedUpTo = cell + 1;
    });
    const uint64_t cells = ceilDiv(bytes, m_cellBytes);
    noteGapUpTo(cells);
    for (Coverage *coverage : {&survey.read, &survey.written})
        coverage->never = cells - coverage->byOne - coverage->byMany;
    return survey;
}

TouchMap Region::touchMap(bool writes) const
{
    TouchMap map;
    uint64_t next = 0;
    forEachCell([&](uint64_t cell, uint32_t reader, uint32_t writer) {
        const uint32_t owner = writes ? writer : reader;
        map.append({}, cell - std::exchange(next, cell + 1));
        map.append({Sharing(owner / OneThread), owner & ~ManyBlocks});
    });
    map.append({}, bytes / m_cellBytes - next);
    return map;
}

void Region::copyPage(uint64_t start, std::span<std::byte> page) const
{
    if (!m_fill || m_pages[start / pageBytes] != Untouched)
        std::copy_n(&m_data[start], page.size(), page.begin());
    else
        m_fill(start, page);
}

std::vector<uint8_t> Region::head(uint64_t mostBytes) const
{
    std::vector<uint8_t> values(std::min(bytes, mostBytes / m_cellBytes * m_cellBytes));
    for (uint64_t start = 0; start < values.size(); start += pageBytes)
        copyPage(start, std::as_writable_bytes(std::span(values))
                            .subspan(start, std::min(pageBytes, values.size() - start)));
    return values;
}

void Region::readAll(const std::function<void(std::span<const std::byte>)> &consume) const
{
    std::array<std::byte, pageBytes> space{};
    for (uint64_t start = 0; start < bytes; start += pageBytes) {
        const std::span page(space.data(), std::min(pageBytes, bytes - start));
        copyPage(start, page);
        consume(page);
    }
}

} // namespace gridscope::emulate
