#include "gpu/analysis/block_pyramid.h"

namespace gridscope {

namespace {

// A thin sheet is drawn stretched, so its short side keeps its detail until the long one has come down to it.
TileLayer coarser(const TileLayer &from)
{
    constexpr uint64_t alwaysVisible = 128;
    const auto halves = [](uint64_t side, uint64_t other) {
        return int(side > alwaysVisible || 2 * side > other);
    };
    const int across = halves(from.columns, from.rows);
    const int down = halves(from.rows, from.columns);
    return {from.widthShift + across,
            from.heightShift + down,
            (from.columns + across) >> across,
            (from.rows + down) >> down,
            {}};
}

} // namespace

void Tile::add(const Tile &part)
{
    const float first = std::min(firstStartNs, part.firstStartNs);
    const float last = std::max(lastEndNs, part.lastEndNs);
    if (part.longestNs > longestNs)
        *this = part;
    firstStartNs = first;
    lastEndNs = last;
}

std::vector<TileLayer> buildPyramid(const Sheet &sheet, std::span<const BlockSpan> blocks)
{
    TileLayer finest{0, 0, sheet.columns(), sheet.rows(), {}};
    while (finest.widthShift + finest.heightShift < 2)
        finest = coarser(finest);
    finest.tiles.resize(finest.columns * finest.rows);
    const uint64_t rowLength = sheet.sliceSize().column;
    for (uint64_t first = 0; first < blocks.size(); first += rowLength) {
        const Sheet::Place place = sheet.placeOf(first);
        Tile *row = &finest.tiles[(place.row >> finest.heightShift) * finest.columns];
        for (uint64_t i = 0; i < std::min(rowLength, blocks.size() - first); ++i)
            row[(place.column + i) >> finest.widthShift].add(Tile::of(blocks[first + i]));
    }

    std::vector<TileLayer> layers;
    layers.push_back(std::move(finest));
    while (layers.back().tiles.size() > 64) {
        const TileLayer &from = layers.back();
        TileLayer next = coarser(from);
        next.tiles.resize(next.columns * next.rows);
        for (uint64_t row = 0; row < from.rows; ++row)
            for (uint64_t column = 0; column < from.columns; ++column)
                next.tiles[(row >> (next.heightShift - from.heightShift)) * next.columns +
                           (column >> (next.widthShift - from.widthShift))]
                    .add(from.at(column, row));
        layers.push_back(std::move(next));
    }
    return layers;
}

} // namespace gridscope
