#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/detection/detail/cascade_boxes.hpp>
#include <haarvest/detection/detail/search_goal.hpp>
#include <haarvest/detection/detect_options.hpp>
#include <haarvest/detection/scan/pyramid.hpp>
#include <haarvest/detection/scan/window_search.hpp>
#include <haarvest/grouping/detail/grouper.hpp>
#include <haarvest/grouping/rect_predicates.hpp>
#include <haarvest/imaging/image_view.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

/// The work of a `Detector` on one image, with all the memory and threads that it takes.
class Search {
public:
    /// With `forReuse`, each thread takes at once all the memory that any image could need of it.
    explicit Search(bool forReuse) : forReuse_(forReuse), windows_(forReuse) {}

    /// `objectBox` is the model's. The result lasts until the next call. It has the weak detections too, but
    /// for those that OpenCV's rules drop.
    std::vector<Detection>& run(const Scanner& scanner, Rect objectBox, ImageView image,
                                const DetectOptions& options, SearchGoal goal) {
        detail::checkOptions(options);
        const Size window = scanner.program().window;
        region_ = detail::regionOf(image.size(), options);
        object_ = options.openCv || objectBox.empty() ? Rect{0, 0, window.width, window.height} : objectBox;
        const PixelNeeds needs = scanner.program().needs;
        Pyramid(region_.size(), window, object_, options, needs.cell).plan(layers_);
        detections_.clear();
        if (layers_.empty()) return detections_;
        picture_.assign(image.crop(region_), needs, options.mirror);
        if (forReuse_ && boxes_.capacity() < expectedHits) reserveResults();
        found_ = windows_.run(
            scanner, picture_, layers_, goal.statistics != nullptr ? Threads(1) : options.threads,
            [&](const Layer& layer) { return scanOptionsFor(layer, needs.cell, options, goal); });
        if (options.openCv && options.minNeighbors > 0) {
            groupAsOpenCv(options.minNeighbors, goal.measure);
        } else {
            for (const Found& found : found_) detections_.push_back({boxOf(found), 1, found.hit.measure});
            for (Detection& one : detections_) one.score *= detail::sizePrior(one.box, goal.usualSide);
            if (options.minNeighbors > 0) mergeWindows();
        }
        bringInside(options.openCv);
        return detections_;
    }

private:
    using Found = WindowSearch::Found;
    static constexpr std::size_t expectedHits = WindowSearch::expectedHits;

    [[nodiscard]] static ScanOptions scanOptionsFor(const Layer& layer, int cell,
                                                    const DetectOptions& options, SearchGoal goal) {
        ScanOptions scan{.step = layer.step,
                         .stageLimit = options.stageLimit,
                         .skipAfterRejection = options.openCv && layer.step <= 2,
                         .measure = goal.measure,
                         .statistics = goal.statistics};
        if (options.openCv) scan.minContrast = openCvMinContrast;
        if (!options.openCv && options.step == 0 && layer.step == 2 && cell == 1)
            scan.refineWithin = layer.corners;
        return scan;
    }

    void reserveResults() {
        detections_.reserve(expectedHits);
        slots_.reserve(expectedHits);
        // Pairs that lie apart ask the most of the grouper.
        boxes_.resize(expectedHits);
        for (int i = 0; Rect & box : boxes_) {
            box = {i / 2 % 64 * 32 + i % 2, i / 128 * 32, 16, 16};
            ++i;
        }
        groupBoxes(1);
    }

    /// In the region's coordinates.
    [[nodiscard]] Rect boxOf(const Found& found) const {
        const float scale = layers_[found.layer].scale;
        const Size size = detail::scaled(object_.size(), scale);
        const int x = detail::scaled(found.hit.x + object_.x, scale);
        return {found.view == 0 ? x : region_.width - x - size.width,
                detail::scaled(found.hit.y + object_.y, scale), size.width, size.height};
    }

    /// Whether boxes are similar, and how far one may stick out of another and still be nested: OpenCV's
    /// value.
    static constexpr double groupingEps = 0.2;

    void groupBoxes(int minNeighbors) {
        grouper_.run(boxes_, NoScores{}, SimilarRects(groupingEps),
                     {.minMembers = minNeighbors + 1, .nestedMargin = groupingEps});
    }

    void mergeWindows() {
        slots_.resize(detections_.size());
        detections_.resize(detail::mergeCascadeWindows(std::span(detections_), slots_).size());
    }

    void groupAsOpenCv(int minNeighbors, Measure measure) {
        boxes_.clear();
        for (const Found& found : found_) boxes_.push_back(boxOf(found));
        if (std::ssize(boxes_) <= minNeighbors) return;
        groupBoxes(minNeighbors);
        for (const GroupSummary& group : grouper_.groups())
            detections_.push_back({detail::mergedBox(boxes_, group)});
        for (std::size_t i = 0; i < found_.size(); ++i) {
            const int label = grouper_.labels()[i];
            if (label >= 0)
                addWindow(detections_[static_cast<std::size_t>(label)], found_[i].hit.measure, measure);
        }
        if (measure == Measure::lastScore) return;
        for (Detection& detection : detections_)
            detection.score = std::sqrt(std::sqrt(std::sqrt(detection.score)));
    }

    /// Margins are combined by their 8-norm: the best windows count most, and more of them count for more.
    /// Squares and square roots, unlike other powers, give the same bits everywhere.
    static void addWindow(Detection& detection, double value, Measure measure) {
        if (measure == Measure::lastScore) {
            detection.score = detection.neighbors == 0 ? value : (std::max)(detection.score, value);
        } else {
            const double fourth = (value * value) * (value * value);
            detection.score += detail::rounded(fourth * fourth);
        }
        ++detection.neighbors;
    }

    /// OpenCV cuts off what sticks out. The default moves the box instead, so that its size stays within the
    /// limits.
    void bringInside(bool openCv) {
        for (Detection& detection : detections_) {
            Rect& box = detection.box;
            if (!openCv) box = detail::movedInside(box, region_.size());
            box = haarvest::intersection({region_.x + box.x, region_.y + box.y, box.width, box.height},
                                         region_);
        }
        std::erase_if(detections_, [](const Detection& detection) { return detection.box.empty(); });
    }

    bool forReuse_;
    WindowSearch windows_;
    SearchedPicture picture_;
    Rect region_;
    Rect object_;
    std::vector<Layer> layers_;
    std::span<const Found> found_;
    std::vector<Rect> boxes_;
    Grouper grouper_;
    std::vector<MergeSlot> slots_;
    std::vector<Detection> detections_;
};

}  // namespace haarvest::detail
