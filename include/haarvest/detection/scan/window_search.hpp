#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/detection/scan/pyramid.hpp>
#include <haarvest/detection/scan/scanner.hpp>
#include <haarvest/imaging/octaves.hpp>
#include <haarvest/imaging/warp.hpp>
#include <mutex>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

namespace haarvest::detail {

/// What layers are made from: a picture as it is, and perhaps mirrored. Plain grey features get theirs
/// straight from the picture, as in OpenCV, and all others from its octaves.
class SearchedPicture {
public:
    void assign(ImageView image, PixelNeeds needs, bool mirrored) {
        size_ = image.size();
        views_ = mirrored ? 2 : 1;
        plain_ = needs.plain();
        borrowed_ = nullptr;
        if (plain_) {
            grays_[0] = detail::grayOf(image, gray_);
            if (mirrored) grays_[1] = detail::mirrorInto(grays_[0], mirrored_);
        } else {
            octaves_[0].assign(image, needs.planes);
            if (mirrored) octaves_[1].assignMirrored(octaves_[0].whole());
        }
    }

    void borrow(const Octaves& picture) {
        size_ = picture.size();
        views_ = 1;
        plain_ = false;
        borrowed_ = &picture;
    }

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] std::size_t views() const { return views_; }
    [[nodiscard]] const Octaves& octaves(std::size_t view) const {
        return borrowed_ != nullptr ? *borrowed_ : octaves_[view];
    }

    [[nodiscard]] PlanesView sourceFor(std::size_t view, Size layer) const {
        return plain_ ? PlanesView{grays_[view]} : octaves(view).sourceFor(layer);
    }

private:
    Size size_;
    std::size_t views_ = 1;
    bool plain_ = true;
    GrayImage gray_;
    GrayImage mirrored_;
    std::array<GrayView, 2> grays_;
    std::array<Octaves, 2> octaves_;
    const Octaves* borrowed_ = nullptr;
};

/// Shares the layers of one picture among threads, and collects the windows that are accepted.
class WindowSearch {
public:
    /// Room for this many accepted windows is taken up front.
    static constexpr std::size_t expectedHits = 4096;

    struct Found {
        std::size_t layer;
        std::size_t view;
        Hit hit;
    };

    /// With `forReuse`, each thread takes at once all the memory that any image could need of it.
    explicit WindowSearch(bool forReuse) : forReuse_(forReuse) {}

    /// The windows by layer, view, row and column, until the next call; none if statistics are taken.
    std::span<const Found> run(const Scanner& scanner, const SearchedPicture& picture,
                               std::span<const Layer> layers, Threads threads,
                               FunctionRef<ScanOptions(const Layer&)> optionsFor) {
        found_.clear();
        listBands(scanner.program().window, layers, picture.views());
        prepareWorkers(scanner,
                       !forReuse_ && picture.size().area() < leastAreaForThreads ? Threads(1) : threads);
        workers_->forEach(bands_.size(), [&](std::size_t index, std::size_t worker) {
            const Band& band = bands_[index];
            const Layer& layer = layers[band.layer];
            const ScanOptions options = optionsFor(layer);
            std::vector<Hit>& hits = state_[worker].hits;
            hits.clear();
            scanner.scan(picture.sourceFor(band.view, layer.size), layer.size, band.corners, options,
                         state_[worker].scratch, hits);
            if (options.statistics != nullptr) return;
            std::ranges::sort(hits, {}, [](const Hit& hit) { return std::pair(hit.y, hit.x); });
            const std::lock_guard lock(mutex_);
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
        return found_;
    }

    /// Those of the latest search.
    [[nodiscard]] Workers& workers() { return *workers_; }

private:
    /// A smaller image is searched in about the time that starting threads takes.
    static constexpr std::int64_t leastAreaForThreads = 10'000;

    /// Some whole rows of windows: what one thread takes at a time.
    struct Band {
        std::size_t view;
        std::size_t layer;
        Rect corners;
    };

    struct Worker {
        Scanner::Scratch scratch;
        std::vector<Hit> hits;
        std::vector<const ScanProgram*> reservedFor;
    };

    /// Small layers come last, which evens out the threads' ends.
    void listBands(Size window, std::span<const Layer> layers, std::size_t views) {
        bands_.clear();
        for (std::size_t index = 0; index < layers.size(); ++index) {
            const Rect corners = layers[index].corners;
            const int step = layers[index].step;
            const int rows =
                detail::evenShare(detail::ceilDiv(corners.height, step), detail::tileRows(window, step));
            for (std::size_t view = 0; view < views; ++view) {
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
        found_.reserve(expectedHits);
    }

    bool forReuse_;
    Threads threads_;
    std::optional<Workers> workers_;
    std::vector<Worker> state_;
    std::vector<Band> bands_;
    std::mutex mutex_;  ///< guards `found_` while threads scan
    std::vector<Found> found_;
};

}  // namespace haarvest::detail
