#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/cascade/training.hpp>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/features/hog/pool.hpp>
#include <haarvest/features/lbp/pool.hpp>
#include <haarvest/learning/any_updater.hpp>
#include <haarvest/training/detail/late_stages.hpp>
#include <haarvest/training/detail/memory_shares.hpp>
#include <haarvest/training/detail/patch_training.hpp>
#include <haarvest/training/mining/negative_miner.hpp>
#include <haarvest/training/objects/object_samples.hpp>
#include <haarvest/training/stage_narrator.hpp>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// How many windows there are to mine. A picture of unknown size counts for none.
[[nodiscard]] inline double windowsIn(const AnyImages& pictures, Size window) {
    std::vector<Size> sizes(pictures.size());
    for (std::size_t index = 0; index < sizes.size(); ++index) sizes[index] = pictures.knownSize(index);
    return static_cast<double>(TileOrder(sizes, window, {}).windows());
}

/// The model's contrast gate is set before the observer is first called.
template <class Pool, class Observer>
CascadeReport growOnPool(ImageCascade<FeatureOf<Pool>>& model, const Pool& pool, PatchJob job,
                         Observer&& observer) {
    using F = FeatureOf<Pool>;
    using Sample = TrainingPatch<F>;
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
    std::vector<Sample> positives = detail::toPatches<Sample>(std::move(job.positives), workers);
    if constexpr (ContrastGated<WindowOf<F>>) {
        std::erase_if(positives, [&](const Sample& patch) {
            return !detail::unfolded(patch).hasContrast(model.minContrast);
        });
        detail::require(!positives.empty(), "every positive is flat, so there is nothing to learn");
    }

    const std::size_t fitted =
        stage.positives == 0 ? positives.size() : (std::min)(stage.positives, positives.size());
    const std::size_t samples =
        detail::sampleBytes<F>(model.window, {.fitted = fitted,
                                              .negatives = stage.negatives,
                                              .waiting = positives.size() - fitted + job.negatives.size()});
    if (MemoryShares::leastFor(samples) > job.memory && job.overBudget)
        job.overBudget(MemoryShares::leastFor(samples));
    const MemoryShares memory(job.memory, samples, detail::pixelsOf(job.backgrounds));
    job.options.stage.search.memory = memory.search;
    if (job.strengthensLateStages) {
        const double windows = detail::windowsIn(job.backgrounds, model.window);
        job.options.adjustStage = [windows](int depth, StageOptions& late) {
            detail::strengthenLateStage(depth, late, windows);
        };
    }
    const auto train = [&](auto&& negatives) {
        auto trained = haarvest::continueCascade(model.cascade, pool, positives, negatives, job.updater,
                                                 job.options, observer);
        model.cascade = std::move(trained.cascade);
        return trained.report;
    };
    if (job.backgrounds.size() == 0) {
        const std::vector<Sample> negatives = detail::toPatches<Sample>(std::move(job.negatives), workers);
        return train(RangeSource(negatives, job.options.seed));
    }
    return train(NegativeMiner<F, Sample>(job.backgrounds, model,
                                          {.memory = memory.pictures, .seed = job.options.seed}));
}

template <class Pool>
CascadeReport growAndTell(ImageCascade<FeatureOf<Pool>>& model, const Pool& pool, PatchJob job,
                          const PatchObserver& tell) {
    using F = FeatureOf<Pool>;
    StageNarrator narrator(job.options.stages, job.options.branchFalseAlarm.value_or(0));
    std::size_t wanted = job.options.stage.positives;
    return detail::growOnPool(model, pool, std::move(job), [&](const CascadeProgress<F>& now) {
        if (now.event == CascadeEvent::mined && now.stage.positives < wanted) {
            tell({TrainEvent::note,
                  detail::concat("only ", now.stage.positives, " of the ", std::exchange(wanted, 0),
                                 " positives asked for remain; going on with those")});
        }
        TrainProgress progress = narrator.tell(now.event, now.stage);
        if (now.event != CascadeEvent::level) return tell(progress);
        const AnyModel grown = ImageCascade<F>{now.cascade, model.window, model.objectBox, model.minContrast};
        progress.checkpoint = &grown;
        tell(progress);
    });
}

HAARVEST_DECL CascadeReport trainOnPatches(ImageCascade<HaarFeature>& model, PatchJob job,
                                           const PatchObserver& tell) {
    const HaarPool pool(model.window, job.haar);
    return detail::growAndTell(model, pool, std::move(job), tell);
}

HAARVEST_DECL CascadeReport trainOnPatches(ImageCascade<LbpFeature>& model, PatchJob job,
                                           const PatchObserver& tell) {
    return detail::growAndTell(model, LbpPool(model.window), std::move(job), tell);
}

HAARVEST_DECL CascadeReport trainOnPatches(ImageCascade<HogFeature>& model, PatchJob job,
                                           const PatchObserver& tell) {
    return detail::growAndTell(model, HogPool(model.window), std::move(job), tell);
}

}  // namespace haarvest::detail
