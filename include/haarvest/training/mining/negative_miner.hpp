#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <haarvest/cascade/sample_source.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/detection/scan/scanner.hpp>
#include <haarvest/model/cascade.hpp>
#include <haarvest/training/image_source.hpp>
#include <haarvest/training/mining/options.hpp>
#include <haarvest/training/mining/survivors.hpp>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace haarvest {
namespace detail {

template <class Sample>
std::vector<Sample> toPatches(std::vector<GrayImage> images, Workers& workers) {
    std::vector<std::optional<Sample>> made(images.size());
    workers.forEach(images.size(),
                    [&](std::size_t i, std::size_t /*worker*/) { made[i].emplace(std::move(images[i])); });
    std::vector<Sample> patches;
    patches.reserve(made.size());
    for (std::optional<Sample>& patch : made) patches.push_back(std::move(*patch));
    return patches;
}

}  // namespace detail

/// A `SampleSource` of hard negatives: the windows of object-free pictures, at all scales, that the stages so
/// far accept. They are spread over all pictures and differ in their pixels. Each window is scanned once;
/// after that only survivors meet a new stage. The negatives depend on nothing but the pictures, the options
/// and the stages. A temporary source of pictures is kept; any other must outlive the miner, which is for
/// one thread at a time.
template <ImageFeature F, std::constructible_from<GrayImage> Sample = Patch<F>>
class NegativeMiner {
public:
    template <ImageSource Images>
    NegativeMiner(Images&& pictures, Size window, const MiningOptions& options = {})
        : NegativeMiner(detail::AnyImages(std::forward<Images>(pictures)), window, options) {}

    NegativeMiner(detail::AnyImages pictures, Size window, const MiningOptions& options)
        : backgrounds_(std::move(pictures), window, options),
          window_(window),
          minContrast_(options.minContrast) {}

    [[nodiscard]] Mined<Sample> mine(const Cascade<F>& cascade, int leaf, std::size_t wanted,
                                     Threads threads = {}) {
        detail::Workers workers(threads);
        detail::Survivors& survivors = survivorsOf(cascade, leaf, workers);
        const Scan scan(*this, cascade.branch(leaf), workers);
        auto draw = backgrounds_.draw(survivors, wanted, detail::seedAt(cascade, leaf, 0), scan, workers);
        return {detail::toPatches<Sample>(std::move(draw.patches), workers), draw.passRate};
    }

private:
    struct Scan {
        Scan(const NegativeMiner& miner, Cascade<F> chain, const detail::Workers& workers)
            : scanner(ImageCascade<F>{
                  .cascade = std::move(chain), .window = miner.window_, .minContrast = miner.minContrast_}),
              scratch(workers.concurrency()) {}

        void operator()(GrayView image, Size layer, Rect corners, std::vector<detail::Hit>& hits,
                        std::size_t worker) const {
            scanner.scan(image, layer, corners, detail::Tile::step, scratch[worker], hits);
        }

        detail::Scanner scanner;
        mutable std::vector<detail::Scanner::Scratch> scratch;
    };

    /// Tells paths apart by their numbers, so that one miner can serve several trainings.
    static std::uint64_t keyOf(const Cascade<F>& cascade, int leaf) {
        std::uint64_t key = 0;
        const auto add = [&](double number) { key = detail::mix(key, std::bit_cast<std::uint64_t>(number)); };
        for (const int stage : cascade.path(leaf)) {
            add(cascade[stage].threshold);
            for (const Tree<F>& tree : cascade[stage].trees) {
                for (const Node<F>& node : tree.nodes) add(node.threshold);
                std::ranges::for_each(tree.leaves, add);
            }
        }
        return key;
    }

    /// Derives a leaf's survivors from its parent's, which are dropped once every child has its own.
    detail::Survivors& survivorsOf(const Cascade<F>& cascade, int leaf, detail::Workers& workers) {
        const auto [own, isNew] = known_.try_emplace(keyOf(cascade, leaf));
        if (!isNew || leaf == noStage) return own->second;
        const auto inherited = known_.find(keyOf(cascade, cascade.parent(leaf)));
        if (inherited == known_.end()) return own->second;

        bool siblingWaits = false;
        for (int child = cascade.firstChild(cascade.parent(leaf)); child != noStage;
             child = cascade.nextSibling(child)) {
            siblingWaits = siblingWaits || !known_.contains(keyOf(cascade, child));
        }
        detail::Survivors survivors =
            siblingWaits ? inherited->second : std::move(known_.extract(inherited).mapped());
        Cascade<F> last;
        last.add(cascade[leaf]);
        backgrounds_.filter(survivors, Scan(*this, std::move(last), workers), workers);
        return own->second = std::move(survivors);
    }

    detail::Backgrounds backgrounds_;
    Size window_;
    double minContrast_;
    std::map<std::uint64_t, detail::Survivors> known_;
};

}  // namespace haarvest
