#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/cascade/options.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/training/holdout/data_split.hpp>
#include <haarvest/training/objects/mirror_guess.hpp>
#include <haarvest/training/objects/object_samples.hpp>
#include <haarvest/training/training_options.hpp>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace haarvest {
namespace detail {
template <class Pool>
class DetectorTrainer;
}  // namespace detail

/// The choices for one training, made by looking at the data. It has its own copy of the set, which borrows
/// what the original does. Throws `std::invalid_argument` if there is no object, or no background, as large
/// as the window.
class TrainingPlan {
public:
    explicit TrainingPlan(const TrainingSet& set, TrainingOptions options = {})
        : options_(std::move(options)) {
        const detail::PictureList& pictures = detail::picturesOf(set);
        const Recipe& recipe = options_.recipe;
        detail::require(pictures.objects() > 0, "the training set has no object");
        detail::require(options_.stages >= 0, "the number of stages must not be negative");
        detail::require(recipe.samples.folds >= 2, "the recipe needs at least 2 folds");
        if (options_.window == Size{}) {
            layout_ = detail::chooseWindow(pictures, recipe.window);
        } else {
            layout_ = {options_.window, {0, 0, options_.window.width, options_.window.height}};
        }
        detail::requireWindow(window(), 3);

        detail::Workers workers(options_.threads);
        split_ = detail::DataSplitter(recipe.holdOut, options_.seed, workers)
                     .split(pictures, detail::picturesOf(options_.validation));
        learnt_ = detail::cutObjects(split_.learnt, layout_, recipe.window, workers);
        for (detail::ObjectSample& object : learnt_) object.source = split_.sourceOf[object.picture];
        detail::require(!learnt_.empty(), "every object is too small for the window, ", window(),
                        "; give a smaller one, or enlarge the pictures");
        const auto holdsWindow = [&](const detail::Picture& one) {
            return one.isWhole() && one.size.width >= window().width && one.size.height >= window().height;
        };
        detail::require(std::ranges::any_of(split_.learnt.all(), holdsWindow),
                        "there is no background as large as the window, ", window(),
                        "; add pictures without the object");
        fillInOptions(pictures);
    }

    /// The options, with every choice filled in.
    [[nodiscard]] const TrainingOptions& options() const { return options_; }
    [[nodiscard]] Size window() const { return layout_.window; }
    /// Where the object lies in the window.
    [[nodiscard]] Rect objectBox() const { return layout_.object; }
    /// Of the training set, whether learnt or held out.
    [[nodiscard]] std::size_t objects() const { return split_.objects; }
    /// How many groups the objects form, when those from one picture and near copies count as one.
    [[nodiscard]] std::size_t sources() const { return split_.sources; }
    /// How many objects the model will be measured on.
    [[nodiscard]] std::size_t heldOutObjects() const { return split_.heldOut.objects(); }
    /// Training ends when no more than this share of background windows pass.
    [[nodiscard]] double falseAlarmTarget() const {
        const StageSchedule& schedule = options_.recipe.schedule;
        return std::clamp(schedule.targetTimesObjects / static_cast<double>(split_.distinct),
                          schedule.tightestTarget, schedule.loosestTarget);
    }

    /// These stages with the plan's window, contrast gate and label, as when an observer saves a checkpoint.
    template <ImageFeature F>
    [[nodiscard]] ImageCascade<F> modelOf(Cascade<F> cascade) const {
        return {std::move(cascade), window(),       objectBox().size() == window() ? Rect{} : objectBox(),
                minContrast_,       options_.label, 0,
                usualSide_};
    }

private:
    template <class Pool>
    friend class detail::DetectorTrainer;

    void fillInOptions(const detail::PictureList& pictures) {
        std::vector<GrayImage> windows;
        windows.reserve(learnt_.size());
        for (const detail::ObjectSample& object : learnt_)
            windows.push_back(detail::plainWindow(object, window()));
        minContrast_ = detail::contrastGate(windows);
        usualSide_ = detail::usualSideOf(split_.learnt);
        options_.window = window();
        if (!options_.mirror)
            options_.mirror = detail::looksMirrorable(detail::addressesOf(learnt_), window());
        if (options_.stages == 0) options_.stages = options_.recipe.schedule.stages;

        const SampleRecipe& samples = options_.recipe.samples;
        const std::size_t count = (std::min)(
            std::clamp(
                static_cast<std::size_t>(samples.perRoot * std::sqrt(static_cast<double>(split_.distinct))),
                samples.least, samples.most),
            (std::max)(samples.mostPixels / static_cast<std::size_t>(window().area()), samples.leastOfLarge));
        if (options_.positives == 0) options_.positives = count;
        if (options_.negatives == 0) options_.negatives = count;

        std::set<std::string> names;
        for (const detail::Picture& one : pictures.all())
            names.insert(one.labels.labels.begin(), one.labels.labels.end());
        if (options_.label.empty() && names.size() == 1) options_.label = *names.begin();
    }

    [[nodiscard]] std::size_t heldOutVariants() const {
        return options_.positives / options_.recipe.samples.fittedPerHeldOut + 1;
    }

    /// It refers to the plan.
    [[nodiscard]] CascadeOptions cascadeOptions(std::size_t searchMemory, Threads threads) const {
        const StageSchedule& schedule = options_.recipe.schedule;
        const SampleRecipe& samples = options_.recipe.samples;
        const auto adjust = [this, &schedule](int depth, StageOptions& stage) {
            const int trees =
                (std::min)(schedule.firstTrees + depth * schedule.moreTrees, schedule.mostTrees);
            const bool branches = options_.maxTreeSplits != 0;
            stage.minTrees =
                branches ? (std::max)(1, static_cast<int>(trees * schedule.branchingTrees)) : trees;
            stage.maxTrees = trees;
            stage.maxSplits = options_.stumps || depth < schedule.stumpStages ? 1 : schedule.splits;
        };
        return {.stages = options_.stages,
                .stage = {.negatives = options_.negatives,
                          .minHitRate = schedule.hitRate,
                          .maxFalseAlarm = schedule.falseAlarm,
                          .minFalseAlarm = schedule.falseAlarm,
                          .maxEasing = schedule.easing,
                          .shrinkage = schedule.shrinkage,
                          .trimming = schedule.trimming,
                          .search = {.candidates = schedule.candidates, .memory = searchMemory},
                          .worstFalseAlarm = schedule.worstFalseAlarm,
                          .worstHitRate = schedule.worstHitRate},
                .maxTreeSplits = options_.maxTreeSplits,
                .minPos = options_.positives / samples.fittedPerBranch + 1,
                .branchFalseAlarm = falseAlarmTarget(),
                .minNegatives = options_.negatives / samples.wantedPerLeast + 1,
                .closingNegatives = 0,
                .adjustStage = adjust,
                .seed = options_.seed,
                .threads = threads,
                .uselessFalseAlarm = schedule.uselessFalseAlarm,
                .probeNegatives = samples.probe};
    }

    TrainingOptions options_;
    detail::WindowLayout layout_;
    detail::DataSplit split_;
    std::vector<detail::ObjectSample> learnt_;
    double minContrast_ = detail::openCvMinContrast;
    double usualSide_ = 0;
};

}  // namespace haarvest
