#pragma once

// What a `ScanFeature` is told about the windows that it is to evaluate.

#include <cstddef>
#include <cstdint>
#include <haarvest/core/geometry.hpp>
#include <haarvest/imaging/planes.hpp>

namespace haarvest {

/// A part of a shrunken image, with a grid of windows on it. Window (x, y) of the grid has its top-left
/// corner at pixel (x * step, y * step).
struct TileView {
    static constexpr Size maxGrid{256, 128};
    /// A row of `pixels` may be read this many bytes past its end, where the values mean nothing.
    static constexpr int slack = PlanesView::slack;

    /// Exactly the pixels that the windows cover. `margin` more on every side may be read, and are the
    /// image's.
    GrayView pixels;
    Size grid;
    int step = 1;            ///< the preparation's `cell` if it has one, or else 1 or 2
    double minContrast = 0;  ///< see `ImageCascade`
    int margin = 1;          ///< the preparation's `margin`, but at least 1
    int planes = 1;          ///< `pixels` is the first
    std::ptrdiff_t planeStride = 0;

    /// The pixels with those more on every side.
    [[nodiscard]] GrayView withMargin() const {
        return {pixels.row(-margin) - margin, pixels.width + 2 * margin, pixels.height + 2 * margin,
                pixels.stride};
    }
    [[nodiscard]] PlanesView planesWithMargin() const { return {withMargin(), planes, planeStride}; }
};

/// What a `SummingScan` writes for a score of 1.
inline constexpr int summedUnit = 128;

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
