#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/features/channels.hpp>
#include <haarvest/features/image_feature.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

/// Trees of channel features, laid out for one window at a time. Each is filled up to the depth of the
/// deepest, so that several are descended side by side with no branch.
class Forest {
public:
    /// Leaves are summed in these parts of 1.
    static constexpr float unit = 4096;
    static constexpr double maxLeaf = 7;
    static constexpr std::size_t maxDepth = 8;

    /// Whether every cell of such a window has an offset of 16 bits.
    [[nodiscard]] static bool reaches(Size window) {
        return !window.empty() && window.width <= maxWindowSide && window.height <= maxWindowSide &&
               window.height / Channels::cell * CellSquare::planes * strideOf(window) <= 0x10000;
    }

    Forest() = default;

    /// The `Channels` will be of exactly one window and its margin.
    Forest(std::span<const Tree<ChannelFeature>> trees, Size window)
        : count_(detail::roundUp(trees.size(), together)) {
        for (const Tree<ChannelFeature>& tree : trees) depth_ = (std::max)(depth_, depthOf(tree));
        tests_.resize(count_ << depth_);
        leaves_.resize(count_ << depth_);
        for (std::size_t i = 0; i < trees.size(); ++i)
            place(trees[i], trees[i].nodes.empty() ? 0 : root, i << depth_, 1, strideOf(window));
    }

    /// The most splits between a tree's root and a leaf.
    [[nodiscard]] static std::size_t depthOf(const Tree<ChannelFeature>& tree) {
        std::vector<std::size_t> depths(tree.nodes.size(), 1);
        for (std::size_t i = 0; i < depths.size(); ++i) {
            for (const int child : {tree.nodes[i].left, tree.nodes[i].right}) {
                if (child > 0) depths[static_cast<std::size_t>(child)] = depths[i] + 1;
            }
        }
        return depths.empty() ? 0 : std::ranges::max(depths);
    }

    /// The sum of the trees. It gives up as soon as that is below `floor`.
    [[nodiscard]] float operator()(const ChannelWindow& window, float floor = -1e5F) const {
        const std::uint8_t* const cells = window.first;
        const std::size_t width = std::size_t{1} << depth_;
        const auto least = static_cast<std::int64_t>(floor * unit);
        std::int64_t sum = 0;
        for (std::size_t first = 0; first < count_ && sum >= least; first += together) {
            const Test* const tests = tests_.data() + first * width;
            std::array<std::size_t, together> at;
            at.fill(1);
            for (std::size_t level = 0; level < depth_; ++level) {
                HAARVEST_UNROLL
                for (std::size_t k = 0; k < together; ++k) {
                    const Test& test = tests[k * width + at[k]];
                    const int value = cells[test.first] - (cells[test.second] & test.counted);
                    at[k] = 2 * at[k] + (value >= test.bound ? 1 : 0);
                }
            }
            HAARVEST_UNROLL
            for (std::size_t k = 0; k < together; ++k) sum += leaves_[(first + k) * width + at[k] - width];
        }
        return static_cast<float>(sum) / unit;
    }

private:
    static constexpr std::size_t together = 8;
    static constexpr int root = 1 << 30;

    struct Test {
        std::uint16_t first = 0;
        std::uint16_t second = 0;
        std::uint16_t counted = 0;  ///< a mask for the second
        std::int16_t bound = 0;
    };

    [[nodiscard]] static std::ptrdiff_t strideOf(Size window) {
        return Channels::strideFor(window.width + 2 * Channels::margin);
    }

    /// `link` is a node's child, or `root`. The children of the test at `at` are at 2 at and 2 at + 1.
    void place(const Tree<ChannelFeature>& tree, int link, std::size_t base, std::size_t at,
               std::ptrdiff_t stride) {
        const std::size_t width = std::size_t{1} << depth_;
        if (at >= width) {
            const double leaf = tree.leaves[static_cast<std::size_t>(-link)];
            leaves_[base + at - width] = static_cast<std::int16_t>(std::round(leaf * unit));
            return;
        }
        std::array<int, 2> children = {link, link};
        if (link > 0) {
            const Node<ChannelFeature>& node = tree.nodes[static_cast<std::size_t>(link % root)];
            const auto offset = [&](CellSquare square) {
                return static_cast<std::uint16_t>(square.line() * stride + square.x);
            };
            tests_[base + at] = {offset(node.feature.first), offset(node.feature.second),
                                 static_cast<std::uint16_t>(node.feature.paired() ? 255 : 0),
                                 static_cast<std::int16_t>(detail::wholeThreshold(node.threshold))};
            children = {node.left, node.right};
        }
        place(tree, children[0], base, 2 * at, stride);
        place(tree, children[1], base, 2 * at + 1, stride);
    }

    std::size_t count_ = 0;
    std::size_t depth_ = 0;
    std::vector<Test> tests_;
    std::vector<std::int16_t> leaves_;
};

}  // namespace haarvest::detail
