#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/detection/look/forest_view.hpp>
#include <haarvest/features/channels.hpp>
#include <haarvest/features/image_feature.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

/// Lays out trees for a `ForestView`, and owns its tables.
class Forest {
public:
    static constexpr float unit = ForestView::unit;
    static constexpr double maxLeaf = ForestView::maxLeaf;
    static constexpr std::size_t maxDepth = 8;

    /// Whether every cell of such a window has an offset of 16 bits.
    [[nodiscard]] static bool reaches(Size window) {
        return !window.empty() && window.width <= maxWindowSide && window.height <= maxWindowSide &&
               window.height / Channels::cell * CellSquare::planes * strideOf(window) <= 0x10000;
    }

    Forest() = default;

    /// The `Channels` will be of exactly one window and its margin.
    Forest(std::span<const Tree<ChannelFeature>> trees, Size window)
        : Forest(trees, {nullptr, {}, strideOf(window)}, ForestView::together) {}

    /// For windows that have the strides of `layout`. Empty trees fill the count up to a `multiple`.
    Forest(std::span<const Tree<ChannelFeature>> trees, const ChannelWindow& layout, std::size_t multiple)
        : count_(detail::roundUp(trees.size(), multiple)) {
        for (const Tree<ChannelFeature>& tree : trees) depth_ = (std::max)(depth_, depthOf(tree));
        tests_.resize(count_ << depth_);
        leaves_.resize(count_ << depth_);
        for (std::size_t i = 0; i < trees.size(); ++i)
            place(trees[i], trees[i].nodes.empty() ? 0 : root, i << depth_, 1, layout);
    }

    /// The most splits between a tree's root and a leaf.
    [[nodiscard]] static std::size_t depthOf(const Tree<ChannelFeature>& tree) {
        std::vector<std::size_t> depths(tree.nodes.size(), 1);
        for (std::size_t i = 0; i < depths.size(); ++i) {
            for (const int child : {tree.nodes[i].left, tree.nodes[i].right}) {
                if (child > 0) depths[static_cast<std::size_t>(child)] = depths[i] + 1;
            }
        }
        return depths.empty() ? 0 : (std::ranges::max)(depths);
    }

    [[nodiscard]] ForestView view() const { return {tests_.data(), leaves_.data(), count_, depth_}; }

    [[nodiscard]] float operator()(const ChannelWindow& window, float floor = ForestView::noFloor) const {
        return view()(window, floor);
    }

private:
    static constexpr int root = 1 << 30;

    [[nodiscard]] static std::ptrdiff_t strideOf(Size window) {
        return Channels::strideFor(window.width + 2 * Channels::margin);
    }

    /// `link` is a node's child, or `root`. The children of the test at `at` are at 2 at and 2 at + 1.
    void place(const Tree<ChannelFeature>& tree, int link, std::size_t base, std::size_t at,
               const ChannelWindow& layout) {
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
                return static_cast<std::uint16_t>(layout.offsetOf(square));
            };
            tests_[base + at] = {offset(node.feature.first), offset(node.feature.second),
                                 static_cast<std::uint16_t>(node.feature.paired() ? 255 : 0),
                                 static_cast<std::int16_t>(detail::wholeThreshold(node.threshold))};
            children = {node.left, node.right};
        }
        place(tree, children[0], base, 2 * at, layout);
        place(tree, children[1], base, 2 * at + 1, layout);
    }

    std::size_t count_ = 0;
    std::size_t depth_ = 0;
    std::vector<ForestTest> tests_;
    std::vector<std::int16_t> leaves_;
};

}  // namespace haarvest::detail
