#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/core/detail/float_bits.hpp>
#include <haarvest/core/error.hpp>
#include <ranges>
#include <span>
#include <type_traits>
#include <vector>

namespace haarvest::detail {

template <class R>
concept NumberRange =
    std::ranges::forward_range<const R> && std::is_arithmetic_v<std::ranges::range_value_t<const R>>;

template <NumberRange R>
[[nodiscard]] std::vector<double> toDoubles(const R& numbers) {
    std::vector<double> doubles;
    doubles.reserve(static_cast<std::size_t>(std::ranges::distance(numbers)));
    for (const std::ranges::range_value_t<const R> number : numbers) {
        doubles.push_back(static_cast<double>(number));
    }
    return doubles;
}

inline void checkLength(std::size_t length, const char* what, std::size_t samples) {
    detail::require(length == samples, "there are ", length, " ", what, " for ", samples, " samples");
}

/// Checks targets. Class labels, 1 and either 0 or -1, become +1 and -1.
[[nodiscard]] inline std::vector<double> checkedTargets(std::vector<double> targets, std::size_t samples,
                                                        bool areLabels) {
    detail::checkLength(targets.size(), areLabels ? "labels" : "targets", samples);
    double negative = 1;
    for (std::size_t i = 0; i < samples; ++i) {
        double& target = targets[i];
        detail::require(!detail::isNaN(target), "the ", areLabels ? "label" : "target", " of sample ", i,
                        " is NaN");
        detail::require(detail::isWithin(target, -1e100, 1e100), "the target of sample ", i, " is ", target,
                        ", beyond the limit of 1e100");
        if (!areLabels || target == 1) continue;
        if (negative == 1 && (target == 0 || target == -1)) negative = target;
        detail::require(target == negative, "the label of sample ", i, " is ", target,
                        ": there must be two classes, labelled 1 and 0, or 1 and -1");
        target = -1;
    }
    return targets;
}

/// Checks weights. None stands for a weight of 1 each.
[[nodiscard]] inline std::vector<double> checkedWeights(std::vector<double> weights, std::size_t samples) {
    if (weights.empty()) weights.assign(samples, 1.0);
    detail::checkLength(weights.size(), "weights", samples);
    for (std::size_t i = 0; i < samples; ++i) {
        detail::require(!detail::isNaN(weights[i]), "the weight of sample ", i, " is NaN");
        detail::require(weights[i] >= 0, "the weight of sample ", i, " is negative: ", weights[i]);
        detail::require(detail::isFinite(weights[i]), "the weight of sample ", i, " is infinite");
    }
    return weights;
}

/// Checks starting scores. None stands for 0 each.
[[nodiscard]] inline std::vector<double> checkedScores(std::vector<double> scores, std::size_t samples) {
    if (scores.empty()) scores.resize(samples);
    detail::checkLength(scores.size(), "starting scores", samples);
    for (std::size_t i = 0; i < samples; ++i) {
        detail::require(detail::isWithin(scores[i], -1e100, 1e100), "the starting score of sample ", i,
                        " is ", scores[i], ", not a number up to 1e100 in size");
    }
    return scores;
}

[[nodiscard]] inline double checkedShare(double share, const char* name) {
    detail::require(detail::isWithin(share, 0, 1) && share > 0, name, " must be above 0 and at most 1, not ",
                    share);
    return share;
}

/// Brings weights that could overflow or vanish in products near 1, exactly. Returns the power of two
/// removed. Others are left alone, as a criterion may depend on their scale.
inline int rescale(std::span<double> weights) {
    int exponent = 0;
    if (!weights.empty()) std::frexp(*std::ranges::max_element(weights), &exponent);
    if (std::abs(exponent) < 40) return 0;
    for (double& weight : weights) weight = std::ldexp(weight, -exponent);
    return exponent;
}

[[nodiscard]] inline bool isCategory(double value, std::size_t categories) {
    return detail::isWithin(value, 0, static_cast<double>(categories) - 1) &&
           value == static_cast<int>(value);
}

}  // namespace haarvest::detail
