#pragma once

// The integral image that Haar and LBP scans share. Its entries wrap modulo 2^16, so that a vector holds
// twice as many windows. A difference of entries is still exact whenever its true value fits 16 bits.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/scratch_array.hpp>
#include <haarvest/features/tile.hpp>
#include <haarvest/simd/lane_ops.hpp>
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

/// Two offsets that one load fetches. Beside vector loads, a scalar one costs as much as an aligned vector's.
class OffsetPair {
public:
    OffsetPair() = default;
    OffsetPair(std::int32_t first, std::int32_t second)
        : bits_(static_cast<std::uint64_t>(first) | static_cast<std::uint64_t>(second) << 32U) {}

    /// A copy that the compiler must make with one load.
    [[nodiscard]] OffsetPair fetch() const {
        OffsetPair copy;
        copy.bits_ = detail::loadedAlone(bits_);
        return copy;
    }

    [[nodiscard]] OffsetPair movedBy(std::uint32_t distance) const {
        OffsetPair moved = *this;
        moved.bits_ += distance * 0x100000001U;
        return moved;
    }

    /// Neither is negative.
    [[nodiscard]] std::size_t operator[](std::size_t index) const {
        return static_cast<std::size_t>(index == 0 ? bits_ & 0xFFFFFFFFU : bits_ >> 32U);
    }

private:
    std::uint64_t bits_ = 0;
};

/// A rectangle of any size, cut into strips whose sums fit 16 bits.
struct Strips {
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
            return OffsetPair(end(0), end(breadth));
        };
        first = cut(0);
        last = cut(length);
        innerCuts = (std::max)(0, length - 1) / thickness;
        second = innerCuts > 0 ? cut(thickness) : last;
        if (innerCuts > 1) period = static_cast<std::uint32_t>(cut(2 * thickness)[0] - first[0]);
    }

    /// Each is the two ends of a cut.
    OffsetPair first;
    OffsetPair second;
    OffsetPair last;
    std::uint32_t period = 0;  ///< from any cut to the next but one, which has columns of the same parity
    int innerCuts = 0;
};

/// One thread's table.
struct SumTile {
    TileView view;
    ScratchArray<std::uint16_t> entries;
    std::size_t layout = 0;  ///< an index into `SumTables::layouts`
};

}  // namespace haarvest::detail

#define HAARVEST_KERNEL "haarvest/features/sums/window_vectors_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>
#define HAARVEST_KERNEL "haarvest/features/sums/sum_tile_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>
#define HAARVEST_KERNEL "haarvest/features/sums/pack_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

namespace haarvest::detail {

/// Fills the tiles of one model.
class SumTables {
public:
    /// That of packed windows, then those of steps 1 and 2.
    static constexpr std::size_t layoutCount = 3;

    SumTables(Size window, bool tilted) : window_(window), planes_(tilted ? 2 : 1) {
        constexpr int run = WindowRun::length;
        const int packedRow = (detail::roundUp(window.width, 2) + 1) * run;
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
        tile.view = view;
        HAARVEST_DISPATCH(tiled::integrate(view.pixels, layout, planes_ == 2, tile.entries.data()));
    }

    /// Makes `packed` a tile with one run, which holds the given windows.
    void pack(const SumTile& tile, std::span<const GridPoint> windows, SumTile& packed) const {
        const SumLayout& layout = reshape(packed, 0, window_.height);
        HAARVEST_DISPATCH(
            tiled::packWindows(tile.view, windows, window_, planes_ == 2, layout, packed.entries.data()));
    }

    /// About how many cycles a `pack` takes.
    [[nodiscard]] double packCost() const {
        return 1.75 * window_.height * (detail::roundUp(window_.width, 32) + planes_ * window_.width);
    }

private:
    const SumLayout& reshape(SumTile& tile, std::size_t layout, int height) const {
        // A tilted row reads one entry past the end of the row above.
        constexpr int slack = WindowRun::length;
        const auto size =
            static_cast<std::size_t>(std::ptrdiff_t{height + 1} * layouts_[layout].rowPitch + slack);
        tile.entries.require(size);
        tile.layout = layout;
        return layouts_[layout];
    }

    Size window_;
    int planes_;
    std::array<SumLayout, layoutCount> layouts_;
};

}  // namespace haarvest::detail
