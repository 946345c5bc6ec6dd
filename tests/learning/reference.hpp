#pragma once

// Slow, obvious twins of the split search.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <haarvest/learning/detail/any_criterion.hpp>
#include <support/tables.hpp>
#include <vector>

namespace reference {

using haarvest::Side;
using haarvest::detail::AnyCriterion;
using Doubles = std::vector<double>;

template <class GoesLeft>
std::array<Side, 2> sidesOf(const Doubles& values, const Doubles& targets, const Doubles& weights,
                            GoesLeft goesLeft) {
    std::array<Side, 2> sides{};
    for (std::size_t i = 0; i < values.size(); ++i) {
        sides[goesLeft(values[i]) ? 0 : 1] +=
            {weights[i], weights[i] * targets[i], weights[i] * targets[i] * targets[i]};
    }
    return sides;
}

/// Infinite if a side is empty.
inline double errorOf(const std::array<Side, 2>& sides, const AnyCriterion& criterion) {
    if (sides[0].weight == 0 || sides[1].weight == 0) return INFINITY;
    return criterion.error(sides[0]) + criterion.error(sides[1]);
}

inline double leastError(const Doubles& values, const Doubles& targets, const Doubles& weights,
                         const AnyCriterion& criterion) {
    double least = INFINITY;
    for (const double threshold : values) {
        const auto sides = sidesOf(values, targets, weights, [&](double value) { return value < threshold; });
        least = std::min(least, errorOf(sides, criterion));
    }
    return least;
}

/// Over all columns.
inline double leastError(const std::vector<support::Row>& rows, const Doubles& targets,
                         const Doubles& weights, const AnyCriterion& criterion) {
    double least = INFINITY;
    Doubles values(rows.size());
    for (std::size_t column = 0; column < rows[0].size(); ++column) {
        for (std::size_t i = 0; i < rows.size(); ++i) values[i] = rows[i][column];
        least = std::min(least, leastError(values, targets, weights, criterion));
    }
    return least;
}

/// The sums of each leaf of a tree.
template <class Tree, class Sample>
std::vector<Side> leafSums(const Tree& tree, const std::vector<Sample>& samples, const Doubles& targets,
                           const Doubles& weights) {
    std::vector<Side> sums(tree.leaves.size());
    for (std::size_t i = 0; i < samples.size(); ++i) {
        sums.at(tree.leafIndex(samples[i])) +=
            {weights[i], weights[i] * targets[i], weights[i] * targets[i] * targets[i]};
    }
    return sums;
}

inline double errorOf(const std::vector<Side>& leaves, const AnyCriterion& criterion) {
    double error = 0;
    for (const Side& leaf : leaves) error += criterion.error(leaf);
    return error;
}

/// +1 and -1.
inline Doubles signsOf(const std::vector<int>& labels) {
    Doubles signs;
    signs.reserve(labels.size());
    for (const int label : labels) signs.push_back(label == 1 ? 1 : -1);
    return signs;
}

}  // namespace reference
