#pragma once

#include <concepts>
#include <cstddef>
#include <haarvest/learning/criteria.hpp>
#include <haarvest/learning/detail/checks.hpp>
#include <haarvest/learning/detail/stump_problem.hpp>
#include <haarvest/learning/search/cut_finder.hpp>
#include <haarvest/learning/search/radix_sort.hpp>
#include <haarvest/model/tree.hpp>
#include <optional>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

namespace haarvest {

/// One side of a stump, as its criterion sees it.
struct StumpSide {
    double value = 0;
    double error = 0;
    double weight = 0;
};

/// A value goes left when it is less than the threshold.
template <class T>
struct Stump {
    T threshold{};
    StumpSide left{};
    StumpSide right{};
};

/// A code goes left when it is in the subset.
struct SubsetStump {
    CategorySet subset{};
    StumpSide left{};
    StumpSide right{};
};

/// Says that values are unordered codes from 0 to `count - 1`.
struct Categories {
    std::size_t count = maxCategories;
};

/// The threshold with the least error, the lowest of equals, or nothing unless two values differ. It lies
/// midway between its neighbours, or on the upper one if no number is between. Samples of no weight are
/// ignored, and empty `weights` mean 1 each. A classification criterion takes labels as targets: 1 and either
/// 0 or -1. Costs O(n log n), or O(n) for sorted values. Throws `std::invalid_argument` for NaN, a negative
/// weight or mismatched lengths.
template <detail::NumberRange Values, detail::NumberRange Targets, SplitCriterion Criterion,
          detail::NumberRange Weights = std::vector<double>>
[[nodiscard]] std::optional<Stump<std::ranges::range_value_t<const Values>>> findStump(
    const Values& values, const Targets& targets, Criterion criterion, const Weights& weights = {}) {
    using T = std::ranges::range_value_t<const Values>;
    const detail::StumpProblem problem(static_cast<std::size_t>(std::ranges::distance(values)),
                                       detail::toDoubles(targets), detail::toDoubles(weights), criterion);
    std::vector<detail::Observation<T>> sorted;
    sorted.reserve(problem.terms.size());
    for (detail::SampleIndex sample = 0; const T value : values) {
        detail::require(std::integral<T> || !detail::isNaN(static_cast<double>(value)),
                        "the value of sample ", sample, " is NaN");
        if (problem.terms[sample].weight > 0) sorted.push_back({value, sample});
        ++sample;
    }
    detail::radixSortByValue(sorted);
    if (sorted.empty()) return std::nullopt;

    // Moves one sample after another to the left, and tries a cut wherever the value changes.
    const double unsplit = criterion.error(problem.total);
    detail::Cut best;
    Side left;
    Side bestLeft;
    for (std::size_t next = 1; next < sorted.size(); ++next) {
        left += problem.terms[sorted[next - 1].sample];
        if (sorted[next - 1].value == sorted[next].value) continue;
        const double gain = detail::gainOf(criterion, left, problem.total - left, unsplit);
        if (gain > best.gain) {
            best = {gain, next};
            bestLeft = left;
        }
    }
    if (!best) return std::nullopt;
    const auto samples = std::views::transform(&detail::Observation<T>::sample);
    return Stump<T>{detail::thresholdBetween(sorted[best.index - 1].value, sorted[best.index].value),
                    problem.describe<StumpSide>(bestLeft, std::span(sorted).first(best.index) | samples),
                    problem.describe<StumpSide>(problem.total - bestLeft,
                                                std::span(sorted).subspan(best.index) | samples)};
}

/// Likewise, the best subset of categories. Codes that do not occur join the heavier side.
template <detail::NumberRange Codes, detail::NumberRange Targets, SplitCriterion Criterion,
          detail::NumberRange Weights = std::vector<double>>
[[nodiscard]] std::optional<SubsetStump> findStump(const Codes& codes, const Targets& targets,
                                                   Criterion criterion, Categories categories,
                                                   const Weights& weights = {}) {
    detail::require(categories.count >= 1 && categories.count <= maxCategories, "there must be 1 to ",
                    maxCategories, " categories, not ", categories.count);
    const std::vector<double> values = detail::toDoubles(codes);
    const detail::StumpProblem problem(values.size(), detail::toDoubles(targets), detail::toDoubles(weights),
                                       std::move(criterion));
    std::vector<Side> sums(categories.count);
    for (std::size_t i = 0; i < values.size(); ++i) {
        detail::require(detail::isCategory(values[i], sums.size()), "the value of sample ", i, " is ",
                        values[i], ", not a code from 0 to ", sums.size() - 1);
        sums[static_cast<std::size_t>(values[i])] += problem.terms[i];
    }
    const detail::SubsetCut cut = detail::bestSubsetCut(sums, problem.goal());
    if (cut.gain == detail::noGain) return std::nullopt;
    const auto samples = [&](bool left) {
        return std::views::iota(std::size_t{0}, values.size()) | std::views::filter([&, left](std::size_t i) {
                   return cut.subset.contains(static_cast<std::size_t>(values[i])) == left;
               });
    };
    return SubsetStump{cut.subset, problem.describe<StumpSide>(cut.left, samples(true)),
                       problem.describe<StumpSide>(problem.total - cut.left, samples(false))};
}

}  // namespace haarvest
