#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/training/holdout/calibration.hpp>
#include <haarvest/training/holdout/held_out_results.hpp>
#include <haarvest/training/looks/channel_plan.hpp>
#include <haarvest/training/looks/look_trainer.hpp>
#include <haarvest/training/looks/size_budget.hpp>
#include <haarvest/training/scenes/soft_cascade.hpp>
#include <haarvest/training/scenes/symmetry_guess.hpp>
#include <haarvest/training/train_job.hpp>
#include <string>
#include <utility>
#include <variant>

namespace haarvest::detail {

/// Trains a `ChannelModel`. A trial learns most of the pictures and is measured on the others, which also
/// calibrates the scores. Few pictures are too precious to leave out, so the model is then trained again on
/// all.
class ChannelTrainer {
public:
    ChannelTrainer(const TrainingSet& set, const TrainJob& job, const TrainObserver& observer)
        : job_(job),
          options_(job.options),
          recipe_(detail::sceneRecipeOf(options_)),
          observer_(observer),
          workers_(options_.threads),
          plan_(detail::picturesOf(set), recipe_, options_),
          split_(DataSplitter(options_.recipe.holdOut, options_.seed, workers_)
                     .split(detail::picturesOf(set), detail::picturesOf(options_.validation))),
          store_(plan_.names(), ColorView::planes, plan_.zoom(), pictureBudget()),
          retrains_(split_.heldOut.objects() > 0 && detail::picturesOf(options_.validation).objects() == 0) {
        detail::require(options_.stages >= 0, "the number of stages must not be negative");
        detail::require(std::ranges::any_of(split_.learnt.all(), &Picture::isWhole),
                        "crops hold no background; add pictures without the object");
        if (options_.stages > 0) recipe_.proposals.stages = options_.stages;
        if (options_.positives > 0) recipe_.proposals.positives = options_.positives;
        if (options_.negatives > 0) recipe_.proposals.negatives = options_.negatives;
        if (options_.maxSize > 0) recipe_ = detail::fittedTo(options_.maxSize, recipe_, plan_.names().size());
    }

    [[nodiscard]] TrainedModel run() && {
        store_.add(split_.learnt);
        const Symmetry guessed = SymmetryGuess(store_, workers_).guess();
        symmetry_ = {options_.mirror.value_or(guessed.mirror), options_.turns.value_or(guessed.turns)};
        const ChannelModel untrained = plan_.untrained(symmetry_.turns, options_);
        tellChoices(untrained);
        ChannelModel model = resumed(untrained);
        if (!grow(model, true)) return {std::move(model), {.reason = CascadeEnd::stoppedByObserver}};
        DetectorReport report = calibrateAndMeasure(model);
        if (!retrains_) return {std::move(model), std::move(report)};

        store_.add(split_.heldOut);
        ChannelModel final = untrained;
        std::tie(final.slope, final.offset, final.minScore) =
            std::tie(model.slope, model.offset, model.minScore);
        if (!grow(final, false)) return {std::move(model), {.reason = CascadeEnd::stoppedByObserver}};
        for (std::size_t label = 0; label < final.classes.size(); ++label)
            final.classes[label].sizeOdds = model.classes[label].sizeOdds;
        report.measuredOn += " in a trial; the model was then trained again with them";
        return {std::move(final), std::move(report)};
    }

private:
    /// The shares of one training's time at which its three parts end.
    static constexpr std::array<double, 4> milestones = {0, 0.2, 0.45, 1};

    [[nodiscard]] std::size_t pictureBudget() const {
        const Size window = plan_.untrained(false, options_).look.window;
        const std::size_t held = detail::bytesForLooks(window, plan_.names().size(), recipe_.look);
        detail::require(held <= options_.memory, "the samples of one round need a memory budget of ",
                        (held >> 20U) + 1, " MiB, but it is ", options_.memory >> 20U, " MiB; raise it");
        return (options_.memory - held) / 4 * 3;
    }

    [[nodiscard]] ChannelModel resumed(const ChannelModel& untrained) const {
        if (!job_.resume) return untrained;
        const auto* saved = std::get_if<ChannelModel>(&*job_.resume);
        detail::require(saved != nullptr && saved->proposals.window == untrained.proposals.window &&
                            saved->look.window == untrained.look.window &&
                            saved->classes.size() == untrained.classes.size(),
                        "the model to resume has other features, windows or classes than this job");
        return *saved;
    }

    /// Adds the parts that the model lacks. Only whole parts of the trial are checkpoints.
    bool grow(ChannelModel& model, bool isTrial) {
        SceneStream scenes(store_, recipe_, symmetry_, options_.seed, workers_);
        const auto part = [&](std::size_t index, const char* name, bool isDone, auto make) {
            const auto progress = [&](double share) {
                const double own = std::lerp(milestones[index], milestones[index + 1], share);
                return retrains_ ? (own + (isTrial ? 0 : 1)) / 2 : own;
            };
            const std::string text = detail::concat(retrains_ && isTrial ? "trial: " : "", name);
            if (isDone) return goesOn_;
            ChannelModel grown = model;
            if (!make(grown,
                      [&](double share) { return tell({TrainEvent::working, text, progress(share)}); }))
                return false;
            model = std::move(grown);
            const AnyModel checkpoint = model;
            return tell({isTrial ? TrainEvent::checkpoint : TrainEvent::note, text + " are done", progress(1),
                         isTrial ? &checkpoint : nullptr});
        };
        return part(0, "the proposals", !model.proposals.cascade.empty(),
                    [&](ChannelModel& grown, auto goOn) { return growProposals(grown, scenes, goOn); }) &&
               part(1, "the edges of boxes", !model.look.edges[0].empty(),
                    [&](ChannelModel& grown, auto goOn) {
                        return LookTrainer(grown, scenes, recipe_, options_.seed).growEdges(goOn);
                    }) &&
               part(2, "the scores", !model.look.object.empty(), [&](ChannelModel& grown, auto goOn) {
                   return LookTrainer(grown, scenes, recipe_, options_.seed).growJudges(goOn);
               });
    }

    bool growProposals(ChannelModel& model, SceneStream& scenes, LookTrainer::Observer goOn) {
        const SizeSeries sizes{model.proposals.window, model.proposals.objectBox, Channels::cell,
                               model.leastSize, model.mostSize};
        auto [cascade, report] = detail::trainSoftCascade(
            {}, ChannelPool(sizes.window, options_.seed), scenes, sizes, recipe_.proposals, options_,
            [&](const CascadeProgress<ChannelFeature>& now) {
                return goOn(1.0 * now.stage.depth / recipe_.proposals.stages);
            });
        if (cascade.empty() && goesOn_)
            detail::fail("no stage could be trained, because ", haarvest::describe(report.reason));
        model.proposals.cascade = std::move(cascade);
        return goesOn_;
    }

    /// All classes share a slope. Each has its own offset, since the trees are too sure of classes with many
    /// examples.
    void calibrate(ChannelModel& model, const PictureList& scenes) {
        // So gentle a slope keeps every score apart from 0 and 1.
        constexpr double gentle = 0.25;
        constexpr double furthest = 4;
        model.slope = gentle;
        model.offset = model.minScore = 0;
        const Detector raw(model);
        const ClassEvaluation found = HeldOutResults(raw, scenes, workers_).evaluated({.all = true});
        const Calibration shared = Calibration().fitted(found.pooled(), gentle, 10);
        model.slope = shared.slope;
        model.offset = shared.offset;
        for (std::size_t label = 0; model.classes.size() > 1 && label < model.classes.size(); ++label) {
            const double own = shared.fitted(found.classes()[label], gentle, 1e9).offset - shared.offset;
            for (float& odds : model.classes[label].sizeOdds)
                odds += static_cast<float>(std::clamp(own / shared.slope, -furthest, furthest));
        }
    }

    [[nodiscard]] DetectorReport calibrateAndMeasure(ChannelModel& model) {
        const PictureList scenes = detail::testScenes(split_, model.look.objectBox.size(), options_.seed);
        calibrate(model, scenes);
        DetectorReport report = detail::measure(Detector(model), split_, scenes, diagnose(), workers_);
        report.reason = CascadeEnd::stagesReached;
        report.tooSmall = plan_.tooSmall();
        model.minScore = report.threshold.value_or(0.5);
        report.threshold = model.minScore;
        return report;
    }

    [[nodiscard]] Diagnosis diagnose() const {
        constexpr std::size_t part = 5;  // a cause counts if it touches this part of the objects
        Diagnosis diagnosis{
            {},
            "The likely cause is that the objects vary, or hide, more than these pictures can teach. Add "
            "more, "
            "and check that every object is marked: `eval` shows the misses and their causes."};
        if (plan_.tooSmall() * part > split_.objects)
            diagnosis.found =
                detail::concat("The likely cause is that ", plan_.tooSmall(), " of ", split_.objects,
                               " objects have only a few pixels; use larger pictures.");
        return diagnosis;
    }

    void tellChoices(const ChannelModel& model) {
        tell({TrainEvent::note,
              detail::concat(split_.objects, " objects of ", model.classes.size(),
                             model.classes.size() == 1 ? " class" : " classes", " from ", split_.sources,
                             " distinct sources; the model will be measured on ", split_.heldOut.objects())});
        tell({TrainEvent::note,
              detail::concat("sizes from ", std::lround(model.leastSize), " to ", std::lround(model.mostSize),
                             " pixels; window ", model.proposals.window, ", then ", model.look.window,
                             "; objects are ", symmetry_.mirror ? "" : "not ", "mirrored and ",
                             symmetry_.turns ? "" : "not ", "turned")});
    }

    bool tell(const TrainProgress& progress) {
        return goesOn_ = goesOn_ && (!observer_ || observer_(progress));
    }

    const TrainJob& job_;
    const TrainingOptions& options_;
    SceneRecipe recipe_;
    const TrainObserver& observer_;
    Workers workers_;
    ChannelPlan plan_;
    DataSplit split_;
    SceneStore store_;
    bool retrains_;
    Symmetry symmetry_;
    bool goesOn_ = true;
};

}  // namespace haarvest::detail
