#pragma once

#include <cmath>
#include <cstddef>
#include <haarvest/learning/criteria.hpp>
#include <haarvest/learning/detail/checks.hpp>
#include <haarvest/learning/detail/terms.hpp>
#include <haarvest/learning/search/cut_finder.hpp>
#include <haarvest/learning/search/radix_sort.hpp>
#include <haarvest/model/tree.hpp>
#include <limits>
#include <optional>
#include <ranges>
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

namespace detail {

/// The checked targets and weights of one call of `findStump`.
class StumpProblem {
public:
    StumpProblem(std::size_t samples, std::vector<double> targets, std::vector<double> weights,
                 AnyCriterion criterion)
        : criterion_(std::move(criterion)) {
        detail::require(samples <= (std::numeric_limits<SampleIndex>::max)(), "there are too many samples");
        weights = detail::checkedWeights(std::move(weights), samples);
        exponent_ = detail::rescale(weights);
        targets = detail::checkedTargets(std::move(targets), samples, criterion_.takesLabels());
        total_ = detail::makeTerms(weights, targets, 0, terms_);
    }

    [[nodiscard]] SplitGoal goal() const {
        return {.criterion = &criterion_, .terms = terms_, .total = total_};
    }

    [[nodiscard]] StumpSide describe(const Side& scaled) const {
        const Side side{std::ldexp(scaled.weight, exponent_), std::ldexp(scaled.sum, exponent_),
                        std::ldexp(scaled.squares, exponent_)};
        return {criterion_.value(side), criterion_.error(side), side.weight};
    }

private:
    AnyCriterion criterion_;
    std::vector<Side> terms_;
    Side total_;
    int exponent_ = 0;
};

}  // namespace detail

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
                                       detail::toDoubles(targets), detail::toDoubles(weights),
                                       std::move(criterion));
    const detail::SplitGoal goal = problem.goal();
    std::vector<detail::Observation<T>> observations;
    observations.reserve(goal.terms.size());
    detail::SampleIndex sample = 0;
    for (const T value : values) {
        detail::require(!std::isnan(value), "the value of sample ", sample, " is NaN");
        if (goal.terms[sample].weight > 0) observations.push_back({value, sample});
        ++sample;
    }
    detail::radixSortByValue(observations);
    const detail::OrderedCut<T> cut = detail::bestOrderedCut(observations, goal);
    if (cut.gain == detail::noGain) return std::nullopt;
    return Stump<T>{detail::thresholdBetween(cut.below, cut.above), problem.describe(cut.left),
                    problem.describe(goal.total - cut.left)};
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
    const detail::SplitGoal goal = problem.goal();
    std::vector<Side> sums(categories.count);
    for (std::size_t i = 0; i < values.size(); ++i) {
        detail::require(detail::isCategory(values[i], sums.size()), "the value of sample ", i, " is ",
                        values[i], ", not a code from 0 to ", sums.size() - 1);
        sums[static_cast<std::size_t>(values[i])] += goal.terms[i];
    }
    const detail::SubsetCut cut = detail::bestSubsetCut(sums, goal);
    if (cut.gain == detail::noGain) return std::nullopt;
    return SubsetStump{cut.subset, problem.describe(cut.left), problem.describe(goal.total - cut.left)};
}

}  // namespace haarvest
