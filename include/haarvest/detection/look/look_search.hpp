#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/detection/detect_options.hpp>
#include <haarvest/detection/look/look_program.hpp>
#include <haarvest/detection/look/size_series.hpp>
#include <haarvest/detection/merging.hpp>
#include <haarvest/detection/scan/window_search.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

/// The work of a `Detector` with a `ChannelModel` on one image, with all the memory and threads that it
/// takes.
class LookSearch {
public:
    struct Model {
        const Scanner& scanner;
        Rect objectBox;  ///< in the scanner's window
        const LookProgram& look;
    };

    explicit LookSearch(bool forReuse) : windows_(forReuse) {}

    /// The weak detections too, until the next call.
    std::vector<LabeledDetection>& run(const Model& model, ImageView image, const DetectOptions& options,
                                       ScanStatistics* statistics) {
        detail::checkOptions(options);
        detail::require(!options.openCv,
                        "OpenCV cannot run a channel model, so there are no boxes of its to give");
        detections_.clear();
        const Rect region = detail::regionOf(image.size(), options);
        if (region.empty()) return detections_;
        picture_.assign(image.crop(region), model.scanner.program().needs, options.mirror);
        planLayers(model, picture_.size(), options);
        propose(model, statistics != nullptr ? Threads(1) : options.threads,
                {.stageLimit = options.stageLimit, .statistics = statistics}, 1);
        judged_.clear();
        for (std::size_t view = 0; view < picture_.views(); ++view) {
            fitProposals(model, view, detail::proposalOverlapAt(options.step));
            lookAtEach(
                [&](Candidate& one, Lens& lens) { model.look.judge(picture_.octaves(view), one, lens); });
            for (Candidate one : candidates_) {
                if (view == 1) one.box.x = region.width * finePerPixel - one.box.x - one.box.width;
                if (one.score > 0) judged_.push_back(one);
            }
        }
        if (options.minNeighbors > 0) {
            slots_.resize(judged_.size());
            judged_.resize(detail::mergeJudged(judged_, slots_).size());
        }
        listDetections(model.look, region, options);
        return detections_;
    }

    /// For training: the boxes that would be judged in a picture that is `zoom` times as large as the model's
    /// were. There are fewer near each other than in detection, and no more than `most`.
    std::span<const Candidate> candidates(const Model& model, const Octaves& picture, const SizeSeries& sizes,
                                          double zoom, std::size_t most) {
        picture_.borrow(picture);
        sizes.plan(picture.size(), layers_);
        propose(model, 1, {}, zoom);
        fitProposals(model, 0, trainingOverlap, most);
        return candidates_;
    }

    /// A size flag widens the model's range as well as narrowing it.
    std::span<const Layer> planLayers(const Model& model, Size picture, const DetectOptions& options) {
        const Rect object = model.objectBox;
        const ScanProgram& program = model.scanner.program();
        const double side = std::sqrt(static_cast<double>(object.area()));
        SizeSeries sizes{program.window, object,
                         detail::roundUp((std::max)(options.step, 1), program.needs.cell),
                         model.look.leastSize, model.look.mostSize};
        sizes.limitBy(options);
        layers_.clear();
        if (options.scales.empty()) sizes.plan(picture, layers_);
        for (const double scale : options.scales) {
            sizes.least = sizes.most = scale * side;
            sizes.plan(picture, oneLayer_);
            layers_.insert(layers_.end(), oneLayer_.begin(), oneLayer_.end());
        }
        return layers_;
    }

    [[nodiscard]] static double handicapOf(const Model& model, const Layer& layer, double zoom = 1) {
        return model.look.handicap(layer.scale * std::sqrt(static_cast<double>(model.objectBox.area())) /
                                   zoom);
    }

private:
    void propose(const Model& model, Threads threads, ScanOptions scan, double zoom) {
        scan.measure = Measure::lastScore;
        found_ = windows_.run(model.scanner, picture_, layers_, threads, [&](const Layer& layer) {
            ScanOptions own = scan;
            own.step = layer.step;
            own.handicap = handicapOf(model, layer, zoom);
            return own;
        });
    }

    void fitProposals(const Model& model, std::size_t view, double overlap,
                      std::size_t most = DetectOptions::maxWindows) {
        candidates_.clear();
        for (const auto& [layer, foundIn, hit] : found_) {
            if (foundIn != view) continue;
            candidates_.push_back(detail::proposalAt(hit.x, hit.y, hit.measure, model.objectBox,
                                                     layers_[layer].size, picture_.size()));
        }
        merge(candidates_, overlap);
        if (candidates_.size() > most) candidates_.resize(most);
        lookAtEach([&](Candidate& one, Lens& lens) { model.look.fit(picture_.octaves(view), one, lens); });
        merge(candidates_, fittedOverlap);
    }

    void lookAtEach(FunctionRef<void(Candidate&, Lens&)> look) {
        constexpr std::size_t perTask = 16;
        Workers& workers = windows_.workers();
        if (lenses_.size() < workers.concurrency()) lenses_.resize(workers.concurrency());
        workers.forEach(detail::ceilDiv(candidates_.size(), perTask),
                        [&](std::size_t task, std::size_t worker) {
                            const std::size_t end = (std::min)((task + 1) * perTask, candidates_.size());
                            for (std::size_t index = task * perTask; index < end; ++index)
                                look(candidates_[index], lenses_[worker]);
                        });
    }

    void merge(std::vector<Candidate>& boxes, double overlap) {
        slots_.resize(boxes.size());
        boxes.resize(detail::mergeCandidates(boxes, slots_, overlap).size());
    }

    void listDetections(const LookProgram& look, Rect region, const DetectOptions& options) {
        for (const Candidate& one : judged_) {
            Rect box = detail::toPixels(one.box);
            box = haarvest::intersection({box.x + region.x, box.y + region.y, box.width, box.height}, region);
            if (detail::isListed(box, options.minSize, options.maxSize))
                detections_.push_back({{box, one.neighbors, look.probability(one)}, one.label});
        }
        detail::sortFromBest(std::span(detections_));
    }

    WindowSearch windows_;
    SearchedPicture picture_;
    std::vector<Layer> layers_;
    std::vector<Layer> oneLayer_;
    std::span<const WindowSearch::Found> found_;
    std::vector<Lens> lenses_;
    std::vector<Candidate> candidates_;
    std::vector<Candidate> judged_;
    std::vector<MergeSlot> slots_;
    std::vector<LabeledDetection> detections_;
};

}  // namespace haarvest::detail
