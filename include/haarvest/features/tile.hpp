#pragma once

// What a `ScanFeature` is told about the windows that it is to evaluate.

#include <cstddef>
#include <cstdint>
#include <haarvest/core/geometry.hpp>
#include <haarvest/imaging/image.hpp>

namespace haarvest {

/// A part of a shrunken image, with a grid of windows on it. Window (x, y) of the grid has its top-left
/// corner at pixel (x * step, y * step).
struct TileView {
    static constexpr Size maxGrid{256, 128};
    /// A row of `pixels` may be read this many bytes past its end, where the values mean nothing.
    static constexpr int slack = 128;

    /// Exactly the pixels that the windows cover. One more on every side may be read, and is the image's.
    GrayView pixels;
    Size grid;
    int step = 1;            ///< 1 or 2
    double minContrast = 0;  ///< see `ImageCascade`

    /// The pixels with the one more on every side.
    [[nodiscard]] GrayView withMargin() const {
        return {pixels.row(-1) - 1, pixels.width + 2, pixels.height + 2, pixels.stride};
    }
};

/// One window of a tile's grid.
struct GridPoint {
    std::uint16_t x = 0;
    std::uint16_t y = 0;
};

/// Up to 32 neighbouring windows of a tile's grid: (x + i, y) for each bit i that is set in `live`.
/// x is a multiple of `length`.
struct WindowRun {
    static constexpr int length = 32;

    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint32_t live = 0;
};

}  // namespace haarvest
