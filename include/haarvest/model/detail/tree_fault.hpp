#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/error.hpp>
#include <haarvest/model/tree.hpp>
#include <string>
#include <vector>

namespace haarvest::detail {

/// Why `tree` cannot be evaluated, or an empty string. In a sound tree every link leads forward, every leaf
/// and every node but the root has one parent, and no number is NaN.
template <class F>
[[nodiscard]] std::string faultOf(const Tree<F>& tree) {
    const std::size_t nodes = tree.nodes.size();
    if (tree.leaves.size() != nodes + 1) {
        return detail::concat("a tree of ", nodes, " nodes has ", tree.leaves.size(), " leaves instead of ",
                              nodes + 1);
    }
    if (!std::ranges::all_of(tree.leaves, [](double leaf) { return detail::isFinite(leaf); })) {
        return "a leaf is not a finite number";
    }
    // Leaves first, then nodes. There are as many links as places to reach, so no repeat means none is
    // missed.
    std::vector<bool> reached(2 * nodes + 1);
    for (std::size_t index = 0; index < nodes; ++index) {
        const Node<F>& node = tree.nodes[index];
        if (detail::isNaN(node.threshold)) return detail::concat("the threshold of node ", index, " is NaN");
        if (detail::categoriesOf(node.feature) > maxCategories) {
            return detail::concat("the feature of node ", index, " has over ", maxCategories, " categories");
        }
        for (const std::int64_t child : {node.left, node.right}) {
            const bool isNode = child > 0;
            const auto target = static_cast<std::size_t>(isNode ? child : -child);
            const auto link = [&](const char* fault) {
                return detail::concat("node ", index, " links to ", isNode ? "node " : "leaf ", target,
                                      fault);
            };
            if (target >= (isNode ? nodes : nodes + 1)) return link(", which does not exist");
            if (isNode && target <= index) return link(", which is not a later one");
            const std::size_t place = isNode ? nodes + target : target;
            if (reached[place]) return link(", which already has a parent");
            reached[place] = true;
        }
    }
    return {};
}

}  // namespace haarvest::detail
