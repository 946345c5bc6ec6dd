#pragma once

// The four boosters of Friedman, Hastie and Tibshirani, "Additive logistic regression" (2000). In the
// formulas y is the label, F the score so far, u0 the starting weight, and logit(p) = ln(p / (1 - p)) with p
// kept within 1e-5 of neither 0 nor 1.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <haarvest/learning/criteria.hpp>
#include <haarvest/learning/detail/exponential.hpp>
#include <limits>
#include <span>

namespace haarvest {

/// The training samples between two rounds, with one entry for each in every span.
struct BoostState {
    std::span<const double> labels;  ///< +1 or -1, or in regression the given targets
    std::span<const double> priors;  ///< the starting weights
    std::span<const double> scores;  ///< the starting scores plus the trees so far
    std::span<double> weights;       ///< for the next tree; only their ratios matter
    std::span<double> targets;       ///< for the next tree; the labels until an updater changes them
};

/// A variant of boosting. Before each tree, `reweigh` sets the weights, and the targets if it wishes. The
/// tree is grown by the member `criterion`, and `leaf` turns the sums of each leaf into its value. Optional:
/// - `stepSize(state, outputs)`: a factor for all leaves, given the tree's value for each sample; else 1.
/// - `logOddsPerScore`: what turns a score into the log odds of the positive class; else 1.
/// - `balancesClasses`: whether `StartWeights::usual` is balanced; else it is.
/// - `regresses`: whether the labels are any numbers, which the score is to approach; else they are classes.
template <class U>
concept BoostUpdater =
    std::copyable<U> && requires(const U& updater, const BoostState& state, const Side& side) {
        requires SplitCriterion<std::remove_cv_t<decltype(updater.criterion)>>;
        updater.reweigh(state);
        { updater.leaf(side) } -> std::convertible_to<double>;
    };

namespace detail {

[[nodiscard]] inline double logit(double share) {
    const double clamped = std::clamp(share, 1e-5, 1 - 1e-5);
    return std::log(clamped / (1 - clamped));
}

/// u = u0 exp(-rate y F), scaled by the worst margin so that it neither overflows nor vanishes.
inline void weighExponentially(const BoostState& state, double rate) {
    double worst = (std::numeric_limits<double>::max)();
    for (std::size_t i = 0; i < state.labels.size(); ++i) {
        if (state.priors[i] > 0) worst = (std::min)(worst, state.labels[i] * state.scores[i]);
    }
    for (std::size_t i = 0; i < state.labels.size(); ++i) {
        state.weights[i] = rate * (worst - state.labels[i] * state.scores[i]);
    }
    detail::exponentiate(state.weights);
    for (std::size_t i = 0; i < state.labels.size(); ++i) state.weights[i] *= state.priors[i];
}

}  // namespace detail

/// Discrete AdaBoost: u = u0 exp(-y F / 2). A leaf votes +c or -c for its heavier class, where c = -logit(e)
/// and e is the share of the weight that the tree gets wrong.
template <SplitCriterion Criterion = Misclassification>
struct DiscreteBoost {
    Criterion criterion{};
    bool tiesArePositive = true;

    static constexpr double logOddsPerScore = 1;

    static void reweigh(const BoostState& state) { detail::weighExponentially(state, 0.5); }

    [[nodiscard]] double leaf(const Side& side) const {
        return side.sum > 0 || (side.sum == 0 && tiesArePositive) ? 1 : -1;
    }

    [[nodiscard]] static double stepSize(const BoostState& state, std::span<const double> outputs) {
        Side agreement;
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            agreement += {state.weights[i], state.weights[i] * state.labels[i] * outputs[i]};
        }
        return detail::logit(agreement.positiveShare());
    }
};

template <class Criterion>
DiscreteBoost(Criterion) -> DiscreteBoost<Criterion>;

/// Real AdaBoost: u = u0 exp(-y F). A leaf is logit(p) / 2, where p is its positives' share of the weight.
template <SplitCriterion Criterion = Gini>
struct RealBoost {
    Criterion criterion{};

    static constexpr double logOddsPerScore = 2;

    static void reweigh(const BoostState& state) { detail::weighExponentially(state, 1); }
    [[nodiscard]] static double leaf(const Side& side) { return detail::logit(side.positiveShare()) / 2; }
};

template <class Criterion>
RealBoost(Criterion) -> RealBoost<Criterion>;

/// LogitBoost: with q = 1 / (1 + exp(-F)), u = u0 q (1 - q), and the target is 1 / q for a positive and
/// -1 / (1 - q) for a negative. A leaf is the weighted mean of its targets.
struct LogitBoost {
    double minWeight = 1e-4;  ///< the floor of q (1 - q)
    double maxTarget = 100;   ///< the ceiling of a target's size

    static constexpr SquaredError criterion{};
    static constexpr double logOddsPerScore = 1;
    static constexpr bool balancesClasses = false;

    void reweigh(const BoostState& state) const {
        // The weight ignores the label, or rounding would let trimming drop one class of a leaf.
        for (std::size_t i = 0; i < state.labels.size(); ++i) state.weights[i] = -std::abs(state.scores[i]);
        detail::exponentiate(state.weights);
        for (std::size_t i = 0; i < state.labels.size(); ++i) {
            const double odds = state.weights[i];
            const double inverse = 1 + (state.labels[i] * state.scores[i] > 0 ? odds : 1 / odds);
            state.weights[i] = state.priors[i] * (std::max)(odds / ((1 + odds) * (1 + odds)), minWeight);
            state.targets[i] = state.labels[i] * (std::min)(inverse, maxTarget);
        }
    }
    [[nodiscard]] static double leaf(const Side& side) { return side.mean(); }
};

/// Gentle AdaBoost: u = u0 exp(-y F). A leaf is the weighted mean of its labels.
struct GentleBoost {
    static constexpr SquaredError criterion{};
    static constexpr double logOddsPerScore = 2;

    static void reweigh(const BoostState& state) { detail::weighExponentially(state, 1); }
    [[nodiscard]] static double leaf(const Side& side) { return side.mean(); }
};

/// Regression by least squares (Friedman, "Greedy function approximation", 2001): u = u0, and the target is
/// the residual y - F. A leaf is the weighted mean of its residuals.
struct LeastSquaresBoost {
    static constexpr SquaredError criterion{};
    static constexpr bool regresses = true;

    static void reweigh(const BoostState& state) {
        for (std::size_t i = 0; i < state.labels.size(); ++i) {
            state.weights[i] = state.priors[i];
            state.targets[i] = state.labels[i] - state.scores[i];
        }
    }
    [[nodiscard]] static double leaf(const Side& side) { return side.mean(); }
};

}  // namespace haarvest
