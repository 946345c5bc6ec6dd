#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/cascade/training.hpp>
#include <haarvest/detection/detail/memory_shares.hpp>
#include <haarvest/detection/detail/object_samples.hpp>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/detection/mining.hpp>
#include <haarvest/learning/any_updater.hpp>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// A training as OpenCV's programs know it: ready windows as positives, and every setting given.
struct PatchJob {
    std::vector<GrayImage> positives;  ///< all of the window's size
    AnyImages backgrounds;
    std::vector<GrayImage> negatives;  ///< ready windows, used instead if there are no backgrounds
    CascadeOptions options;
    std::size_t memory = 0;  ///< the samples are held even if they exceed it
};

/// Grows `model`, whose window must be set. Its contrast gate is set before the observer is first called.
template <class Pool, class Observer>
CascadeReport trainOnPatches(ImageCascade<FeatureOf<Pool>>& model, const Pool& pool, PatchJob job,
                             const AnyUpdater& updater, Observer&& observer) {
    using F = FeatureOf<Pool>;
    Workers workers(job.options.threads);
    job.options.threads = workers;
    const StageOptions& stage = job.options.stage;
    // A chain takes the first that pass, so it never gets far down a long file. The bound must not depend on
    // the number of stages, which may change on resuming.
    const double reach = 1.5 * static_cast<double>(stage.positives + 100) / std::pow(stage.minHitRate, 60);
    if (job.options.maxTreeSplits == 0 && stage.positives != 0 &&
        reach < static_cast<double>(job.positives.size())) {
        job.positives.resize(static_cast<std::size_t>(reach));
    }
    if constexpr (ContrastGated<WindowOf<F>>) model.minContrast = detail::contrastGate(job.positives);
    std::vector<Patch<F>> positives = detail::toPatches<F>(std::move(job.positives), workers);
    if constexpr (ContrastGated<WindowOf<F>>) {
        std::erase_if(positives,
                      [&](const Patch<F>& patch) { return !patch.hasContrast(model.minContrast); });
        detail::require(!positives.empty(), "every positive is flat, so there is nothing to learn");
    }

    const std::size_t samples = positives.size() + (std::max)(stage.negatives, job.negatives.size());
    const MemoryShares memory(job.memory, samples * detail::bytesPerSample<F>(model.window),
                              detail::pixelsOf(job.backgrounds));
    job.options.stage.search.memory = memory.search;
    const auto train = [&](auto&& negatives) {
        auto trained = haarvest::continueCascade(model.cascade, pool, positives, negatives, updater,
                                                 job.options, observer);
        model.cascade = std::move(trained.cascade);
        return trained.report;
    };
    if (job.backgrounds.size() == 0) {
        const std::vector<Patch<F>> negatives = detail::toPatches<F>(std::move(job.negatives), workers);
        return train(RangeSource(negatives, job.options.seed));
    }
    return train(NegativeMiner<F>(
        job.backgrounds, model.window,
        {.minContrast = model.minContrast, .memory = memory.pictures, .seed = job.options.seed}));
}

}  // namespace haarvest::detail
