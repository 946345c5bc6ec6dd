#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/detection/detect_options.hpp>
#include <haarvest/detection/merging.hpp>
#include <haarvest/detection/scan/pyramid.hpp>
#include <haarvest/detection/scan/scanner.hpp>
#include <haarvest/grouping/detail/grouper.hpp>
#include <haarvest/grouping/rect_predicates.hpp>
#include <haarvest/imaging/image_view.hpp>
#include <haarvest/imaging/warp.hpp>
#include <mutex>
#include <optional>
#include <tuple>
#include <vector>

namespace haarvest::detail {

/// What is asked of a search besides its options.
struct SearchGoal {
    /// With `meanMargin` a detection has its documented score. With `lastScore` it has the highest last-stage
    /// score of its windows.
    Measure measure = Measure::meanMargin;
    ScanStatistics* statistics = nullptr;
};

/// The work of a `Detector` on one image, with all the memory and threads that it takes.
class Search {
public:
    /// With `forReuse`, each thread takes at once all the memory that any image could need of it.
    explicit Search(bool forReuse) : forReuse_(forReuse) {}

    /// `objectBox` is the model's. The result lasts until the next call. It has the weak detections too, but
    /// for those that OpenCV's rules drop.
    std::vector<Detection>& run(const Scanner& scanner, Rect objectBox, ImageView image,
                                const DetectOptions& options, SearchGoal goal) {
        detail::checkOptions(options);
        const Size window = scanner.program().window;
        const Rect whole{0, 0, image.size().width, image.size().height};
        region_ = options.region == Rect{} ? whole : haarvest::intersection(options.region, whole);
        object_ = options.openCv || objectBox.empty() ? Rect{0, 0, window.width, window.height} : objectBox;
        Pyramid(region_.size(), window, object_, options).plan(layers_);
        found_.clear();
        detections_.clear();
        if (layers_.empty()) return detections_;
        views_[0] = detail::grayOf(image.crop(region_), gray_);
        if (options.mirror) views_[1] = detail::mirrorInto(views_[0], mirrored_);
        listBands(window, options.mirror);
        scanBands(scanner, options, goal);
        if (options.openCv && options.minNeighbors > 0) {
            groupAsOpenCv(options.minNeighbors, goal.measure);
        } else {
            for (const Found& found : found_) detections_.push_back({boxOf(found), 1, found.hit.measure});
            if (options.minNeighbors > 0) mergeWindows();
        }
        bringInside(options.openCv);
        return detections_;
    }

private:
    /// Room for this many accepted windows is taken up front.
    static constexpr std::size_t expectedHits = 4096;

    /// A smaller image is searched in about the time that starting threads takes.
    static constexpr std::int64_t leastAreaForThreads = 10'000;

    /// Some whole rows of windows: what one thread takes at a time.
    struct Band {
        std::size_t view;
        std::size_t layer;
        Rect corners;
    };

    struct Found {
        std::size_t layer;
        std::size_t view;
        Hit hit;
    };

    struct Worker {
        Scanner::Scratch scratch;
        std::vector<Hit> hits;
        std::vector<const ScanProgram*> reservedFor;
    };

    /// Small layers come last, which evens out the threads' ends.
    void listBands(Size window, bool mirrored) {
        bands_.clear();
        for (std::size_t index = 0; index < layers_.size(); ++index) {
            const Rect corners = layers_[index].corners;
            const int step = layers_[index].step;
            const int rows =
                detail::evenShare(detail::ceilDiv(corners.height, step), detail::tileRows(window, step));
            for (std::size_t view = 0; view < (mirrored ? 2U : 1U); ++view) {
                for (int y = 0; y < corners.height; y += rows * step) {
                    const int height = (std::min)(rows * step, corners.height - y);
                    bands_.push_back({view, index, {corners.x, corners.y + y, corners.width, height}});
                }
            }
        }
    }

    void prepareWorkers(const Scanner& scanner, Threads threads) {
        if (!workers_ || threads != threads_) workers_.emplace(threads_ = threads);
        const std::size_t count = (std::min)(workers_->concurrency(), bands_.size());
        if (state_.size() < count) state_.resize(count);
        if (!forReuse_) return;
        for (Worker& worker : state_) {
            if (std::ranges::count(worker.reservedFor, &scanner.program()) != 0) continue;
            scanner.reserve(worker.scratch);
            worker.hits.reserve(expectedHits);
            worker.reservedFor.push_back(&scanner.program());
        }
        if (boxes_.capacity() < expectedHits) reserveResults();
    }

    void reserveResults() {
        found_.reserve(expectedHits);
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

    void scanBands(const Scanner& scanner, const DetectOptions& options, SearchGoal goal) {
        const bool alone = goal.statistics != nullptr || (!forReuse_ && region_.area() < leastAreaForThreads);
        prepareWorkers(scanner, alone ? Threads(1) : options.threads);
        workers_->forEach(bands_.size(), [&](std::size_t index, std::size_t worker) {
            const Band& band = bands_[index];
            const Layer& layer = layers_[band.layer];
            ScanOptions scan{.step = layer.step,
                             .stageLimit = options.stageLimit,
                             .skipAfterRejection = options.openCv && layer.step <= 2,
                             .measure = goal.measure,
                             .statistics = goal.statistics};
            if (options.openCv) scan.minContrast = openCvMinContrast;
            if (!options.openCv && options.step == 0 && layer.step == 2) scan.refineWithin = layer.corners;
            std::vector<Hit>& hits = state_[worker].hits;
            hits.clear();
            scanner.scan(views_[band.view], layer.size, band.corners, scan, state_[worker].scratch, hits);
            std::ranges::sort(hits, {}, [](const Hit& hit) { return std::pair(hit.y, hit.x); });
            const std::lock_guard lock(mutex_);
            if (goal.statistics != nullptr) return;
            detail::require(found_.size() + hits.size() <= DetectOptions::maxWindows,
                            "the model accepts over ", DetectOptions::maxWindows,
                            " windows of this picture, too many to merge; train more stages, "
                            "or search a smaller region or fewer sizes");
            for (const Hit& hit : hits) found_.push_back({band.layer, band.view, hit});
        });
        const auto place = [](const Found& found) {
            return std::tuple(found.layer, found.view, found.hit.y, found.hit.x);
        };
        if (!std::ranges::is_sorted(found_, {}, place)) std::ranges::sort(found_, {}, place);
        found_.erase(std::ranges::unique(found_, {}, place).begin(), found_.end());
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
        detections_.resize(haarvest::mergeByScore(std::span(detections_), slots_).size());
        std::ranges::sort(detections_, {}, [](const Detection& one) {
            return std::tuple(one.box.width, one.box.y, one.box.x, one.box.height, one.score);
        });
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
            if (!openCv) {
                box.x = (std::max)(0, (std::min)(box.x, region_.width - box.width));
                box.y = (std::max)(0, (std::min)(box.y, region_.height - box.height));
            }
            box = haarvest::intersection({region_.x + box.x, region_.y + box.y, box.width, box.height},
                                         region_);
        }
        std::erase_if(detections_, [](const Detection& detection) { return detection.box.empty(); });
    }

    bool forReuse_;
    Threads threads_;
    std::optional<Workers> workers_;
    std::vector<Worker> state_;
    Rect region_;
    Rect object_;
    GrayImage gray_;
    GrayImage mirrored_;
    std::array<GrayView, 2> views_;  ///< as it is, and mirrored
    std::vector<Layer> layers_;
    std::vector<Band> bands_;
    std::mutex mutex_;  ///< guards `found_` while threads scan
    std::vector<Found> found_;
    std::vector<Rect> boxes_;
    Grouper grouper_;
    std::vector<MergeSlot> slots_;
    std::vector<Detection> detections_;
};

}  // namespace haarvest::detail
