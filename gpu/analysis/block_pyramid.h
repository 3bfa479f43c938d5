#pragma once

#include "gpu/analysis/sheet.h"
#include "gpu/analysis/spans.h"

#include <span>
#include <vector>

namespace gridscope {

// A rectangle of the grid's sheet, summed up so that its extremes survive.
struct Tile {
    float firstStartNs = INFINITY;
    float lastEndNs = -INFINITY;
    float longestNs = -1;
    uint16_t sm = 0; // of the longest block

    static Tile of(const BlockSpan &span)
    {
        return {float(span.startNs), float(span.endNs), float(span.durationNs()), span.sm};
    }

    bool isEmpty() const { return longestNs < 0; }
    void add(const Tile &part);
};

struct TileLayer {
    // A tile is this power of two of cells wide, and high.
    int widthShift = 0;
    int heightShift = 0;
    uint64_t columns = 0;
    uint64_t rows = 0;
    std::vector<Tile> tiles;

    const Tile &at(uint64_t column, uint64_t row) const { return tiles[row * columns + column]; }
};

// Ever coarser layers, from four blocks a tile, for when blocks are smaller than pixels.
std::vector<TileLayer> buildPyramid(const Sheet &sheet, std::span<const BlockSpan> blocks);

} // namespace gridscope
