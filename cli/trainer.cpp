#include "trainer.hpp"

#include <fmt/core.h>

#include <haarvest/features/haar/pool.hpp>
#include <haarvest/features/hog/pool.hpp>
#include <haarvest/features/lbp/pool.hpp>
#include <haarvest/training/detail/patch_training.hpp>
#include <haarvest/training/train_detector.hpp>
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

/// Shows each event, and saves `shell` with the stages so far after each level.
template <class F>
struct Observer {
    const Training& training;
    const ImageCascade<F>& shell;
    StageDisplay& display;

    void operator()(const CascadeProgress<F>& progress) const {
        // Saving comes before the stage's line, so a stage that was announced is never lost.
        if (progress.event == CascadeEvent::level && training.save) {
            training.save(
                ImageCascade<F>{progress.cascade, shell.window, shell.objectBox, shell.minContrast});
        }
        display.show(progress.event, progress.stage);
    }
};

}  // namespace

CascadeReport train(Training& training, FixedSamples samples, const AnyUpdater& updater) {
    const Size window = samples.positives.at(0).size();
    StageDisplay display(samples.options.stages, samples.options.branchFalseAlarm.value_or(0),
                         samples.options.stage.positives);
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
        CascadeReport report = detail::trainOnPatches(model, pool, std::move(job), updater,
                                                      Observer<F>{training, model, display});
        training.model = std::move(model);
        return report;
    });
}

DetectorReport train(Training& training, const TrainingPlan& plan) {
    StageDisplay display(plan.options().stages, plan.falseAlarmTarget());
    return withPool(training.features, plan.window(), [&]<class Pool>(const Pool& pool) {
        using F = FeatureOf<Pool>;
        const ImageCascade<F> shell = plan.modelOf(Cascade<F>{});
        auto trained = trainDetector(pool, plan, Observer<F>{training, shell, display}, startOf<F>(training));
        training.model = std::move(trained.model);
        return trained.report;
    });
}

}  // namespace cli
