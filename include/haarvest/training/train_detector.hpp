#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <haarvest/cascade/training.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/detection/detector.hpp>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/learning/updaters.hpp>
#include <haarvest/training/detail/memory_shares.hpp>
#include <haarvest/training/detector_report.hpp>
#include <haarvest/training/mining/negative_miner.hpp>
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

/// Drives the cascade trainer one stage at a time, since each stage gets new variants of the objects.
template <class Pool>
class DetectorTrainer {
    using F = FeatureOf<Pool>;
    using Sample = TrainingPatch<F>;

public:
    DetectorTrainer(const Pool& pool, const TrainingPlan& plan, Cascade<F> start)
        : pool_(pool),
          plan_(plan),
          options_(plan.options()),
          workers_(options_.threads),
          model_(plan.modelOf(std::move(start))) {
        detail::require(model_.cascade.isChain(), "only a chain of stages can be continued");
        if (model_.cascade.size() > options_.stages)
            model_.cascade = model_.cascade.branch(options_.stages - 1);
        if constexpr (requires { Size{pool.window()}; }) {
            detail::require(pool.window() == plan.window(), "the pool must be made for the plan's window");
        }
    }

    template <class Observer>
    TrainedDetector<F> run(Observer& observer) && {
        DetectorReport report{.reason = grow(observer)};
        if (report.reason != CascadeEnd::stoppedByObserver && !model_.cascade.empty()) {
            tightenLastStage();
            if (plan_.objects_.holdsOut()) report.recall = recall();
            report.unseenPictures = plan_.negatives_.unseen().size();
            if (report.unseenPictures > 0) report.falseAlarmsPerPicture = falseAlarmsPerPicture();
            report.advice = detail::adviceFor(report, plan_.sources());
        }
        return {std::move(model_), report};
    }

private:
    template <class Observer>
    CascadeEnd grow(Observer& observer) {
        const NegativePictures& pictures = plan_.negatives_;
        const MemoryShares memory(options_.memory, heldBytes(), detail::pixelsOf(pictures.mined()));
        NegativeMiner<F, Sample> miner(
            pictures.mined(), plan_.window(),
            {.minContrast = model_.minContrast,
             .memory = memory.pictures,
             .mirror = *options_.mirror,
             .isBackground = [&](std::size_t image,
                                 Rect window) { return pictures.isBackground(image, window); },
             .seed = options_.seed});
        for (int stage = model_.cascade.size(); stage < options_.stages; ++stage) {
            CascadeOptions one{.stages = stage + 1,
                               .stage = plan_.stageOptions(stage),
                               .heldOut = plan_.heldOutVariants(),
                               .branchFalseAlarm = plan_.falseAlarmTarget(),
                               .minNegatives = (std::max)(options_.negatives / 20, std::size_t{1}),
                               .closingNegatives = 0,
                               .seed = options_.seed,
                               .threads = workers_};
            one.stage.search.memory = memory.search;
            auto [cascade, report] = haarvest::continueCascade(
                std::move(model_.cascade), pool_, variants(stage), miner, GentleBoost{}, one, observer);
            model_.cascade = std::move(cascade);
            if (report.reason != CascadeEnd::stagesReached) return report.reason;
        }
        return CascadeEnd::stagesReached;
    }

    [[nodiscard]] std::size_t heldBytes() const {
        std::size_t bytes = detail::sampleBytes<F>(
            plan_.window(), {options_.positives, options_.negatives, plan_.heldOutVariants()});
        for (const ObjectSample& object : plan_.objects_.all())
            bytes += static_cast<std::size_t>(object.pixels.size().area());
        const std::size_t least = MemoryShares::leastFor(bytes);
        detail::require(least <= options_.memory, "the samples of one stage need a memory budget of ",
                        (least >> 20U) + 1, " MiB, but it is ", options_.memory >> 20U,
                        " MiB; raise it, or use a smaller window or fewer samples");
        return bytes;
    }

    std::vector<Sample> variants(int stage) {
        std::vector<GrayImage> windows;
        plan_.objects_.drawVariants(stage, false, options_.positives, *options_.mirror, options_.seed,
                                    windows, workers_);
        plan_.objects_.drawVariants(stage, true, plan_.heldOutVariants(), *options_.mirror, options_.seed,
                                    windows, workers_);
        return detail::toPatches<Sample>(std::move(windows), workers_);
    }

    /// With easy objects the last stage passes negatives that lie far below all objects, and no later stage
    /// will take them out. It gives up half of that room.
    void tightenLastStage() {
        const int last = model_.cascade.size() - 1;
        Stage<F> stage = model_.cascade[last];
        model_.cascade = model_.cascade.branch(last - 1);
        std::vector<double> scores;
        for (const Sample& patch : variants(last)) scores.push_back(stage.score(detail::unfolded(patch)));
        const float room = detail::thresholdFor(scores, 0.999) - stage.threshold;
        if (room > 0) stage.threshold += room / 2;
        model_.cascade.add(std::move(stage));
    }

    /// The stage at which the object is lost: that after which too few of the scan's windows around it remain
    /// to make a detection.
    [[nodiscard]] int lostAt(const ObjectSample& object, std::uint64_t seed) const {
        std::vector<int> stages;
        for (GrayImage& window : detail::scannedWindows(object, plan_.window(), seed)) {
            const Patch<F> patch(std::move(window));
            int& stage = stages.emplace_back(0);
            while (stage < model_.cascade.size() && model_.cascade[stage].passes(patch)) ++stage;
        }
        std::ranges::sort(stages, std::greater{});
        return stages.at(static_cast<std::size_t>(DetectOptions{}.minNeighbors));
    }

    double recall() {
        const ObjectFolds& objects = plan_.objects_;
        constexpr std::size_t enough = 2000;
        const std::size_t first = objects.validated() ? objects.trainingCount() : 0;
        const std::size_t count = objects.all().size() - first;
        std::vector<int> failedAt((std::min)(count, enough));
        const auto objectAt = [&](std::size_t index) { return first + index * count / failedAt.size(); };
        workers_.forEach(failedAt.size(), [&](std::size_t index, std::size_t /*worker*/) {
            failedAt[index] = lostAt(objects.all()[objectAt(index)], index);
        });
        double product = 1;
        for (int stage = 0; stage < model_.cascade.size(); ++stage) {
            double reached = 0;
            double passed = 0;
            for (std::size_t index = 0; index < failedAt.size(); ++index) {
                if (!objects.isHeldOut(objectAt(index), stage)) continue;
                reached += failedAt[index] >= stage ? 1 : 0;
                passed += failedAt[index] > stage ? 1 : 0;
            }
            if (reached > 0) product *= passed / reached;
        }
        return product;
    }

    double falseAlarmsPerPicture() {
        const std::vector<const Picture*>& unseen = plan_.negatives_.unseen();
        const Detector detector(model_);
        std::atomic<std::size_t> alarms = 0;
        workers_.forEach(unseen.size(), [&](std::size_t index, std::size_t /*worker*/) {
            GrayImage loaded;
            for (const Detection& found :
                 detector.detect(plan_.negatives_.viewUnseen(*unseen[index], loaded), {.threads = 1})) {
                if (detail::isFalseAlarm(found.box, unseen[index]->labels)) ++alarms;
            }
        });
        return static_cast<double>(alarms) / static_cast<double>(unseen.size());
    }

    const Pool& pool_;
    const TrainingPlan& plan_;
    const TrainingOptions& options_;
    Workers workers_;
    ImageCascade<F> model_;
};

}  // namespace detail

/// Trains a chain of stages as `plan` says, on a pool made for `plan.window()`. The observer is that of
/// `trainCascade`. To resume, pass a cascade that it saw as `start`: the result is that of an unbroken run.
/// The model depends on neither the threads, the memory budget nor the instruction set.
template <FeaturePool Pool, CascadeObserver<FeatureOf<Pool>> Observer = detail::IgnoreProgress>
    requires ImageFeature<FeatureOf<Pool>>
[[nodiscard]] TrainedDetector<FeatureOf<Pool>> trainDetector(const Pool& pool, const TrainingPlan& plan,
                                                             Observer&& observer = {},
                                                             Cascade<FeatureOf<Pool>> start = {}) {
    return detail::DetectorTrainer<Pool>(pool, plan, std::move(start)).run(observer);
}

}  // namespace haarvest
