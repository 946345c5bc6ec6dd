#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <haarvest/learning/detail/any_criterion.hpp>
#include <haarvest/learning/options.hpp>
#include <haarvest/model/tree.hpp>
#include <numeric>
#include <span>
#include <vector>

namespace haarvest::detail {

using SampleIndex = std::uint32_t;

/// What a split of some samples is judged by.
struct SplitGoal {
    const AnyCriterion* criterion = nullptr;
    std::span<const Side> terms{};  ///< of all samples, by index
    Side total{};                   ///< of the samples to be split
    double minWeight = 0;
    Rules rules = Rules::haartraining;

    [[nodiscard]] Cut bestCut(std::span<const Side> lefts) const {
        return criterion->bestCut(lefts, total, minWeight);
    }
};

template <class T>
struct Observation {
    T value;
    SampleIndex sample;
};

template <class T>
struct OrderedCut {
    double gain = noGain;
    Side left{};
    T below{};  ///< the greatest value on the left
    T above{};  ///< the least on the right
};

struct SubsetCut {
    double gain = noGain;
    Side left{};
    CategorySet subset{};
};

/// The midpoint, or `above` when no number lies between the two: below < result <= above.
template <class T>
[[nodiscard]] constexpr T thresholdBetween(T below, T above) {
    if constexpr (std::same_as<T, bool>) {
        return above;
    } else {
        const T middle = std::midpoint(above, below);
        return below < middle ? middle : above;
    }
}

template <class T>
void sortByValue(std::vector<Observation<T>>& observations) {
    const auto less = [](const Observation<T>& a, const Observation<T>& b) { return a.value < b.value; };
    if (!std::is_sorted(observations.begin(), observations.end(), less)) {
        std::sort(observations.begin(), observations.end(), less);
    }
}

/// The lowest best cut between sorted observations. `left` holds the samples that are below them all.
template <class T>
[[nodiscard]] OrderedCut<T> bestOrderedCut(const std::vector<Observation<T>>& sorted, const SplitGoal& goal,
                                           Side left = {}) {
    const auto apart = [&](T a, T b) {
        if (goal.rules == Rules::haartraining) return a < b;
        return static_cast<float>(a) + 0x1p-22F < static_cast<float>(b);
    };
    constexpr std::size_t run = 64;
    std::array<Side, run> lefts;
    std::array<std::size_t, run> positions{};
    OrderedCut<T> best;
    for (std::size_t next = 1; next < sorted.size();) {
        std::size_t count = 0;
        for (; next < sorted.size() && count < run; ++next) {
            left += goal.terms[sorted[next - 1].sample];
            lefts[count] = left;
            positions[count] = next;
            count += apart(sorted[next - 1].value, sorted[next].value) ? 1U : 0U;
        }
        const Cut cut = goal.bestCut({lefts.data(), count});
        if (cut.gain <= best.gain) continue;
        const std::size_t position = positions[cut.index];
        best = {cut.gain, lefts[cut.index], sorted[position - 1].value, sorted[position].value};
    }
    return best;
}

/// The best subset, given each category's sums. It is a prefix of the categories in order of mean target, for
/// any concave criterion (Breiman et al., 1984). Categories that have no weight join the heavier side.
[[nodiscard]] inline SubsetCut bestSubsetCut(std::span<const Side> categories, const SplitGoal& goal) {
    std::vector<Observation<double>> means;
    means.reserve(categories.size());
    for (SampleIndex code = 0; code < categories.size(); ++code) {
        if (categories[code].weight > 0) means.push_back({categories[code].mean(), code});
    }
    std::array<Side, maxCategories> lefts;
    Side left;
    // Equal means are ordered by code, so that the result does not depend on the sorting algorithm.
    std::sort(means.begin(), means.end(), [](const auto& a, const auto& b) {
        return a.value != b.value ? a.value < b.value : a.sample < b.sample;
    });
    for (std::size_t i = 0; i < means.size(); ++i) lefts[i] = left += categories[means[i].sample];
    const Cut cut = goal.bestCut({lefts.data(), means.size()});
    if (!cut) return {};

    SubsetCut best{cut.gain, lefts[cut.index]};
    for (std::size_t i = 0; i <= cut.index; ++i) best.subset.insert(means[i].sample);
    const bool unseenGoLeft = goal.rules == Rules::traincascade ? means[cut.index].value > 0
                                                                : 2 * best.left.weight > goal.total.weight;
    for (std::size_t code = 0; unseenGoLeft && code < categories.size(); ++code) {
        if (categories[code].weight <= 0) best.subset.insert(code);
    }
    return best;
}

}  // namespace haarvest::detail
