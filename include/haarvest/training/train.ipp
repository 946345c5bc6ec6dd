#pragma once

#include <haarvest/features/haar/pool.hpp>
#include <haarvest/features/hog/pool.hpp>
#include <haarvest/features/lbp/pool.hpp>
#include <haarvest/training/looks/channel_trainer.hpp>
#include <haarvest/training/stage_narrator.hpp>
#include <haarvest/training/train.hpp>
#include <haarvest/training/train_detector.hpp>
#include <haarvest/training/train_job.hpp>
#include <iomanip>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace haarvest {
namespace detail {

[[nodiscard]] inline std::vector<std::string> choicesOf(const TrainingPlan& plan) {
    const TrainingOptions& chosen = plan.options();
    const Rect box = plan.objectBox();
    return {
        detail::concat(plan.objects(), " objects from ", plan.sources(),
                       " distinct sources; the model will be measured on ", plan.heldOutObjects(),
                       " that it does not learn"),
        detail::concat("window ", plan.window(),
                       box.x == 0 ? "" : detail::concat(" around a ", box.size(), " box"), "; mirror images ",
                       *chosen.mirror ? "count" : "do not count", " as objects"),
        detail::concat(chosen.positives, " positives and ", chosen.negatives, " negatives a stage, until ",
                       std::scientific, std::setprecision(1), plan.falseAlarmTarget(),
                       " of all windows pass or for ", chosen.stages, " stages")};
}

template <class Pool>
[[nodiscard]] TrainedModel trainOn(const Pool& pool, const TrainingPlan& plan, const TrainJob& job,
                                   const TrainObserver& observer) {
    using F = FeatureOf<Pool>;
    Cascade<F> start;
    if (job.resume) {
        const auto* saved = std::get_if<ImageCascade<F>>(&*job.resume);
        detail::require(saved != nullptr && saved->window == plan.window(),
                        "the model to resume has other features or another window than this job");
        start = saved->cascade;
    }
    bool goesOn = true;
    const auto tell = [&](const TrainProgress& progress) {
        return goesOn = goesOn && (!observer || observer(progress));
    };
    for (std::string& choice : detail::choicesOf(plan)) tell({TrainEvent::note, std::move(choice)});
    StageNarrator narrator(plan.options().stages, plan.falseAlarmTarget());
    const auto watch = [&](const CascadeProgress<F>& now) {
        TrainProgress progress = narrator.tell(now.event, now.stage);
        if (now.event == CascadeEvent::stage) return goesOn;
        if (progress.event != TrainEvent::checkpoint) return tell(progress);
        const AnyModel model = plan.modelOf(now.cascade);
        progress.checkpoint = &model;
        return tell(progress);
    };
    auto [model, report] = haarvest::trainDetector(pool, plan, watch, start);
    if (model.cascade.empty() && report.reason != CascadeEnd::stoppedByObserver)
        detail::fail("no stage could be trained, because ", haarvest::describe(report.reason));
    return {std::move(model), std::move(report)};
}

}  // namespace detail

HAARVEST_DECL TrainedModel train(const TrainingSet& set, const TrainJob& job, const TrainObserver& observer) {
    const std::vector<detail::Picture>& pictures = detail::picturesOf(set).all();
    detail::require(detail::picturesOf(set).objects() > 0, "the training set has no object");
    const bool hasScenes = std::ranges::any_of(
        pictures, [](const detail::Picture& one) { return one.isWhole() && !one.labels.boxes.empty(); });
    if (job.features == FeatureKind::channels || (job.features == FeatureKind::best && hasScenes))
        return detail::ChannelTrainer(set, job, observer).run();
    detail::require(job.options.maxSize == 0,
                    "only a channel model is fitted to a size; limit the stages of a grey cascade");
    const TrainingPlan plan(set, job.options);
    if (job.features == FeatureKind::lbp) return detail::trainOn(LbpPool(plan.window()), plan, job, observer);
    if (job.features == FeatureKind::hog) return detail::trainOn(HogPool(plan.window()), plan, job, observer);
    return detail::trainOn(HaarPool(plan.window(), job.upright ? HaarSet::core : HaarSet::all), plan, job,
                           observer);
}

}  // namespace haarvest
