#pragma once

#include <cstddef>
#include <cstdint>
#include <haarvest/core/geometry.hpp>

namespace haarvest {

/// The mean of one channel over a square of cells, which have 2 x 2 pixels.
struct CellSquare {
    /// Y, Cr, Cb, the size of the gradient over its local mean, and the part of that in each of four
    /// directions.
    static constexpr int channels = 8;
    static constexpr int firstDirection = 4;
    /// A square's side is 1, 2 or 4 cells.
    static constexpr int levels = 3;
    static constexpr int planes = channels * levels;

    std::uint8_t plane = 0;  ///< channels * level + channel
    std::uint8_t x = 0;      ///< of its top-left cell
    std::uint8_t y = 0;

    [[nodiscard]] constexpr int side() const { return 1 << plane / channels; }
    /// Each row of cells has all its planes, one after the other.
    [[nodiscard]] constexpr std::ptrdiff_t line() const { return y * planes + plane; }

    friend constexpr bool operator==(CellSquare, CellSquare) = default;
};

/// The channels of one window.
struct ChannelWindow {
    const std::uint8_t* first = nullptr;
    Size cells;
    std::ptrdiff_t lineStride = 0;
    std::ptrdiff_t cellStride = 1;

    [[nodiscard]] constexpr std::ptrdiff_t offsetOf(CellSquare square) const {
        return square.line() * lineStride + square.x * cellStride;
    }
    [[nodiscard]] constexpr const std::uint8_t* at(CellSquare square) const {
        return first + offsetOf(square);
    }
};

namespace detail {

/// Where the kernels write a picture's channels.
struct CellGrid {
    static constexpr int cell = 2;  ///< a cell's side in pixels
    /// A gradient is divided by the sum of those that lie up to this many cells away.
    static constexpr int reach = 2;
    static constexpr int margin = reach * cell + 1;  ///< the pixels that a window needs around it
    /// Is added to that sum, so that noise in flat parts stays small.
    static constexpr std::uint16_t damping = 200;

    std::uint8_t* bytes;
    Size cells;
    std::ptrdiff_t stride;

    [[nodiscard]] std::uint8_t* line(int y, int plane) const {
        return bytes + (std::ptrdiff_t{y} * CellSquare::planes + plane) * stride;
    }
};

}  // namespace detail
}  // namespace haarvest
