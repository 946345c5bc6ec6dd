#pragma once

#include <algorithm>
#include <haarvest/core/detail/compiled.hpp>
#include <haarvest/detection/channel_model.hpp>
#include <haarvest/detection/detail/cascade_boxes.hpp>
#include <haarvest/detection/detail/search_goal.hpp>
#include <haarvest/detection/detect_options.hpp>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/detection/scan_statistics.hpp>
#include <haarvest/grouping/rect_traits.hpp>
#include <haarvest/imaging/image_view.hpp>
#include <limits>
#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace haarvest {

namespace detail {

class LookProgram;

/// Holds a search whose type is known only where it is run.
struct AnySearch {
    virtual ~AnySearch() = default;
};

/// A size argument of `detectMultiScale`: a `Size`, a `cv::Size`, or `{width, height}`.
struct SizeArgument {
    SizeArgument(int width, int height) : size{(std::max)(width, 0), (std::max)(height, 0)} {}
    SizeArgument() = default;

    template <class Other>
        requires requires(Other other) { Size{other.width, other.height}; }
    SizeArgument(Other other) : SizeArgument(other.width, other.height) {}

    Size size;
};

}  // namespace detail

/// Finds objects of all sizes with a cascade. It does not refer to the model that it was built from, and is
/// cheap to copy. Any number of threads may use one detector at once. Results are the same for every thread
/// count and instruction set. Bad options throw `std::invalid_argument`.
class Detector {
public:
    /// The memory and threads of `detect`, kept from one image to the next. One call at a time may use it,
    /// with any detector.
    class Workspace {
        friend class Detector;

        bool forReuse_ = true;
        std::unique_ptr<detail::AnySearch> search_;
        std::unique_ptr<detail::AnySearch> looks_;
        std::vector<Detection> plain_;
        std::vector<LabeledDetection> labeled_;
    };

    /// Throws `std::invalid_argument` if the model is unsound, as when a feature lies outside the window,
    /// or if it has no stage, as a failed training leaves it.
    template <ImageFeature F>
    explicit Detector(const ImageCascade<F>& model)
        : program_(std::make_shared<const detail::ScanProgram>(model)),
          objectBox_(model.objectBox),
          labels_{model.label},
          minScore_(model.minScore),
          usualSide_(model.usualSide) {
        detail::require(!model.cascade.empty(), "the model has no stage, so it would accept every window");
    }

    HAARVEST_DECL explicit Detector(const ChannelModel& model);

    template <class... Model>
    explicit Detector(const std::variant<Model...>& model)
        : Detector(std::visit([](const auto& held) { return Detector(held); }, model)) {}

    [[nodiscard]] Size window() const { return program_->window; }
    /// The names of the model's classes. A cascade has one, which may be empty.
    [[nodiscard]] const std::vector<std::string>& labels() const { return labels_; }
    /// If not, pictures should be read in colour.
    [[nodiscard]] bool seesOnlyGray() const { return program_->needs.planes == 1; }

    /// Whether `detect` with these options gives a box that it gives with `all` set too.
    [[nodiscard]] bool keeps(const Detection& found, const DetectOptions& options = {}) const {
        if (found.score < options.minScore) return false;
        if (options.all || options.openCv || options.minNeighbors == 0) return true;
        if (!look_ && found.neighbors <= options.minNeighbors) return false;
        // Fewer stages give other scores than those that the threshold was chosen for.
        const bool overridden =
            options.minScore > std::numeric_limits<double>::lowest() || options.stageLimit != 0;
        if (overridden) return true;
        return minScore_ > 0 || look_ ? found.score >= minScore_ : isSupported(found, options);
    }

    /// The objects: a cascade's by size, then row, then column, and a `ChannelModel`'s from the best down.
    /// Boxes lie inside the image and the region.
    [[nodiscard]] std::vector<Detection> detect(ImageView image, const DetectOptions& options = {}) const {
        return searchOnce(image, options, {});
    }

    /// The same, in a list that belongs to the workspace and lasts until its next use. After the first image
    /// of a size nothing is allocated, unless more windows are accepted than 4096 and than ever before.
    [[nodiscard]] const std::vector<Detection>& detect(ImageView image, const DetectOptions& options,
                                                       Workspace& workspace) const {
        return search(workspace, image, options, {});
    }

    /// The same objects, with their classes.
    [[nodiscard]] std::vector<LabeledDetection> detectLabeled(ImageView image,
                                                              const DetectOptions& options = {}) const {
        Workspace once = singleUse();
        return std::move(searchLabeled(once, image, options, {}));
    }

    [[nodiscard]] const std::vector<LabeledDetection>& detectLabeled(ImageView image,
                                                                     const DetectOptions& options,
                                                                     Workspace& workspace) const {
        return searchLabeled(workspace, image, options, {});
    }

    /// Runs the search on one thread, and counts how far its windows get.
    [[nodiscard]] ScanStatistics statistics(ImageView image, const DetectOptions& options = {}) const {
        ScanStatistics counts;
        counts.stages.resize(program_->steps.size());
        static_cast<void>(searchOnce(image, options, {detail::Measure::nothing, &counts}));
        return counts;
    }

    /// `cv::CascadeClassifier::detectMultiScale`, with exactly the results of OpenCV 4.6, on all cores. `Box`
    /// is `Rect`, `cv::Rect` or any other `RectLike` type. The flags are ignored, as they are there.
    template <detail::WritableRect Box>
    void detectMultiScale(ImageView image, std::vector<Box>& objects, double scaleFactor = 1.1,
                          int minNeighbors = 3, int /*flags*/ = 0, detail::SizeArgument minSize = {},
                          detail::SizeArgument maxSize = {}) const {
        copyBoxes(searchOnce(image, openCvOptions(scaleFactor, minNeighbors, minSize, maxSize),
                             {detail::Measure::nothing}),
                  objects);
    }

    /// Also gives the number of windows in each group.
    template <detail::WritableRect Box>
    void detectMultiScale(ImageView image, std::vector<Box>& objects, std::vector<int>& numDetections,
                          double scaleFactor = 1.1, int minNeighbors = 3, int /*flags*/ = 0,
                          detail::SizeArgument minSize = {}, detail::SizeArgument maxSize = {}) const {
        const std::vector<Detection> found = searchOnce(
            image, openCvOptions(scaleFactor, minNeighbors, minSize, maxSize), {detail::Measure::nothing});
        copyBoxes(found, objects);
        numDetections.clear();
        for (const Detection& detection : found) numDetections.push_back(detection.neighbors);
    }

    /// With `outputRejectLevels`, also gives for each group the number of stages in the model and the highest
    /// score that the last stage gave one of its windows. Without it, those lists are emptied.
    template <detail::WritableRect Box>
    void detectMultiScale(ImageView image, std::vector<Box>& objects, std::vector<int>& rejectLevels,
                          std::vector<double>& levelWeights, double scaleFactor = 1.1, int minNeighbors = 3,
                          int /*flags*/ = 0, detail::SizeArgument minSize = {},
                          detail::SizeArgument maxSize = {}, bool outputRejectLevels = false) const {
        const std::vector<Detection> found = searchOnce(
            image, openCvOptions(scaleFactor, minNeighbors, minSize, maxSize), {detail::Measure::lastScore});
        copyBoxes(found, objects);
        rejectLevels.assign(outputRejectLevels ? found.size() : 0, static_cast<int>(program_->steps.size()));
        levelWeights.resize(rejectLevels.size());
        for (std::size_t i = 0; i < levelWeights.size(); ++i) levelWeights[i] = found[i].score;
    }

private:
    [[nodiscard]] bool isSupported(const Detection& found, const DetectOptions& options) const {
        const int width = objectBox_.empty() ? window().width : objectBox_.width;
        return detail::isSupported(found, options.minNeighbors, options.step == 0, width);
    }

    [[nodiscard]] static DetectOptions openCvOptions(double scaleFactor, int minNeighbors,
                                                     detail::SizeArgument minSize,
                                                     detail::SizeArgument maxSize) {
        return {.scaleFactor = scaleFactor,
                .minNeighbors = (std::max)(minNeighbors, 0),
                .minSize = minSize.size,
                .maxSize = maxSize.size,
                .openCv = true};
    }

    template <class Box>
    static void copyBoxes(const std::vector<Detection>& found, std::vector<Box>& objects) {
        objects.resize(found.size());
        for (std::size_t i = 0; i < found.size(); ++i) {
            detail::assignRect(objects[i], detail::rectCast<double>(found[i].box));
        }
    }

    [[nodiscard]] std::vector<Detection> searchOnce(ImageView image, const DetectOptions& options,
                                                    detail::SearchGoal goal) const {
        Workspace once = singleUse();
        return std::move(search(once, image, options, goal));
    }

    [[nodiscard]] static Workspace singleUse() {
        Workspace workspace;
        workspace.forReuse_ = false;
        return workspace;
    }

    HAARVEST_DECL std::vector<Detection>& search(Workspace& work, ImageView image,
                                                 const DetectOptions& options, detail::SearchGoal goal) const;
    HAARVEST_DECL std::vector<LabeledDetection>& searchLabeled(Workspace& work, ImageView image,
                                                               const DetectOptions& options,
                                                               detail::SearchGoal goal) const;

    std::shared_ptr<const detail::ScanProgram> program_;
    Rect objectBox_;
    std::shared_ptr<const detail::LookProgram> look_;  ///< of a `ChannelModel`
    /// Its search. Only that constructor names it, so that a program without such a model does not compile
    /// it.
    std::vector<LabeledDetection>& (*searchLooks_)(const Detector&, Workspace&, ImageView,
                                                   const DetectOptions&, ScanStatistics*) = nullptr;
    std::vector<std::string> labels_;
    double minScore_;
    double usualSide_ = 0;
};

}  // namespace haarvest

#ifndef HAARVEST_COMPILED
#include <haarvest/detection/detector.ipp>
#endif
