#pragma once

#include <cmath>
#include <cstdint>
#include <haarvest/model/tree.hpp>
#include <limits>
#include <span>

namespace haarvest::detail {

/// The bound that a float is below exactly when it is below `threshold`.
[[nodiscard]] inline float floatThreshold(double threshold) {
    constexpr float largest = (std::numeric_limits<float>::max)();
    constexpr float unbounded = std::numeric_limits<float>::infinity();
    if (threshold > largest) return unbounded;
    if (threshold < -largest) return std::isinf(threshold) ? -unbounded : -largest;
    const auto nearest = static_cast<float>(threshold);
    return nearest < threshold ? std::nextafter(nearest, unbounded) : nearest;
}

/// Calls `visit(node, index)` for the nodes of a stage, numbered tree after tree, and returns their count.
template <class F, class Visit>
std::uint32_t forEachNode(std::span<const Tree<F>> trees, Visit visit) {
    std::uint32_t index = 0;
    for (const Tree<F>& tree : trees) {
        for (const Node<F>& node : tree.nodes) visit(node, index++);
    }
    return index;
}

}  // namespace haarvest::detail
