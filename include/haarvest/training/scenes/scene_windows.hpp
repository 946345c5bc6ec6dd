#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/cascade/positive_source.hpp>
#include <haarvest/cascade/sample_source.hpp>
#include <haarvest/detection/scan/scanner.hpp>
#include <haarvest/training/detail/bare_patch.hpp>
#include <haarvest/training/scenes/priority_sample.hpp>
#include <haarvest/training/scenes/scene_stream.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// Cuts the windows of a soft cascade, with their margin, out of varied scenes. Every call sees new scenes.
class WindowCutter {
public:
    WindowCutter(SceneStream& scenes, const SizeSeries& sizes, PixelNeeds needs, const ProposalRecipe& recipe)
        : scenes_(scenes),
          sizes_(sizes),
          needs_(needs),
          recipe_(recipe),
          count_(scenes.countFor(recipe.pixels)) {}

    [[nodiscard]] std::vector<Planes> positives(std::uint64_t pass) const {
        return sampled(pass, recipe_.positives, [&](const SceneStream::Visit& visit, const Offer& offer) {
            for (const Marked& object : visit.scene.objects) {
                for (int draw = scenes_.drawsOf(object, static_cast<double>(recipe_.positives), count_,
                                                visit.random);
                     draw > 0; --draw)
                    offer(detail::jittered(detail::shapedAs(sizes_.object, object.box), recipe_.jitter,
                                           visit.random),
                          1);
            }
        });
    }

    /// The windows beside no object that `scanner` accepts, or any without one.
    [[nodiscard]] Mined<Planes> negatives(const Scanner* scanner, std::uint64_t pass,
                                          std::size_t wanted) const {
        std::atomic<std::int64_t> scanned = 0;
        std::atomic<std::int64_t> passed = 0;
        std::vector<Scanner::Scratch> scratch(scenes_.workers().concurrency());
        const std::size_t quota = 8 * wanted / count_ + 1;
        std::vector<Planes> windows =
            sampled(pass, wanted, [&](const SceneStream::Visit& visit, const Offer& offer) {
                std::vector<Layer> layers;
                scenes_.sizesIn(visit, sizes_).plan(visit.scene.picture.size(), layers);
                std::vector<Rect> boxes;
                for (const Layer& layer : layers) {
                    scanned += layer.corners.area() / layer.step / layer.step;
                    list(visit, layer, scanner, quota / layers.size() + 1, scratch[visit.worker], boxes);
                }
                // A picture that is full of mistakes gives more than others, but not in proportion.
                const double importance = std::pow(static_cast<double>(boxes.size()), 0.75) /
                                          static_cast<double>((std::min)(boxes.size(), quota));
                std::size_t tried = 0;
                std::size_t taken = 0;
                for (; tried < boxes.size() && taken < quota; ++tried) {
                    std::swap(boxes[tried], boxes[tried + visit.random.below(boxes.size() - tried)]);
                    if (!isBackground(visit.scene, boxes[tried])) continue;
                    offer(boxes[tried], importance);
                    ++taken;
                }
                if (tried > 0) passed += static_cast<std::int64_t>(boxes.size() * taken / tried);
            });
        return {std::move(windows),
                scanner == nullptr ? 1 : static_cast<double>(passed) / static_cast<double>(scanned + 1)};
    }

private:
    using Offer = FunctionRef<void(Rect, double)>;

    [[nodiscard]] std::vector<Planes> sampled(
        std::uint64_t pass, std::size_t wanted,
        FunctionRef<void(const SceneStream::Visit&, const Offer&)> offerIn) const {
        const Rect object{sizes_.object.x + needs_.margin, sizes_.object.y + needs_.margin,
                          sizes_.object.width, sizes_.object.height};
        PrioritySample sample(wanted);
        std::vector<Planes> slots(wanted);
        scenes_.forEach(pass, count_, [&](const SceneStream::Visit& visit) {
            offerIn(visit, [&](Rect box, double importance) {
                const std::uint64_t tint = visit.random.next();
                sample.offer(importance, visit.index, visit.random, [&](std::size_t slot) {
                    detail::cutAround(visit.scene.picture, box, object, needs_.around(sizes_.window),
                                      slots[slot]);
                    Random own(tint);
                    scenes_.tint(slots[slot], own);
                });
            });
        });
        std::vector<Planes> windows;
        for (const PrioritySample::Entry& entry : sample.kept())
            windows.push_back(std::move(slots[entry.slot]));
        return windows;
    }

    void list(const SceneStream::Visit& visit, const Layer& layer, const Scanner* scanner,
              std::size_t atRandom, Scanner::Scratch& scratch, std::vector<Rect>& boxes) const {
        const Octaves& picture = visit.scene.picture;
        std::vector<Hit> hits;
        if (scanner != nullptr)
            scanner->scan(picture.sourceFor(layer.size), layer.size, layer.corners, {.step = layer.step},
                          scratch, hits);
        for (std::size_t i = 0; scanner == nullptr && i < atRandom; ++i) {
            hits.push_back({layer.corners.x + visit.random.between(0, layer.size.width),
                            layer.corners.y + visit.random.between(0, layer.size.height)});
        }
        const Rect object = sizes_.object;
        for (const Hit& hit : hits)
            boxes.push_back(
                detail::boxInPicture({hit.x + object.x, hit.y + object.y, object.width, object.height},
                                     layer.size, picture.size()));
    }

    [[nodiscard]] bool isBackground(const Scene& scene, Rect box) const {
        return !scene.isDoubtful(box) && std::ranges::none_of(scene.objects, [&](const Marked& object) {
            return haarvest::intersectionOverUnion(object.box, box) > recipe_.overlap ||
                   haarvest::intersectionOverUnion(detail::shapedAs(sizes_.object, object.box), box) >
                       recipe_.overlap;
        });
    }

    SceneStream& scenes_;
    SizeSeries sizes_;
    PixelNeeds needs_;
    const ProposalRecipe& recipe_;
    std::size_t count_;
};

/// The `PositiveSource` and the `SampleSource` of a feature that asks for more than a grey window.
template <ImageFeature F>
class SceneWindows {
public:
    using Sample = Patch<F>;

    SceneWindows(SceneStream& scenes, const SizeSeries& sizes, const ProposalRecipe& recipe)
        : cutter_(scenes, sizes, pixelNeeds<F>, recipe), window_(sizes.window), workers_(scenes.workers()) {}

    [[nodiscard]] Drawn<Sample> draw(const Cascade<F>& cascade, int leaf, Threads /*threads*/) {
        positives_.clear();
        positives_ = patchesOf(cutter_.positives(detail::seedAt(cascade, leaf, 1)));
        Drawn<Sample> drawn;
        for (const Sample& sample : positives_) drawn.fitted.push_back(&sample);
        return drawn;
    }

    [[nodiscard]] Mined<Sample> mine(const Cascade<F>& cascade, int leaf, std::size_t wanted,
                                     Threads /*threads*/) {
        std::optional<Scanner> scanner;
        if (leaf != noStage) scanner.emplace(ImageCascade<F>{cascade.branch(leaf), window_});
        Mined<Planes> mined =
            cutter_.negatives(scanner ? &*scanner : nullptr, detail::seedAt(cascade, leaf, 2), wanted);
        return {patchesOf(std::move(mined.samples)), mined.passRate};
    }

private:
    [[nodiscard]] std::vector<Sample> patchesOf(std::vector<Planes> windows) const {
        return detail::toPatches<Sample>(std::move(windows), workers_);
    }

    WindowCutter cutter_;
    Size window_;
    Workers& workers_;
    std::vector<Sample> positives_;
};

}  // namespace haarvest::detail
