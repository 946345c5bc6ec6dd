#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/features/detail/node_tests.hpp>
#include <haarvest/features/image_feature.hpp>
#include <haarvest/features/lbp/grid.hpp>
#include <haarvest/features/sums/sum_tile.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

/// The offsets of a node's sixteen corners, in the fewest loads. Each is that of its row plus that of its
/// column.
class LbpCorners {
public:
    LbpCorners() = default;

    LbpCorners(Rect cell, const SumLayout& layout)
        : rows_(layout.offset({0, cell.y}), layout.offset({0, cell.height})) {
        for (int i = 0; i < 4; ++i) {
            columns_ |= static_cast<std::uint64_t>(layout.offset({cell.x + i * cell.width, 0})) << 16 * i;
        }
    }

    [[nodiscard]] LbpCorners fetch() const {
        LbpCorners copy;
        copy.rows_ = rows_.fetch();
        copy.columns_ = detail::loadedAlone(columns_);
        return copy;
    }

    [[nodiscard]] std::size_t top() const { return rows_[0]; }
    [[nodiscard]] std::size_t rowPitch() const { return rows_[1]; }
    [[nodiscard]] std::size_t column(int i) const {
        return static_cast<std::size_t>(columns_ >> 16 * i & 0xFFFFU);
    }

private:
    static_assert(maxWindowSide * WindowRun::length <= 0xFFFF, "a column's offset must fit 16 bits");

    OffsetPair rows_;
    std::uint64_t columns_ = 0;
};

/// A node whose cells have sums that fit 16 bits.
struct NarrowLbpTest {
    /// How far apart the nearest rows of windows are that share cells.
    [[nodiscard]] int rowsApart(int step) const {
        return step == 2 && cellHeight % 2 == 0 ? cellHeight / 2 : cellHeight;
    }

    CategorySet subset;
    LbpCorners corners;
    int cellHeight = 0;
};

struct WideLbpTest {
    CategorySet subset;
    std::array<Strips, 9> cells{};  ///< in reading order
    std::uint32_t node = 0;
};

/// The nodes of one stage in one layout.
struct LbpTests {
    std::vector<NarrowLbpTest> narrow;  ///< one for every node, though a wide test may overrule it
    std::vector<WideLbpTest> wide;
};

}  // namespace haarvest::detail

#define HAARVEST_KERNEL "haarvest/features/lbp/scan_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

namespace haarvest::detail {

/// The `Scan` of `LbpFeature`.
template <class Lbp>
class LbpScan {
public:
    using Tile = SumTile;

    LbpScan(Size window, std::span<const std::span<const Tree<Lbp>>> stages)
        : tables_(window, false), stages_(stages.size()) {
        for (std::size_t stage = 0; stage < stages.size(); ++stage) {
            for (std::size_t layout = 0; layout < SumTables::layoutCount; ++layout) {
                detail::forEachNode(stages[stage], [&](const Node<Lbp>& node, std::uint32_t index) {
                    add(node, index, tables_.layouts()[layout], stages_[stage][layout]);
                });
            }
        }
    }

    void prepare(const TileView& view, std::span<WindowRun> /*runs*/, Tile& tile) const {
        tables_.build(view, tile);
    }

    void decide(const Tile& tile, std::size_t stage, std::span<const WindowRun> runs,
                std::span<std::uint32_t> left) const {
        const LbpTests& tests = stages_[stage][tile.layout];
        const SumLayout& layout = tables_.layouts()[tile.layout];
        if (worthSweeping(tests, tile.view, runs)) {
            HAARVEST_DISPATCH(
                tiled::sweepLbp(tests, tile.entries.data(), layout, tile.view.grid.width, runs, left.data()));
        } else {
            HAARVEST_DISPATCH(tiled::decideLbp(tests, tile.entries.data(), layout, runs, left.data()));
        }
    }

    void pack(const Tile& tile, std::span<const GridPoint> windows, Tile& packed) const {
        tables_.pack(tile, windows, packed);
    }

    [[nodiscard]] double packCost() const { return tables_.packCost() / 16; }

private:
    /// The costs are cycles for one node. A sweep costs about half as much for each run, but takes in the
    /// dead ones, and needs a run's cost to get going in each of the first rows.
    [[nodiscard]] static bool worthSweeping(const LbpTests& tests, const TileView& view,
                                            std::span<const WindowRun> runs) {
        if (runs.size() <= 1 || !tests.wide.empty()) return false;
        const int rows = runs.back().y - runs.front().y + 1;
        std::int64_t cost = 0;
        for (const NarrowLbpTest& test : tests.narrow) {
            const int distance = test.rowsApart(view.step);
            const int share = distance * view.step == test.cellHeight ? 8 : 11;
            cost += rows * share + (std::min)(rows, distance) * (22 - share);
        }
        const std::int64_t columns = detail::ceilDiv(view.grid.width, WindowRun::length);
        return cost * columns < 15 * std::ssize(runs) * std::ssize(tests.narrow);
    }

    static void add(const Node<Lbp>& node, std::uint32_t index, const SumLayout& layout, LbpTests& tests) {
        const Rect cell = node.feature.cell;
        tests.narrow.push_back({node.subset, {cell, layout}, cell.height});
        if (cell.area() <= maxNarrowArea && cell.height > 0) return;
        WideLbpTest test{.subset = node.subset, .node = index};
        for (int i = 0; i < 9; ++i) {
            const Rect part{cell.x + i % 3 * cell.width, cell.y + i / 3 * cell.height, cell.width,
                            cell.height};
            test.cells[static_cast<std::size_t>(i)] = Strips(part, false, layout);
        }
        tests.wide.push_back(test);
    }

    SumTables tables_;
    std::vector<std::array<LbpTests, SumTables::layoutCount>> stages_;
};

}  // namespace haarvest::detail
