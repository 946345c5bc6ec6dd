#pragma once

#include <concepts>
#include <cstddef>
#include <haarvest/learning/any_updater.hpp>
#include <haarvest/learning/detail/booster.hpp>
#include <haarvest/learning/options.hpp>
#include <haarvest/learning/updaters.hpp>
#include <haarvest/model/boosted_model.hpp>
#include <optional>
#include <ranges>
#include <span>
#include <type_traits>
#include <utility>

namespace haarvest {

/// What an observer sees after each round. It is valid only during the call.
template <class F>
struct BoostProgress {
    int round;                       ///< from 1
    const BoostedModel<F>& model;    ///< so far
    std::span<const double> labels;  ///< of the training samples: +1 or -1
    std::span<const double> scores;

    /// The share of the training samples that the model gets wrong.
    [[nodiscard]] double trainingError() const {
        std::size_t wrong = 0;
        for (std::size_t i = 0; i < scores.size(); ++i) wrong += (scores[i] > 0) != (labels[i] > 0) ? 1U : 0U;
        return static_cast<double>(wrong) / static_cast<double>(scores.size());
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
/// is 1 for a positive, and 0 or -1 for a negative. Samples are not copied, and features are called
/// concurrently. The model depends neither on the threads nor on the memory budget. Throws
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
    BoostedModel<F> model{.logOddsPerScore = anyUpdater.logOddsPerScore};
    for (int done = 0; done < options.rounds; ++done) {
        std::optional<Tree<F>> tree = booster.step();
        if (!tree) break;
        model.trees.push_back(std::move(*tree));
        const BoostProgress<F> progress{done + 1, model, booster.labels(), booster.scores()};
        if constexpr (std::is_void_v<decltype(observer(progress))>) {
            observer(progress);
        } else if (!observer(progress)) {
            break;
        }
    }
    if constexpr (requires { observer.finish(model); }) observer.finish(model);
    return model;
}

}  // namespace haarvest
