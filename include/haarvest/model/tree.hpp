#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/float_bits.hpp>
#include <haarvest/core/error.hpp>
#include <haarvest/model/feature.hpp>
#include <vector>

namespace haarvest {

/// A set of category codes. Code c is bit c % 32 of word c / 32.
struct CategorySet {
    std::array<std::uint32_t, maxCategories / 32> words{};

    [[nodiscard]] constexpr bool contains(std::size_t code) const {
        return code < maxCategories && ((words[code / 32] >> (code % 32)) & 1U) != 0;
    }
    constexpr void insert(std::size_t code) { words.at(code / 32) |= 1U << (code % 32); }
    friend constexpr bool operator==(const CategorySet&, const CategorySet&) = default;
};

/// One split. A child above 0 is a later node of the tree; any other is minus a leaf's index.
template <class F>
struct Node {
    F feature;
    double threshold = 0;  ///< an ordered value goes left when it is less than this
    CategorySet subset{};  ///< a categorical value goes left when it is in this
    int left = 0;
    int right = -1;

    [[nodiscard]] bool goesLeft(double value) const {
        if (detail::categoriesOf(feature) == 0) return value < threshold;
        return value >= 0 && value < maxCategories && subset.contains(static_cast<std::size_t>(value));
    }
    friend bool operator==(const Node&, const Node&) = default;
};

/// A decision tree with node 0 as its root, and one leaf more than it has nodes. A stump has one node.
template <class F>
struct Tree {
    std::vector<Node<F>> nodes;
    std::vector<double> leaves;

    /// Throws `std::invalid_argument` if a feature on the sample's path is NaN, as training does.
    template <class Sample>
        requires Feature<F, Sample>
    [[nodiscard]] std::size_t leafIndex(const Sample& sample) const {
        if (nodes.empty()) return 0;
        int next = 0;
        do {
            const Node<F>& node = nodes[static_cast<std::size_t>(next)];
            const auto value = static_cast<double>(node.feature(sample));
            if (detail::isNaN(value))
                detail::fail<std::invalid_argument>(
                    "a feature is NaN for this sample; there are no missing values");
            next = node.goesLeft(value) ? node.left : node.right;
        } while (next > 0);
        return static_cast<std::size_t>(-next);
    }

    template <class Sample>
        requires Feature<F, Sample>
    [[nodiscard]] double value(const Sample& sample) const {
        return leaves[leafIndex(sample)];
    }

    friend bool operator==(const Tree&, const Tree&) = default;
};

namespace detail {

/// In the trees' order, which is that of training, so that scores agree to the bit.
template <class F, class Sample>
[[nodiscard]] double sumOfTrees(const std::vector<Tree<F>>& trees, const Sample& sample, double sum = 0) {
    for (const Tree<F>& tree : trees) sum += tree.value(sample);
    return sum;
}

}  // namespace detail

}  // namespace haarvest
