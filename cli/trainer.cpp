#include "trainer.hpp"

#include <fmt/format.h>

#include <haarvest/features/haar/pool.hpp>
#include <haarvest/features/hog/pool.hpp>
#include <haarvest/features/lbp/pool.hpp>
#include <haarvest/training/detail/patch_training.hpp>
#include <haarvest/training/train.hpp>
#include <utility>
#include <variant>

#include "console.hpp"
#include "stage_display.hpp"

namespace cli {
namespace {

using namespace haarvest;

template <class Use>
auto withPool(const FeatureChoice& features, Size window, Use use) {
    if (features.kind == FeatureKind::lbp) return use(LbpPool(window));
    if (features.kind == FeatureKind::hog) return use(HogPool(window));
    return use(HaarPool(window, features.haar));
}

template <class F>
Cascade<F> startOf(const Training& training) {
    return training.model ? std::get<ImageCascade<F>>(*training.model).cascade : Cascade<F>{};
}

void warnOfMemory(std::size_t bytes) {
    warn(
        fmt::format("the samples of one stage need up to {} MiB, which is more than the memory budget; going "
                    "on without caches",
                    (bytes >> 20U) + 1));
}

}  // namespace

TrainedModel compiledTrain(const TrainingSet& set, const TrainJob& job, const TrainObserver& observer) {
    return haarvest::train(set, job, observer);
}

CascadeReport train(Training& training, FixedSamples samples, const AnyUpdater& updater) {
    const Size window = samples.positives.at(0).size();
    StageNarrator narrator(samples.options.stages, samples.options.branchFalseAlarm.value_or(0));
    StageDisplay display;
    std::size_t wanted = samples.options.stage.positives;
    return withPool(training.features, window, [&]<class Pool>(const Pool& pool) {
        using F = FeatureOf<Pool>;
        ImageCascade<F> model{startOf<F>(training), window};
        detail::PatchJob job{std::move(samples.positives),
                             samples.backgrounds,
                             std::move(samples.negatives),
                             samples.options,
                             samples.strengthensLateStages,
                             samples.memory,
                             warnOfMemory};
        const auto observer = [&](const CascadeProgress<F>& now) {
            if (now.event == CascadeEvent::mined && now.stage.positives < wanted) {
                display.show({TrainEvent::note,
                              fmt::format("only {} of the {} positives asked for remain; going on with those",
                                          now.stage.positives, std::exchange(wanted, 0))});
            }
            // Saving comes before the stage's line, so a stage that was announced is never lost.
            if (now.event == CascadeEvent::level && training.save)
                training.save(ImageCascade<F>{now.cascade, window, model.objectBox, model.minContrast});
            display.show(narrator.tell(now.event, now.stage));
        };
        CascadeReport report = detail::trainOnPatches(model, pool, std::move(job), updater, observer);
        training.model = std::move(model);
        return report;
    });
}

TrainedModel train(const TrainingSet& set, const TrainJob& job,
                   const std::function<void(const AnyModel&)>& save) {
    StageDisplay display;
    return haarvest::train(set, job, [&](const TrainProgress& progress) {
        if (progress.checkpoint != nullptr) save(*progress.checkpoint);
        display.show(progress);
        return true;
    });
}

}  // namespace cli
