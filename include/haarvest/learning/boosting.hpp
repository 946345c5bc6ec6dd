#pragma once

#include <concepts>
#include <cstddef>
#include <haarvest/learning/any_updater.hpp>
#include <haarvest/learning/booster.hpp>
#include <haarvest/learning/options.hpp>
#include <haarvest/learning/updaters.hpp>
#include <haarvest/model/boosted_model.hpp>
#include <optional>
#include <ranges>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace haarvest {

namespace detail {

[[nodiscard]] inline double errorOf(double score, double label, bool regresses) {
    if (regresses) return (score - label) * (score - label);
    return (score > 0) != (label > 0) ? 1 : 0;
}

}  // namespace detail

/// What an observer sees after each round. It is valid only during the call.
template <class F>
struct BoostProgress {
    int round;                       ///< from 1
    const BoostedModel<F>& model;    ///< so far
    std::span<const double> labels;  ///< of the training samples: +1 or -1, or the targets of a regression
    std::span<const double> scores;
    bool regresses = false;

    /// The share of the training samples that the model gets wrong, or a regression's mean squared error.
    [[nodiscard]] double trainingError() const {
        double sum = 0;
        for (std::size_t i = 0; i < scores.size(); ++i)
            sum += detail::errorOf(scores[i], labels[i], regresses);
        return sum / static_cast<double>(scores.size());
    }
};

/// Is called after each round, on the caller's thread. It returns nothing, or `false` to stop training. If it
/// has a member `finish(model)`, that is called at the end and may change the model.
template <class O, class F>
concept BoostObserver = std::invocable<O&, const BoostProgress<F>&>;

namespace detail {

struct IgnoreRounds {
    template <class F>
    void operator()(const BoostProgress<F>& /*progress*/) const {}
};

}  // namespace detail

/// Trains up to `options.rounds` trees; fewer if the observer stops it or no further tree would help. A label
/// is 1 for a positive, and 0 or -1 for a negative; for `LeastSquaresBoost` it is any number. Samples
/// are not copied, and features are called concurrently.
/// The model depends neither on the threads nor on the memory budget. Throws
/// `std::invalid_argument` for bad options, NaN, negative weights, one class only, an empty pool and
/// mismatched lengths.
template <FeaturePool Pool, std::ranges::forward_range Samples, detail::NumberRange Labels,
          BoostUpdater Updater, BoostObserver<FeatureOf<Pool>> Observer = detail::IgnoreRounds>
    requires Feature<FeatureOf<Pool>, detail::SampleOf<Samples>>
[[nodiscard]] BoostedModel<FeatureOf<Pool>> trainBoosted(const Pool& pool, const Samples& samples,
                                                         const Labels& labels, const Updater& updater,
                                                         const BoostOptions& options = {},
                                                         Observer&& observer = {}) {
    using F = FeatureOf<Pool>;
    using Sample = detail::SampleOf<Samples>;
    detail::require(options.rounds >= 1, "rounds must be at least 1, not ", options.rounds);
    const AnyUpdater& anyUpdater = updater;
    const detail::SampleList<Sample> list(samples);
    detail::Booster<Pool, Sample> booster(pool, list.pointers, labels, anyUpdater, options);
    const detail::BoostSamples& state = booster.samples();
    BoostedModel<F> model{{}, anyUpdater.logOddsPerScore, state.priorLogOdds, state.baseScore};
    for (int done = 0; done < options.rounds; ++done) {
        std::optional<Tree<F>> tree = booster.step();
        if (!tree) break;
        model.trees.push_back(std::move(*tree));
        auto& gains = model.splitGains.emplace_back();
        for (const std::size_t index : booster.chosen())
            gains.emplace_back(index, booster.latest().gainAt(gains.size()));
        const BoostProgress<F> progress{done + 1, model, state.labels, state.scores, anyUpdater.regresses};
        if constexpr (std::is_void_v<decltype(observer(progress))>) {
            observer(progress);
        } else if (!observer(progress)) {
            break;
        }
    }
    constexpr bool revised = requires { observer.finish(model); };
    if constexpr (revised) observer.finish(model);
    model.splitGains.resize(model.trees.size());
    if (anyUpdater.regresses) return model;
    std::vector<double> logOdds = state.scores;
    for (std::size_t i = 0; i < logOdds.size(); ++i) {
        if (!options.scores.empty()) logOdds[i] -= options.scores[i];
        if constexpr (revised) logOdds[i] = model.score(detail::unfolded(*list.pointers[i]));
        logOdds[i] *= model.logOddsPerScore;
    }
    model.logOddsOffset = state.calibrate(logOdds);
    return model;
}

}  // namespace haarvest
