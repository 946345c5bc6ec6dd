#pragma once

#include <array>
#include <cstdint>

namespace haarvest::detail {

struct GridCell {
    int column;
    int row;
};

/// The outer cells of an LBP grid, from the code's highest bit to its lowest.
inline constexpr std::array<GridCell, 8> lbpRing = {
    {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}}};

/// What each cell, in reading order, adds to the code.
inline constexpr std::array<std::int32_t, 9> lbpBits = [] {
    std::array<std::int32_t, 9> bits{};
    std::int32_t bit = 256;
    for (const GridCell at : lbpRing) bits[static_cast<unsigned>(3 * at.row + at.column)] = bit /= 2;
    return bits;
}();

}  // namespace haarvest::detail
