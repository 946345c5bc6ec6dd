#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/scratch_array.hpp>
#include <haarvest/features/tile.hpp>
#include <haarvest/simd/lane_ops.hpp>
#include <haarvest/simd/simd.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

inline constexpr std::size_t runsPerRow = TileView::maxGrid.width / WindowRun::length;
inline constexpr std::size_t runsPerTile = runsPerRow * TileView::maxGrid.height;

[[nodiscard]] inline WindowRun runOf(GridPoint window) {
    return {static_cast<std::uint16_t>(window.x / WindowRun::length * WindowRun::length), window.y,
            1U << window.x % WindowRun::length};
}

/// Some runs, and how many windows are live in them.
struct RunList {
    std::span<WindowRun> runs;
    std::size_t windows = 0;
};

}  // namespace haarvest::detail

#define HAARVEST_KERNEL "haarvest/detection/scan/window_sets_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

namespace haarvest::detail {

/// For each stage, the windows of a tile that wait for it, one bit each.
class WindowSets {
public:
    /// Makes room, and empties any set that an exception left filled.
    void reset(std::size_t stages) {
        for (std::size_t stage = 0; stage < filled_.size(); ++stage) {
            if (filled_[stage] != 0) std::fill_n(words_.data() + stage * runsPerTile, runsPerTile, 0U);
            filled_[stage] = 0;
        }
        if (filled_.size() >= stages) return;
        words_.require(stages * runsPerTile);
        filled_.resize(stages);
    }

    [[nodiscard]] bool empty(int stage) const { return filled_[static_cast<std::size_t>(stage)] == 0; }

    void add(int stage, std::span<const WindowRun> runs) {
        const auto set = static_cast<std::size_t>(stage);
        std::uint32_t* const words = words_.data() + set * runsPerTile;
        std::uint32_t any = 0;
        for (const WindowRun run : runs) {
            words[run.y * runsPerRow + run.x / std::size_t{WindowRun::length}] |= run.live;
            any |= run.live;
        }
        filled_[set] |= any;
    }

    /// Empties a set into `room`, in reading order. It has no window below the first `rows`.
    RunList take(int stage, int rows, WindowRun* room) {
        const auto set = static_cast<std::size_t>(stage);
        filled_[set] = 0;
        return HAARVEST_DISPATCH(tiled::takeRuns(words_.data() + set * runsPerTile,
                                                 static_cast<std::size_t>(rows) * runsPerRow, room));
    }

private:
    ScratchArray<std::uint32_t> words_;
    std::vector<std::uint32_t> filled_;  ///< not 0 if the set has a window
};

}  // namespace haarvest::detail
