#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/cascade/options.hpp>
#include <haarvest/cascade/report.hpp>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/model/cascade.hpp>
#include <limits>
#include <span>
#include <vector>

namespace haarvest::detail {

/// The highest threshold at which `minHitRate` of the scores pass.
[[nodiscard]] inline float thresholdFor(std::span<const double> scores, double minHitRate) {
    if (scores.empty()) return std::numeric_limits<float>::infinity();
    // Single precision, as in OpenCV: 0.995 of 1000 allows 4 misses, not 5.
    const auto misses =
        static_cast<std::size_t>((1.0F - static_cast<float>(minHitRate)) * static_cast<float>(scores.size()));
    std::vector<double> sorted(scores.begin(), scores.end());
    const auto weakest = sorted.begin() + static_cast<std::ptrdiff_t>((std::min)(misses, sorted.size() - 1));
    std::ranges::nth_element(sorted, weakest);
    const auto threshold = static_cast<float>(*weakest);
    if (detail::passMarkOf(threshold) <= *weakest) return threshold;
    return std::nextafter(threshold, -std::numeric_limits<float>::infinity());
}

/// A threshold just above the best score that must fail if no more than `share` of them are to pass.
[[nodiscard]] inline float lowestThresholdFor(std::span<const double> scores, double share) {
    const float failing = detail::thresholdFor(scores, share);
    return failing + 1e-4F * (1 + std::abs(failing));
}

/// 1 for no scores.
[[nodiscard]] inline double passingShare(std::span<const double> scores, float threshold) {
    if (scores.empty()) return 1;
    const double mark = detail::passMarkOf(threshold);
    const auto passing = std::ranges::count_if(scores, [&](double score) { return score >= mark; });
    return static_cast<double>(passing) / static_cast<double>(scores.size());
}

[[nodiscard]] inline float floatNotAbove(double value) {
    const auto nearest = static_cast<float>(value);
    return nearest <= value ? nearest : std::nextafter(nearest, std::numeric_limits<float>::lowest());
}

/// What to add to carried scores, the positives' first, so that both classes start with the same exponential
/// loss. It is in 64ths, which add exactly.
[[nodiscard]] inline double balancingShift(std::span<const double> scores, std::size_t positives,
                                           double logOddsPerScore) {
    const auto logLoss = [&](std::span<const double> some, double sign) {
        double sum = 0;
        for (const double score : some)
            sum += std::exp(std::clamp(sign * score * logOddsPerScore / 2, -300.0, 300.0));
        return some.empty() ? 0 : std::log(sum / static_cast<double>(some.size()));
    };
    return std::round(64 * (logLoss(scores.first(positives), -1) - logLoss(scores.subspan(positives), 1)) /
                      logOddsPerScore) /
           64;
}

/// What a stage in training gives its samples.
struct StageScores {
    std::span<const double> fitted;
    std::span<const double> heldOut;
    std::span<const double> negatives;

    /// The highest threshold that keeps this share of both kinds of positives.
    [[nodiscard]] float keeping(double share) const {
        return (std::min)(detail::thresholdFor(fitted, share), detail::thresholdFor(heldOut, share));
    }

    /// The threshold of the finished stage: lower if it has strength to spare, higher if it passes too much.
    [[nodiscard]] float settled(float threshold, const StageOptions& options) const {
        const double passing = detail::passingShare(negatives, threshold);
        if (passing > options.worstFalseAlarm) {
            return std::clamp(detail::lowestThresholdFor(negatives, options.worstFalseAlarm), threshold,
                              (std::max)(threshold, keeping(options.worstHitRate)));
        }
        if (passing >= options.minFalseAlarm) return threshold;
        const float spread = (std::max)(detail::thresholdFor(fitted, 0.5) - threshold, 0.0F);
        const float floor = threshold - detail::rounded(static_cast<float>(options.maxEasing) * spread);
        return std::clamp(detail::lowestThresholdFor(negatives, options.minFalseAlarm), floor, threshold);
    }

    void rate(float threshold, StageReport& report) const {
        report.hitRate = detail::passingShare(fitted, threshold);
        report.heldOutHitRate = detail::passingShare(heldOut, threshold);
        report.falseAlarm = detail::passingShare(negatives, threshold);
    }
};

}  // namespace haarvest::detail
