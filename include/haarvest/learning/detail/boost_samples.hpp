#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/learning/any_updater.hpp>
#include <haarvest/learning/detail/checks.hpp>
#include <haarvest/learning/options.hpp>
#include <span>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// The checked numbers that boosting keeps for each sample. See `BoostState` for their meaning.
struct BoostSamples {
    std::vector<double> labels;
    std::vector<double> priors;
    std::vector<double> scores;
    std::vector<double> weights;
    std::vector<double> targets;
    double baseScore = 0;      ///< what was added to every starting score
    double priorLogOdds = 0;   ///< the classes' log odds in the data, less those in `priors`
    double negligible = 1e-6;  ///< a leaf no larger than this makes no difference

    BoostSamples(std::size_t count, std::vector<double> given, const AnyUpdater& updater,
                 const BoostOptions& options)
        : labels(detail::checkedTargets(std::move(given), count, !updater.regresses)),
          priors(detail::checkedWeights(options.weights, count)),
          scores(detail::checkedScores(options.scores, count)),
          weights(count),
          targets(labels) {
        detail::rescale(priors);
        const bool usuallyBalanced = updater.balancesClasses && options.rules == Rules::haartraining;
        if (updater.regresses) {
            startAtMean();
        } else {
            shareOutPriors(options.start == StartWeights::usual ? usuallyBalanced
                                                                : options.start == StartWeights::balanced);
        }
    }

    [[nodiscard]] BoostState state() { return {labels, priors, scores, weights, targets}; }

    /// Checks what an updater wrote, and scales the weights to sum to 1.
    void normalizeWeights() {
        double total = 0;
        bool valid = true;
        for (std::size_t i = 0; i < weights.size(); ++i) {
            total += weights[i];
            valid &= weights[i] >= 0 && detail::magnitudeBits(targets[i]) <= detail::magnitudeBits(1e101);
        }
        detail::require(valid && detail::isFinite(total),
                        "the updater gave a negative weight, or a weight or target that is NaN or infinite");
        const double scale = total < 1e-300 ? 0 : 1 / total;
        for (double& weight : weights) weight *= scale;
    }

    /// The offset b with which the probabilities 1 / (1 + exp(-logOdds - b)) average to the positives' share
    /// of the data. Then the negatives' probabilities sum to what the positives' lack, and Newton's method
    /// on the logarithm of that ratio takes a few steps even where the classes are far apart.
    [[nodiscard]] double calibrate(std::span<const double> logOdds) const {
        double offset = priorLogOdds;
        std::vector<double> odds(labels.size());
        for (int step = 0; step < 100; ++step) {
            for (std::size_t i = 0; i < odds.size(); ++i) odds[i] = labels[i] * (logOdds[i] + offset);
            detail::exponentiate(odds);
            std::array<Side, 2> classes{};
            for (std::size_t i = 0; i < odds.size(); ++i) {
                const double miss = detail::rounded(priors[i] / (1 + odds[i]));
                classes[labels[i] > 0 ? 1 : 0] += {miss, miss - miss / (1 + odds[i])};
            }
            const double excess = std::log(classes[0].weight / classes[1].weight) - priorLogOdds;
            if (!detail::isWithin(std::abs(excess), 1e-9, 1e9)) break;
            offset -= excess / (std::max)(classes[0].mean() + classes[1].mean(), 0.5);
        }
        return static_cast<float>(offset);
    }

private:
    void shareOutPriors(bool balanced) {
        std::array<double, 2> classes{};
        for (std::size_t i = 0; i < priors.size(); ++i) classes[labels[i] > 0 ? 1 : 0] += priors[i];
        detail::require(classes[0] > 0 && classes[1] > 0, "boosting needs two classes, but there is no ",
                        classes[1] > 0 ? "negative" : "positive", " sample with a weight above 0");
        for (std::size_t i = 0; i < priors.size(); ++i) {
            priors[i] /= balanced ? 2 * classes[labels[i] > 0 ? 1 : 0] : classes[0] + classes[1];
        }
        if (balanced) priorLogOdds = std::log(classes[1]) - std::log(classes[0]);
    }

    void startAtMean() {
        Side all;
        for (std::size_t i = 0; i < priors.size(); ++i) {
            all += {priors[i], detail::rounded(priors[i] * (labels[i] - scores[i]))};
        }
        detail::require(all.weight > 0, "every sample has a weight of 0");
        baseScore = all.mean();
        negligible = 0;
        for (std::size_t i = 0; i < priors.size(); ++i) {
            priors[i] /= all.weight;
            scores[i] += baseScore;
            negligible += detail::rounded(priors[i] * std::abs(labels[i]) * 0x1p-50);
        }
    }
};

}  // namespace haarvest::detail
