#pragma once

// Turns the decisions of a stage's nodes into its verdicts. Leaves are summed as integers, for a whole run at
// once. Only a window whose sum is too near the pass mark to tell is summed again as the model prescribes.
// A small stage needs no sums: it is a truth table.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/detection/scan/stage_margin.hpp>
#include <haarvest/features/tile.hpp>
#include <haarvest/model/cascade.hpp>
#include <haarvest/simd/lane_ops.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

/// One window's bits in the words that `Scan::decide` wrote.
struct Decisions {
    const std::uint32_t* left = nullptr;
    int lane = 0;
};

/// Stands in for a feature whose node has been decided: 0 for left and 1 for right.
struct DecidedNode {
    std::size_t index = 0;

    [[nodiscard]] std::uint32_t operator()(Decisions window) const {
        return ~window.left[index] >> window.lane & 1U;
    }
};

/// The cascade with each feature replaced by its node's number within the stage.
template <class F>
[[nodiscard]] Cascade<DecidedNode> outlineOf(const Cascade<F>& cascade) {
    Cascade<DecidedNode> outline;
    for (int index = 0; index < cascade.size(); ++index) {
        Stage<DecidedNode> stage{{}, cascade[index].threshold};
        std::size_t nodes = 0;
        for (const Tree<F>& tree : cascade[index].trees) {
            stage.trees.push_back({{}, tree.leaves});
            for (const Node<F>& node : tree.nodes) {
                stage.trees.back().nodes.push_back({{nodes++}, 0.5, {}, node.left, node.right});
            }
        }
        outline.add(std::move(stage), cascade.parent(index));
    }
    return outline;
}

/// A stage in whole numbers. A window starts from the leaves that are furthest right, and each node at which
/// it goes left adds the difference that this makes.
class StageJudge {
public:
    static constexpr std::size_t tabledNodes = 8;

    /// How a node other than a root is reached.
    struct Link {
        std::uint32_t node;
        std::uint32_t parent;
        std::uint32_t flip;   ///< all ones for a right child
        std::uint32_t above;  ///< 1 + the number of the parent's own link, or 0 for a root
    };

    /// What one unit of score comes to when these stages carry their sums: a power of two.
    [[nodiscard]] static double sharedScale(std::span<const Stage<DecidedNode>> stages) {
        double bound = 0;
        for (const Stage<DecidedNode>& stage : stages) bound += boundOf(stage);
        return std::ldexp(1.0, 28 - std::ilogb(bound + 1));
    }

    /// A stage that carries a score has the `sharedScale`, and the `start` of its parent. Its verdicts are
    /// those of the whole numbers.
    explicit StageJudge(Stage<DecidedNode> stage, double shared = 0, double carriedStart = 0)
        : exact(std::move(stage)), start(carriedStart), scale(shared > 0 ? shared : 0x1p29 / boundOf(exact)) {
        double variance = 1;
        for (const Tree<DecidedNode>& tree : exact.trees) {
            start += addTree(tree);
            const auto [least, most] = std::ranges::minmax(tree.leaves);
            const double half = (detail::rounded(most * scale) - detail::rounded(least * scale)) / 2;
            variance += detail::rounded(half * half);
        }
        ownStart = start - carriedStart;
        margin.spread = std::sqrt(variance);
        margin.mark = detail::rounded(exact.passMark() * scale) - start;
        const double error = static_cast<double>(exact.trees.size()) / 2 + 2;
        const auto whole = [](double sum) { return static_cast<std::int32_t>(std::clamp(sum, -2e9, 2e9)); };
        mayPass = whole(margin.mark - error);
        mustPass = whole(shared > 0 ? std::ceil(margin.mark) : margin.mark + error);
        if (isTabled()) fillVerdicts();
        fillGainsOfFours();
    }

    /// Whether the stage has so few nodes that its verdict on each pattern of decisions is listed.
    [[nodiscard]] bool isTabled() const { return gains.size() <= tabledNodes; }

    /// Clears one run's decisions where a window does not reach the node. `reach` gets a word of ones, and
    /// then for each link the windows that reach its node.
    void markReached(std::uint32_t* left, std::uint32_t* reach) const {
        std::uint32_t* reached = reach;
        *reached = ~0U;
        for (const Link link : links) {
            *++reached = reach[link.above] & (left[link.parent] ^ link.flip);
            left[link.node] &= *reached;
        }
    }

    /// The least sum that passes a stage that carries its score, if `handicap` is added to its threshold.
    [[nodiscard]] std::int32_t carriedMark(double handicap) const {
        return static_cast<std::int32_t>(std::clamp(mustPass + handicap * scale, -2e9, 2e9));
    }

    Stage<DecidedNode> exact;
    double start;         ///< what a window's sum lacks of its score times `scale`
    double ownStart = 0;  ///< the part of that which is not carried
    double scale;
    std::vector<std::int32_t> gains;  ///< for each node
    /// For each four nodes, the sum of their gains for each of the sixteen patterns. Zeros pad it to a
    /// multiple of sixteen nodes.
    AlignedVector<std::int32_t> gainsOfFours;
    std::vector<Link> links;  ///< parents first
    StageMargin margin;
    std::int32_t mayPass = 0;
    std::int32_t mustPass = 0;
    CategorySet verdicts;  ///< the patterns that pass, in which bit i says that node i goes left

private:
    [[nodiscard]] static double boundOf(const Stage<DecidedNode>& stage) {
        double bound = 0x1p-100;
        for (const Tree<DecidedNode>& tree : stage.trees) {
            const auto [least, most] = std::ranges::minmax(tree.leaves);
            bound += (std::max)(-least, most);
        }
        return bound;
    }

    void fillVerdicts() {
        std::array<std::uint32_t, tabledNodes> left{};
        for (std::uint32_t pattern = 0; pattern < 1U << gains.size(); ++pattern) {
            for (std::size_t node = 0; node < tabledNodes; ++node) left[node] = pattern >> node;
            if (exact.passes(Decisions{left.data(), 0})) verdicts.insert(pattern);
        }
    }

    void fillGainsOfFours() {
        gainsOfFours.resize(4 * detail::roundUp(gains.size(), 16));
        for (std::size_t node = 0; node < gains.size(); ++node) {
            for (std::size_t pattern = 0; pattern < 16; ++pattern) {
                if ((pattern >> node % 4 & 1U) == 0) continue;
                // Patterns that no window can have may overflow.
                std::int32_t& sum = gainsOfFours[node / 4 * 16 + pattern];
                sum = static_cast<std::int32_t>(std::int64_t{sum} + gains[node]);
            }
        }
    }

    /// Returns the value of the tree's rightmost leaf.
    double addTree(const Tree<DecidedNode>& tree) {
        const std::size_t first = gains.size();
        const std::size_t count = tree.nodes.size();
        gains.resize(first + count);
        std::vector<double> rightmost(count);
        const auto valueOf = [&](int child) {
            return child > 0 ? rightmost[static_cast<std::size_t>(child)]
                             : std::round(tree.leaves[static_cast<std::size_t>(-child)] * scale);
        };
        for (std::size_t i = count; i-- > 0;) {
            rightmost[i] = valueOf(tree.nodes[i].right);
            gains[first + i] = static_cast<std::int32_t>(valueOf(tree.nodes[i].left) - rightmost[i]);
        }
        std::vector<std::uint32_t> linkOf(count);
        for (std::size_t i = 0; i < count; ++i) {
            const Node<DecidedNode>& node = tree.nodes[i];
            for (const int child : {node.left, node.right}) {
                if (child <= 0) continue;
                links.push_back({static_cast<std::uint32_t>(first) + static_cast<std::uint32_t>(child),
                                 static_cast<std::uint32_t>(first + i), child == node.right ? ~0U : 0U,
                                 linkOf[i]});
                linkOf[static_cast<std::size_t>(child)] = static_cast<std::uint32_t>(links.size());
            }
        }
        return count == 0 ? valueOf(0) : rightmost[0];
    }
};

/// The sums of a tile's windows before a stage, if it has a parent, and after it; and the least that passes.
struct Carry {
    const std::int32_t* before;
    std::int32_t* after;
    std::int32_t mark;
};

}  // namespace haarvest::detail

#define HAARVEST_KERNEL "haarvest/detection/scan/stage_judge_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>
