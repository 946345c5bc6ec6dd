#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <haarvest/cascade/detail/cascade_grower.hpp>
#include <haarvest/cascade/detail/typed_backend.hpp>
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

/// Numbers the stages level by level, as an unbroken run does, however late some branch was taken up again.
template <class F>
[[nodiscard]] TrainedCascade<F> inLevelOrder(const Cascade<F>& cascade, CascadeReport report) {
    std::vector<int> numbers(cascade.stages().size());
    const auto renumbered = [&](int stage) {
        return stage == noStage ? noStage : numbers[static_cast<std::size_t>(stage)];
    };
    Cascade<F> ordered;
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
template <FeaturePool Pool, std::ranges::forward_range Positives,
          SampleSource<FeatureOf<Pool>, detail::SampleOf<Positives>> Source, BoostUpdater Updater,
          CascadeObserver<FeatureOf<Pool>> Observer = detail::IgnoreProgress>
    requires Feature<FeatureOf<Pool>, detail::SampleOf<Positives>>
[[nodiscard]] TrainedCascade<FeatureOf<Pool>> continueCascade(Cascade<FeatureOf<Pool>> cascade,
                                                              const Pool& pool, const Positives& positives,
                                                              Source&& negatives, const Updater& updater,
                                                              const CascadeOptions& options = {},
                                                              Observer&& observer = {}) {
    using Sample = detail::SampleOf<Positives>;
    const detail::SampleList<Sample> list(positives);
    detail::validate(options, list.pointers.size());
    detail::require(std::size(pool) > 0, "the feature pool is empty");
    detail::require(MirrorablePool<Pool> || !options.symmetric,
                    "symmetric training needs a pool with a member mirrored(feature)");
    const std::string fault = detail::faultOf(cascade);
    detail::require(fault.empty(), "the cascade cannot be continued: ", fault);

    const auto mine = [&](int leaf, std::size_t wanted, Threads threads) {
        return negatives.mine(std::as_const(cascade), leaf, wanted, threads);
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
    detail::TypedBackend<Pool, Sample> backend(cascade, pool, list.pointers, mine, anyUpdater, notify,
                                               options.threads);
    return detail::inLevelOrder(cascade, detail::CascadeGrower(backend, options).run(list.pointers.size()));
}

/// Trains a tree of stages, a level at a time, each on the positives and on newly mined negatives that pass
/// the stages above it. It always ends, and the report says why; if not even a first stage could be made, the
/// cascade is empty. Positives are not copied, and features are called concurrently. The model does not
/// depend on the threads. Throws `std::invalid_argument` for bad options, NaN, one class only and an empty
/// pool.
template <FeaturePool Pool, std::ranges::forward_range Positives,
          SampleSource<FeatureOf<Pool>, detail::SampleOf<Positives>> Source, BoostUpdater Updater,
          CascadeObserver<FeatureOf<Pool>> Observer = detail::IgnoreProgress>
    requires Feature<FeatureOf<Pool>, detail::SampleOf<Positives>>
[[nodiscard]] TrainedCascade<FeatureOf<Pool>> trainCascade(const Pool& pool, const Positives& positives,
                                                           Source&& negatives, const Updater& updater,
                                                           const CascadeOptions& options = {},
                                                           Observer&& observer = {}) {
    return haarvest::continueCascade({}, pool, positives, negatives, updater, options, observer);
}

}  // namespace haarvest
