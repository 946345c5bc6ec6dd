#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <haarvest/cascade/cascade_trainer.hpp>
#include <haarvest/cascade/options.hpp>
#include <haarvest/cascade/report.hpp>
#include <haarvest/cascade/sample_source.hpp>
#include <haarvest/learning/any_updater.hpp>
#include <haarvest/learning/updaters.hpp>
#include <haarvest/model/cascade.hpp>
#include <ranges>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace haarvest {

template <class F>
struct TrainedCascade {
    Cascade<F> cascade;
    CascadeReport report;
};

/// Is called on the caller's thread. It returns nothing, or `false` to stop training, which drops the level
/// in progress.
template <class O, class F>
concept CascadeObserver = std::invocable<O&, const CascadeProgress<F>&>;

namespace detail {

struct IgnoreProgress {
    template <class F>
    void operator()(const CascadeProgress<F>& /*progress*/) const {}
};

template <class P, class F>
concept PositivesFor = std::ranges::forward_range<const std::remove_reference_t<P>> ||
                       PositiveSource<std::remove_reference_t<P>, F>;

template <class P>
struct PositiveTrait {
    using Type = typename P::Sample;
};

template <std::ranges::forward_range P>
struct PositiveTrait<P> {
    using Type = SampleOf<P>;
};

template <class P>
using PositiveOf = typename PositiveTrait<std::remove_cvref_t<P>>::Type;

/// Numbers the stages level by level, as an unbroken run does, however late some branch was taken up again.
template <class F>
[[nodiscard]] TrainedCascade<F> inLevelOrder(const Cascade<F>& cascade, CascadeReport report) {
    std::vector<int> numbers(cascade.stages().size());
    const auto renumbered = [&](int stage) {
        return stage == noStage ? noStage : numbers[static_cast<std::size_t>(stage)];
    };
    Cascade<F> ordered;
    ordered.carriesScore = cascade.carriesScore;
    std::vector<int> queue = cascade.children(noStage);
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const int stage = queue[next];
        numbers[static_cast<std::size_t>(stage)] =
            ordered.add(cascade[stage], renumbered(cascade.parent(stage)));
        for (const int child : cascade.children(stage)) queue.push_back(child);
    }
    for (StageReport& stage : report.stages) {
        stage.stage = renumbered(stage.stage);
        stage.parent = renumbered(stage.parent);
    }
    for (BranchReport& branch : report.branches) branch.leaf = renumbered(branch.leaf);
    return {std::move(ordered), std::move(report)};
}

}  // namespace detail

/// As `trainCascade`, but keeps the stages of `cascade` and goes on from its leaves: from the deepest, and
/// from any other that has no reason to end under these options. Given what an observer saw or a run
/// returned, and the same arguments, it gives the very model of an unbroken run. That holds with more
/// `stages` too, unless a branch that had ended now wants a split which another has used.
template <FeaturePool Pool, detail::PositivesFor<FeatureOf<Pool>> Positives,
          SampleSource<FeatureOf<Pool>, detail::PositiveOf<Positives>> Source, BoostUpdater Updater,
          CascadeObserver<FeatureOf<Pool>> Observer = detail::IgnoreProgress>
    requires Feature<FeatureOf<Pool>, detail::PositiveOf<Positives>>
[[nodiscard]] TrainedCascade<FeatureOf<Pool>> continueCascade(Cascade<FeatureOf<Pool>> cascade,
                                                              const Pool& pool, Positives&& positives,
                                                              Source&& negatives, const Updater& updater,
                                                              const CascadeOptions& options = {},
                                                              Observer&& observer = {}) {
    using Sample = detail::PositiveOf<Positives>;
    detail::validate(options);
    detail::require(std::size(pool) > 0, "the feature pool is empty");
    detail::require(MirrorablePool<Pool> || !options.symmetric,
                    "symmetric training needs a pool with a member mirrored(feature)");
    const std::string fault = detail::faultOf(cascade);
    detail::require(fault.empty(), "the cascade cannot be continued: ", fault);

    if (cascade.empty()) cascade.carriesScore = options.carriesScore;
    detail::require(cascade.carriesScore == options.carriesScore,
                    "the cascade and the options differ in whether scores are carried");

    detail::Workers workers(options.threads);
    const auto mine = [&](int leaf, std::size_t wanted) {
        return negatives.mine(std::as_const(cascade), leaf, wanted, Threads(workers));
    };
    const auto notify = [&](const CascadeProgress<FeatureOf<Pool>>& progress) -> bool {
        if constexpr (std::is_void_v<decltype(observer(progress))>) {
            observer(progress);
            return true;
        } else {
            return observer(progress);
        }
    };
    const AnyUpdater& anyUpdater = updater;
    const auto train = [&](const auto& draw) {
        detail::CascadeTrainer<Pool, Sample> trainer(cascade, {pool, draw, mine, anyUpdater, notify}, options,
                                                     workers);
        return detail::inLevelOrder(cascade, std::move(trainer).run());
    };
    if constexpr (std::ranges::forward_range<Positives>) {
        const detail::SampleList<Sample> list(positives);
        detail::FixedPositives<Sample> fixed(list.pointers, options.heldOut);
        return train([&](int leaf) { return fixed.reaching(cascade, leaf, workers); });
    } else {
        return train([&](int leaf) {
            return detail::belongingTo(cascade, cascade.path(leaf),
                                       positives.draw(std::as_const(cascade), leaf, Threads(workers)),
                                       workers);
        });
    }
}

/// Trains a tree of stages, a level at a time, each on the positives and on newly mined negatives that pass
/// the stages above it; cascade_trainer.hpp has the loop. The positives are a range or a `PositiveSource`.
/// It always ends, and the report says why; if not even a first stage could be made, the
/// cascade is empty. Positives are not copied, and features are called concurrently. The model does not
/// depend on the threads. Throws `std::invalid_argument` for bad options, NaN, one class only and an empty
/// pool.
template <FeaturePool Pool, detail::PositivesFor<FeatureOf<Pool>> Positives,
          SampleSource<FeatureOf<Pool>, detail::PositiveOf<Positives>> Source, BoostUpdater Updater,
          CascadeObserver<FeatureOf<Pool>> Observer = detail::IgnoreProgress>
    requires Feature<FeatureOf<Pool>, detail::PositiveOf<Positives>>
[[nodiscard]] TrainedCascade<FeatureOf<Pool>> trainCascade(const Pool& pool, Positives&& positives,
                                                           Source&& negatives, const Updater& updater,
                                                           const CascadeOptions& options = {},
                                                           Observer&& observer = {}) {
    return haarvest::continueCascade({}, pool, positives, negatives, updater, options, observer);
}

}  // namespace haarvest
