#pragma once

// The integral image that Haar and LBP scans share. Its entries wrap modulo 2^16, so that a vector holds
// twice as many windows. A difference of entries is still exact whenever its true value fits 16 bits.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/imaging/detail/lane_ops.hpp>
#include <haarvest/imaging/tile.hpp>
#include <span>

namespace haarvest::detail {

/// The most pixels whose sum fits 16 bits.
inline constexpr int maxNarrowArea = 257;

/// A corner between the pixels of a window, in the upright or the tilted table.
struct Corner {
    int x = 0;
    int y = 0;
    bool tilted = false;

    friend bool operator==(Corner, Corner) = default;
};

/// A rectangle's top corner, moved `along` its width and `down` its height.
[[nodiscard]] constexpr Corner cornerOf(Rect rect, bool tilted, int along, int down) {
    if (tilted) return {rect.x + along - down, rect.y + along + down, true};
    return {rect.x + along, rect.y + down, false};
}

/// Where the corners of a run's first window lie. The same corners of its other windows follow them in
/// memory; to that end, at step 2 each row holds its even columns and then its odd ones.
struct SumLayout {
    int step = 1;
    int columnPitch = 1;
    int phasePitch = 0;  ///< from the even columns to the odd ones
    int planePitch = 0;  ///< from the upright table to the tilted one
    int rowPitch = 0;

    [[nodiscard]] constexpr std::int32_t offset(Corner corner) const {
        return corner.y * rowPitch + (corner.tilted ? planePitch : 0) + corner.x % step * phasePitch +
               corner.x / step * columnPitch;
    }

    /// Of the top-left corner of a window of the grid.
    [[nodiscard]] constexpr std::ptrdiff_t origin(int x, int y) const { return y * step * rowPitch + x; }
};

/// A rectangle of any size, cut into strips whose sums fit 16 bits.
struct Strips {
    using Cut = std::array<std::int32_t, 2>;  ///< the offsets of its two ends

    Strips() = default;

    Strips(Rect rect, bool tilted, const SumLayout& layout) {
        const bool across = rect.width > rect.height;
        const int length = across ? rect.width : rect.height;
        const int breadth = across ? rect.height : rect.width;
        const int thickness = maxNarrowArea / (std::max)(1, breadth * (tilted ? 2 : 1));
        const auto cut = [&](int at) {
            const auto end = [&](int side) {
                return layout.offset(detail::cornerOf(rect, tilted, across ? at : side, across ? side : at));
            };
            return Cut{end(0), end(breadth)};
        };
        first = cut(0);
        last = cut(length);
        innerCuts = (std::max)(0, length - 1) / thickness;
        if (innerCuts > 0) second = cut(thickness);
        if (innerCuts > 1) period = cut(2 * thickness)[0] - first[0];
    }

    Cut first{};
    Cut second{};
    Cut last{};
    std::int32_t period = 0;  ///< from any cut to the next but one, which has columns of the same parity
    int innerCuts = 0;
};

/// One thread's table.
struct SumTile {
    AlignedVector<std::uint16_t> entries;
    std::size_t layout = 0;  ///< an index into `SumTables::layouts`
};

}  // namespace haarvest::detail

#define HAARVEST_KERNEL "haarvest/features/detail/sum_tile_kernel.inl"
#include <haarvest/core/detail/for_each_isa.inl>

namespace haarvest::detail {

/// Fills the tiles of one model.
class SumTables {
public:
    /// That of packed windows, then those of steps 1 and 2.
    static constexpr std::size_t layoutCount = 3;

    SumTables(Size window, bool tilted) : window_(window), planes_(tilted ? 2 : 1) {
        constexpr int run = WindowRun::length;
        const int packedRow = (window.width + 1) * run;
        layouts_[0] = {.columnPitch = run, .planePitch = packedRow, .rowPitch = planes_ * packedRow};
        for (const int step : {1, 2}) {
            const int phase = detail::roundUp(TileView::maxGrid.width + window.width / step + 1, run);
            // An odd number of cache lines spreads the rows over all cache sets.
            layouts_[static_cast<std::size_t>(step)] = {step, 1, phase, step * phase,
                                                        (planes_ * step * phase) | run};
        }
    }

    [[nodiscard]] const std::array<SumLayout, layoutCount>& layouts() const { return layouts_; }

    void build(const TileView& view, SumTile& tile) const {
        const SumLayout& layout = reshape(tile, static_cast<std::size_t>(view.step), view.pixels.height);
        HAARVEST_DISPATCH(tiled::integrate(view.pixels, layout, planes_ == 2, tile.entries.data()));
    }

    /// Makes `packed` a tile with one run, which holds the given windows.
    void pack(const SumTile& tile, std::span<const GridPoint> windows, SumTile& packed) const {
        reshape(packed, 0, window_.height);
        HAARVEST_DISPATCH(tiled::packWindows(tile.entries.data(), layouts_[tile.layout], windows,
                                             window_.width + 1, planes_ * (window_.height + 1), planes_,
                                             packed.entries.data()));
    }

    /// About how many unaligned vector loads a `pack` is worth.
    [[nodiscard]] double packCost() const {
        return 2.5 * planes_ * (window_.height + 1) * detail::roundUp(window_.width + 1, 8);
    }

private:
    const SumLayout& reshape(SumTile& tile, std::size_t layout, int height) const {
        // Packing works in blocks of columns, and so reads and writes past the last.
        constexpr int slack = 16 * WindowRun::length;
        const auto size = static_cast<std::size_t>((height + 1) * layouts_[layout].rowPitch + slack);
        if (tile.entries.size() < size) tile.entries.resize(size);
        tile.layout = layout;
        return layouts_[layout];
    }

    Size window_;
    int planes_;
    std::array<SumLayout, layoutCount> layouts_;
};

}  // namespace haarvest::detail
