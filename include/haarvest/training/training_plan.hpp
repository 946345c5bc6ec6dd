#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/cascade/options.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/core/threads.hpp>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/training/mining/negative_pictures.hpp>
#include <haarvest/training/objects/object_folds.hpp>
#include <haarvest/training/objects/object_samples.hpp>
#include <haarvest/training/training_set.hpp>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace haarvest {

/// What is left at 0 or unset is chosen from the data.
struct TrainingOptions {
    /// Unset, it follows the boxes' shapes and sizes, and takes in a margin if they have surroundings.
    Size window{};
    /// The most stages. Training also ends when false alarms are rare enough or the negatives are used up.
    int stages = 0;
    /// Whether an object's mirror image is an object too.
    std::optional<bool> mirror{};
    /// Objects that set the thresholds and are never fitted, and pictures on which false alarms are counted.
    /// If it is empty, both are held out of the training set.
    TrainingSet validation{};
    Threads threads{};
    /// In bytes. Beyond what a stage's samples need it changes the speed, and never the model.
    std::size_t memory = std::size_t{2} << 30U;
    /// How many variants of the objects, and how many negatives, each stage learns from.
    std::size_t positives = 0;
    std::size_t negatives = 0;
    std::uint64_t seed = 0;
};

namespace detail {
template <class Pool>
class DetectorTrainer;
}  // namespace detail

/// The choices for one training, made by looking at the data. It has its own copy of the set, which borrows
/// what the original does. Throws `std::invalid_argument` if there is no object, or no background as large as
/// the window.
class TrainingPlan {
public:
    explicit TrainingPlan(TrainingSet set, const TrainingOptions& options = {})
        : TrainingPlan(std::move(set.pictures_), options,
                       *std::make_unique<detail::Workers>(options.threads)) {}

    /// The options, with every choice filled in.
    [[nodiscard]] const TrainingOptions& options() const { return options_; }
    [[nodiscard]] Size window() const { return layout_.window; }
    /// Where the object lies in the window.
    [[nodiscard]] Rect objectBox() const { return layout_.object; }
    [[nodiscard]] std::size_t objects() const { return objects_.trainingCount(); }
    /// How many groups the objects form, when those from one picture and near copies count as one.
    [[nodiscard]] std::size_t sources() const { return objects_.sources; }
    /// Training ends when no more than this share of background windows pass. It is looser for few objects,
    /// where each further stage loses more of those that are unlike them.
    [[nodiscard]] double falseAlarmTarget() const {
        return std::clamp(2e-3 / static_cast<double>(objects_.distinct), 1.5e-6, 1e-5);
    }

    /// These stages with the plan's window and contrast gate, as when an observer saves a checkpoint.
    template <ImageFeature F>
    [[nodiscard]] ImageCascade<F> modelOf(Cascade<F> cascade) const {
        return {std::move(cascade), window(), objectBox().size() == window() ? Rect{} : objectBox(),
                objects_.minContrast};
    }

private:
    template <class Pool>
    friend class detail::DetectorTrainer;

    TrainingPlan(detail::PictureList pictures, const TrainingOptions& options, detail::Workers& workers)
        : pictures_(std::move(pictures)),
          options_(options),
          layout_(layoutFor(pictures_, options)),
          objects_(pictures_, &options_.validation.pictures_, layout_, workers),
          negatives_(pictures_, &options_.validation.pictures_, objects_.all(), objects_.trainingCount(),
                     layout_, options.seed) {
        options_.window = layout_.window;
        options_.mirror = options.mirror.value_or(objects_.mirrorable);
        if (options_.stages == 0) options_.stages = 30;
        // Time and memory go with the samples' pixels.
        const auto affordable =
            static_cast<std::size_t>(std::max<std::int64_t>(8'000'000 / layout_.window.area(), 600));
        const std::size_t useful = std::clamp<std::size_t>(10 * objects_.distinct, 2000, 9000);
        if (options_.positives == 0) options_.positives = (std::min)(useful, affordable);
        if (options_.negatives == 0) options_.negatives = (std::min)(useful, affordable);
    }

    static detail::WindowLayout layoutFor(const detail::PictureList& pictures,
                                          const TrainingOptions& options) {
        const auto hasObject = [](const detail::Picture& picture) { return !picture.labels.boxes.empty(); };
        detail::require(std::ranges::any_of(pictures.all(), hasObject), "the training set has no object");
        detail::require(options.stages >= 0, "the number of stages must not be negative");
        if (options.window == Size{}) return detail::chooseWindow(pictures);
        detail::requireWindow(options.window, 3);
        return {options.window, {0, 0, options.window.width, options.window.height}};
    }

    [[nodiscard]] std::size_t heldOutVariants() const {
        return objects_.holdsOut() ? (options_.positives + 2) / 3 : 0;
    }

    /// Every stage has more trees than its rates demand, and spends them on recall: stages that only just
    /// meet their targets lose the objects that they have not seen. The first meet most windows, so they have
    /// stumps.
    [[nodiscard]] StageOptions stageOptions(int stage) const {
        constexpr double falseAlarm = 0.4;
        const bool stumps = stage < 4;
        const int trees = (std::min)(8 + stage * (stumps ? 7 : 5), 120);
        return {.negatives = options_.negatives,
                .minHitRate = 0.99,
                .maxFalseAlarm = falseAlarm,
                .minFalseAlarm = falseAlarm,
                .minTrees = trees,
                .maxTrees = trees + trees / 5,
                .maxSplits = stumps ? 1 : 3,
                .trimming = 0.98};
    }

    detail::PictureList pictures_;
    TrainingOptions options_;
    detail::WindowLayout layout_;
    detail::ObjectFolds objects_;
    detail::NegativePictures negatives_;
};

}  // namespace haarvest
