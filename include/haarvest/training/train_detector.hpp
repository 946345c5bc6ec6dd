#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/cascade/training.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/detection/detector.hpp>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/training/detail/measurement.hpp>
#include <haarvest/training/detail/memory_shares.hpp>
#include <haarvest/training/detector_report.hpp>
#include <haarvest/training/mining/negative_miner.hpp>
#include <haarvest/training/mining/negative_pictures.hpp>
#include <haarvest/training/objects/strays.hpp>
#include <haarvest/training/scenes/soft_cascade.hpp>
#include <haarvest/training/training_plan.hpp>
#include <utility>
#include <vector>

namespace haarvest {

template <ImageFeature F>
struct TrainedDetector {
    ImageCascade<F> model;
    DetectorReport report;
};

namespace detail {

template <class Pool>
class DetectorTrainer {
    using F = FeatureOf<Pool>;
    using Sample = TrainingPatch<F>;

public:
    DetectorTrainer(const Pool& pool, const TrainingPlan& plan)
        : pool_(pool), plan_(plan), options_(plan.options()), workers_(options_.threads) {
        if constexpr (requires { Size{pool.window()}; }) {
            detail::require(pool.window() == plan.window(), "the pool must be made for the plan's window");
        }
    }

    template <class Observer>
    TrainedDetector<F> run(const Cascade<F>& start, Observer& observer) && {
        auto [cascade, grown] = grow(shortened(start), observer);
        ImageCascade<F> model = plan_.modelOf(std::move(cascade));
        if (grown.reason == CascadeEnd::stoppedByObserver || model.cascade.empty())
            return {std::move(model), {.reason = grown.reason}};
        DetectorReport report =
            detail::measureCascade(Detector(model), plan_.split_, plan_.layout_, options_.recipe.window,
                                   grown.reason, options_.seed, workers_);
        model.minScore = report.threshold.value_or(0);
        report.suspects = std::move(suspects_);
        return {std::move(model), std::move(report)};
    }

private:
    /// Features that ask for colour, cells or a margin get a soft cascade, from varied scenes.
    template <class Observer>
    TrainedCascade<F> grow(Cascade<F> start, Observer& observer)
        requires(!pixelNeeds<F>.plain())
    {
        const SceneRecipe& recipe = options_.recipe.channels;
        const std::array names = {options_.label};
        SceneStore store(names, pixelNeeds<F>.planes, 1, options_.memory / 2);
        store.add(plan_.split_.learnt);
        SceneStream scenes(store, recipe, {*options_.mirror, options_.turns.value_or(false)}, options_.seed,
                           workers_);
        const SizeSeries sizes{plan_.window(), plan_.objectBox(), detail::roundUp(2, pixelNeeds<F>.cell),
                               std::sqrt(static_cast<double>(plan_.objectBox().area())),
                               recipe.variation.mostSide * 1.0};
        ProposalRecipe alone = recipe.proposals;
        alone.enoughPassing = 0;
        alone.stages = options_.stages;
        alone.positives = options_.positives;
        alone.negatives = options_.negatives;
        alone.firstPassing = alone.passing = recipe.passingAlone;
        return detail::trainSoftCascade(std::move(start), pool_, scenes, sizes, alone, options_, observer);
    }

    template <class Observer>
    TrainedCascade<F> grow(Cascade<F> start, Observer& observer)
        requires(pixelNeeds<F>.plain())
    {
        const NegativePictures pictures(plan_.split_.learnt, detail::addressesOf(plan_.learnt_),
                                        plan_.layout_, options_.recipe, options_.seed);
        const MemoryShares memory(options_.memory, heldBytes(), detail::pixelsOf(pictures.images()));
        NegativeMiner<F, Sample> miner(
            pictures.images(), plan_.modelOf(Cascade<F>{}),
            {.memory = memory.pictures,
             .mirror = *options_.mirror,
             .isBackground = [&](std::size_t image,
                                 Rect window) { return pictures.isBackground(image, window); },
             .seed = options_.seed,
             .objectBox = plan_.objectBox()});
        const ObjectFolds folds = foldsOf(withoutStrays(miner, memory.search));
        VariantSource<Sample> variants(folds, options_.positives, plan_.heldOutVariants(), options_.seed);
        return haarvest::continueCascade(std::move(start), pool_, variants, miner, options_.updater,
                                         plan_.cascadeOptions(memory.search, workers_), observer);
    }

    [[nodiscard]] ObjectFolds foldsOf(std::vector<const ObjectSample*> objects) const {
        return {std::move(objects), plan_.window(), *options_.mirror, options_.recipe};
    }

    /// Notes the strays of both sides of the split as suspects.
    std::vector<const ObjectSample*> withoutStrays(NegativeMiner<F, Sample>& miner, std::size_t memory) {
        const DataSplit& split = plan_.split_;
        std::vector<const ObjectSample*> objects = detail::addressesOf(plan_.learnt_);
        const std::vector<ObjectSample> unlearnt =
            detail::cutObjects(split.heldOut, plan_.layout_, options_.recipe.window, workers_);
        const std::size_t count = (std::min)(options_.recipe.strays.samples, options_.negatives);
        for (const ObjectSample* stray : detail::findStrays(
                 pool_, foldsOf(objects), detail::addressesOf(unlearnt),
                 miner.mine({}, noStage, count, workers_).samples, options_.recipe, memory, workers_)) {
            const PictureList& side = std::erase(objects, stray) > 0 ? split.learnt : split.heldOut;
            suspects_.push_back({side.all()[stray->picture].name(), stray->box});
        }
        return objects;
    }

    /// Stages are numbered level by level, so those within the limit come first.
    [[nodiscard]] Cascade<F> shortened(const Cascade<F>& start) const {
        Cascade<F> kept;
        kept.carriesScore = start.carriesScore;
        for (int stage = 0; stage < start.size() && std::ssize(start.path(stage)) <= options_.stages; ++stage)
            kept.add(start[stage], start.parent(stage));
        return kept;
    }

    [[nodiscard]] std::size_t heldBytes() const {
        std::size_t bytes = detail::sampleBytes<F>(
            plan_.window(), {options_.positives, options_.negatives, plan_.heldOutVariants()});
        for (const ObjectSample& object : plan_.learnt_)
            bytes += static_cast<std::size_t>(object.pixels.size().area());
        const std::size_t least = MemoryShares::leastFor(bytes);
        detail::require(least <= options_.memory, "the samples of one stage need a memory budget of ",
                        (least >> 20U) + 1, " MiB, but it is ", options_.memory >> 20U,
                        " MiB; raise it, or use a smaller window or fewer samples");
        return bytes;
    }

    const Pool& pool_;
    const TrainingPlan& plan_;
    const TrainingOptions& options_;
    Workers workers_;
    std::vector<MarkedBox> suspects_;
};

}  // namespace detail

/// Trains a cascade as `plan` says, on a pool made for `plan.window()`, and measures it. The observer is that
/// of `trainCascade`. To resume, pass a cascade that it saw as `start`: the result is that of an unbroken
/// run. The model depends on neither the threads, the memory budget nor the instruction set.
template <FeaturePool Pool, CascadeObserver<FeatureOf<Pool>> Observer = detail::IgnoreProgress>
    requires ImageFeature<FeatureOf<Pool>>
[[nodiscard]] TrainedDetector<FeatureOf<Pool>> trainDetector(const Pool& pool, const TrainingPlan& plan,
                                                             Observer&& observer = {},
                                                             const Cascade<FeatureOf<Pool>>& start = {}) {
    return detail::DetectorTrainer<Pool>(pool, plan).run(start, observer);
}

}  // namespace haarvest
