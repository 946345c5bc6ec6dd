#pragma once

#include <cstddef>
#include <haarvest/cascade/detail/thresholds.hpp>
#include <haarvest/cascade/options.hpp>
#include <haarvest/cascade/positive_source.hpp>
#include <haarvest/cascade/report.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/learning/any_updater.hpp>
#include <haarvest/learning/booster.hpp>
#include <haarvest/model/cascade.hpp>
#include <optional>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

namespace haarvest {
namespace detail {

/// A stage that has not joined a cascade.
template <class F>
struct Draft {
    Stage<F> stage;
    StageReport report;
};

[[nodiscard]] inline BoostOptions boostOptionsOf(const StageOptions& stage, Threads threads) {
    return {.maxSplits = stage.maxSplits,
            .maxDepth = stage.maxDepth,
            .shrinkage = stage.shrinkage,
            .trimming = stage.trimming,
            .minLeafWeight = stage.minLeafWeight,
            .start = stage.start,
            .rules = stage.rules,
            .search = stage.search,
            .threads = threads};
}

/// What the stages that are tried at one place of a cascade have in common.
template <class Pool, class Sample>
struct StageFitter {
    using F = FeatureOf<Pool>;

    const Pool& pool;
    std::vector<const Sample*> negatives;
    const AnyUpdater& updater;
    bool symmetric;
    Workers& workers;
    const Cascade<F>* above =
        nullptr;  ///< if the stage starts from the score that this carries to its parent

    /// Boosts until the targets are met, the trees run out or `goOn` says no, and then settles the threshold.
    [[nodiscard]] Draft<F> fit(const Drawn<Sample>& positives, const StageOptions& options,
                               StageReport report, FunctionRef<bool(const StageReport&)> goOn) const {
        report.positives = positives.fitted.size();
        report.heldOut = positives.heldOut.size();
        report.negatives = negatives.size();
        std::vector<const Sample*> samples = positives.fitted;
        samples.insert(samples.end(), negatives.begin(), negatives.end());
        std::vector<int> labels(report.positives, 1);
        labels.resize(samples.size(), 0);
        BoostOptions boosting = detail::boostOptionsOf(options, workers);
        boosting.scores = carriedBy(samples, report.parent);
        std::vector<double> heldOutScores = carriedBy(positives.heldOut, report.parent);
        const double shift =
            detail::balancingShift(boosting.scores, report.positives, updater.logOddsPerScore);
        for (auto* some : {&boosting.scores, &heldOutScores})
            std::ranges::for_each(*some, [&](double& score) { score += shift; });
        Booster<Pool, Sample> booster(pool, std::move(samples), labels, updater, boosting);
        std::vector<HeldOut> heldOut;
        heldOut.reserve(report.heldOut);
        for (const Sample* sample : positives.heldOut) heldOut.push_back({detail::unfolded(*sample)});
        const auto scores = [&] {
            return StageScores{booster.scores().first(report.positives), heldOutScores,
                               booster.scores().subspan(report.positives)};
        };

        Stage<F> stage;
        while (std::optional<Tree<F>> tree = booster.step(symmetric && report.trees % 2 == 1)) {
            detail::forEachSample(workers, heldOut.size(), [&](std::size_t index) {
                heldOutScores[index] += tree->value(heldOut[index].sample);
            });
            report.nodes += stage.trees.emplace_back(std::move(*tree)).nodes.size();
            ++report.trees;
            stage.threshold = scores().keeping(options.minHitRate);
            scores().rate(stage.threshold, report);
            const bool met = report.falseAlarm <= options.maxFalseAlarm &&
                             std::cmp_greater_equal(report.trees, options.minTrees);
            if (!goOn(report) || met || std::cmp_equal(report.trees, options.maxTrees)) break;
        }
        stage.threshold = scores().settled(stage.threshold, options);
        scores().rate(stage.threshold, report);
        stage.threshold = detail::floatNotAbove(stage.threshold - shift);
        return {std::move(stage), report};
    }

private:
    [[nodiscard]] std::vector<double> carriedBy(std::span<const Sample* const> samples, int parent) const {
        std::vector<double> scores(samples.size());
        detail::forEachSample(workers, above != nullptr ? samples.size() : 0, [&](std::size_t index) {
            scores[index] = above->carried(parent, detail::unfolded(*samples[index]));
        });
        return scores;
    }

    struct HeldOut {
        decltype(detail::unfolded(std::declval<const Sample&>())) sample;
    };
};

}  // namespace detail

/// Boosts one stage on all these samples. After each tree the threshold is set to keep `minHitRate` of the
/// positives, and the stage is done when at most `maxFalseAlarm` of the negatives pass. It has no trees if no
/// feature splits the samples. Throws as `trainBoosted` does.
template <FeaturePool Pool, std::ranges::forward_range Positives, std::ranges::forward_range Negatives,
          BoostUpdater Updater>
    requires Feature<FeatureOf<Pool>, detail::SampleOf<Positives>> &&
             std::same_as<detail::SampleOf<Positives>, detail::SampleOf<Negatives>>
[[nodiscard]] Stage<FeatureOf<Pool>> trainStage(const Pool& pool, const Positives& positives,
                                                const Negatives& negatives, const Updater& updater,
                                                const StageOptions& options = {}, Threads threads = {}) {
    using Sample = detail::SampleOf<Positives>;
    detail::validate(options);
    const detail::SampleList<Sample> fitted(positives);
    const detail::SampleList<Sample> rejected(negatives);
    const AnyUpdater& anyUpdater = updater;
    detail::Workers workers(threads);
    const detail::StageFitter<Pool, Sample> fitter{pool, rejected.pointers, anyUpdater, false, workers};
    return fitter.fit({fitted.pointers}, options, {}, [](const StageReport&) { return true; }).stage;
}

}  // namespace haarvest
