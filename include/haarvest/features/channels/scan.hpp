#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/features/channels/cells.hpp>
#include <haarvest/features/detail/node_tests.hpp>
#include <haarvest/features/tile.hpp>
#include <optional>
#include <span>
#include <vector>

namespace haarvest::detail {

/// The least whole number that is not below a threshold, within what a channel feature can be.
[[nodiscard]] inline int wholeThreshold(double threshold) {
    return static_cast<int>(std::ceil(std::clamp(threshold, -255.0, 256.0)));
}

/// A node in unsigned bytes: whether `larger` exceeds `smaller` by no more than `most`.
struct ChannelTest {
    struct Place {
        std::uint16_t line;
        std::uint16_t x;

        explicit Place(CellSquare square) : line(static_cast<std::uint16_t>(square.line())), x(square.x) {}
    };

    Place larger;
    Place smaller;
    std::uint8_t counted = 0;  ///< a mask for `smaller`
    std::uint8_t most = 0;
    std::uint32_t flip = 0;  ///< all ones if those that do go right

    template <class F>
    explicit ChannelTest(const Node<F>& node)
        : larger(node.feature.first), smaller(node.feature.second), counted(node.feature.paired() ? 255 : 0) {
        const bool paired = node.feature.paired();
        const int bound = detail::wholeThreshold(node.threshold);
        most = static_cast<std::uint8_t>(bound > 0 ? bound - 1 : paired ? -bound : 255);
        if (bound > 0) return;
        flip = ~0U;
        if (paired) std::swap(larger, smaller);
    }
};

/// A tree of up to two levels whose leaves fit a byte, filled up to three tests and four leaves.
struct SmallTree {
    /// The root, the test for the windows that it holds for, and that for the others. None is flipped.
    std::array<ChannelTest, 3> tests;
    std::array<std::uint8_t, 4> leaves{};  ///< signed, in 128ths

    /// Nothing unless it is such a tree.
    template <class F>
    [[nodiscard]] static std::optional<SmallTree> of(const Tree<F>& tree) {
        const auto fitsByte = [](double leaf) {
            return std::abs(leaf) < 1 && leaf * summedUnit == std::floor(leaf * summedUnit);
        };
        if (tree.nodes.empty() || !std::ranges::all_of(tree.leaves, fitsByte)) return std::nullopt;
        const auto childrenOf = [](const Node<F>& node) {
            return ChannelTest(node).flip == 0 ? std::array{node.left, node.right}
                                               : std::array{node.right, node.left};
        };
        const ChannelTest root(tree.nodes[0]);
        SmallTree packed{{root, root, root}};
        for (std::size_t side = 0; const int child : childrenOf(tree.nodes[0])) {
            std::array<int, 2> ends = {child, child};
            if (child > 0) {
                packed.tests[1 + side] = ChannelTest(tree.nodes[static_cast<std::size_t>(child)]);
                ends = childrenOf(tree.nodes[static_cast<std::size_t>(child)]);
            }
            for (std::size_t end = 0; end < 2; ++end) {
                if (ends[end] > 0) return std::nullopt;
                packed.leaves[2 * side + end] = static_cast<std::uint8_t>(
                    static_cast<int>(tree.leaves[static_cast<std::size_t>(-ends[end])] * summedUnit));
            }
            ++side;
        }
        return packed;
    }
};

}  // namespace haarvest::detail

#define HAARVEST_KERNEL "haarvest/features/channels/scan_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

namespace haarvest::detail {

/// The `Scan` of `ChannelFeature`.
template <class F>
class ChannelScan {
public:
    using Tile = Channels;

    ChannelScan(Size /*window*/, std::span<const std::span<const Tree<F>>> stages) {
        constexpr std::size_t mostSummed = 255;  // so that their sum fits 16 bits
        for (const std::span<const Tree<F>> trees : stages) {
            Compiled& stage = stages_.emplace_back();
            detail::forEachNode(
                trees, [&](const Node<F>& node, std::uint32_t /*index*/) { stage.tests.emplace_back(node); });
            for (const Tree<F>& tree : trees) {
                if (const auto packed = SmallTree::of(tree)) stage.trees.push_back(*packed);
            }
            if (stage.trees.size() != trees.size() || trees.size() > mostSummed) stage.trees.clear();
        }
    }

    void prepare(const TileView& view, std::span<WindowRun> /*runs*/, Tile& tile) const {
        tile.assign({view.planesWithMargin()});
    }

    void decide(const Tile& tile, std::size_t stage, std::span<const WindowRun> runs,
                std::span<std::uint32_t> left) const {
        HAARVEST_DISPATCH(tiled::decideChannels(stages_[stage].tests, originOf(tile), runs, left.data()));
    }

    [[nodiscard]] bool sums(std::size_t stage) const { return !stages_[stage].trees.empty(); }

    void sum(const Tile& tile, std::size_t stage, std::span<const WindowRun> runs,
             std::span<std::int16_t> scores) const {
        HAARVEST_DISPATCH(tiled::sumChannels(stages_[stage].trees, originOf(tile), runs, scores.data()));
    }

private:
    struct Compiled {
        std::vector<ChannelTest> tests;
        std::vector<SmallTree> trees;  ///< all of the stage's, or none
    };

    [[nodiscard]] static ChannelWindow originOf(const Tile& tile) {
        return tile.window({Channels::margin, Channels::margin});
    }

    std::vector<Compiled> stages_;
};

}  // namespace haarvest::detail
