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
#include <haarvest/training/detail/bare_patch.hpp>
#include <haarvest/training/image_source.hpp>
#include <haarvest/training/mining/options.hpp>
#include <haarvest/training/mining/tile_miner.hpp>
#include <map>
#include <utility>
#include <vector>

namespace haarvest {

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
        : tiles_(std::move(pictures), window, options),
          window_(window),
          minContrast_(options.minContrast),
          objectBox_(options.objectBox) {
        detail::Random random(0);
        while (probes_.size() < 32) {
            GrayImage noise(window);
            const std::size_t greys = std::size_t{256} >> probes_.size() % 4;
            std::generate_n(noise.row(0), window.area(),
                            [&] { return static_cast<std::uint8_t>(random.below(greys)); });
            probes_.emplace_back(std::move(noise));
        }
    }

    /// With the window and the contrast gate of the model that is being trained, whatever the options say.
    NegativeMiner(detail::AnyImages pictures, const ImageCascade<F>& model, const MiningOptions& options = {})
        : NegativeMiner(std::move(pictures), model.window, gatedAt(model.minContrast, options)) {}

    /// These stages as a model that looks at just the windows that were mined for them.
    [[nodiscard]] ImageCascade<F> modelOf(Cascade<F> cascade) const {
        return {std::move(cascade), window_, objectBox_, minContrast_};
    }

    [[nodiscard]] Mined<Sample> mine(const Cascade<F>& cascade, int leaf, std::size_t wanted,
                                     Threads threads = {}) {
        detail::Workers workers(threads);
        const Scan scan(*this, cascade.branch(leaf), workers);
        detail::Survivors& survivors = survivorsOf(cascade, leaf, workers);
        auto draw = tiles_.draw(survivors, wanted, detail::seedAt(cascade, leaf, 0), scan, workers);
        return {detail::toPatches<Sample>(std::move(draw.patches), workers), draw.passRate};
    }

private:
    struct Scan {
        Scan(const NegativeMiner& miner, Cascade<F> chain, const detail::Workers& workers)
            : scanner(miner.modelOf(std::move(chain))), scratch(workers.concurrency()) {}

        void operator()(GrayView image, Size layer, Rect corners, std::vector<detail::Hit>& hits,
                        std::size_t worker) const {
            scanner.scan(image, layer, corners, detail::Tile::step, scratch[worker], hits);
        }

        detail::Scanner scanner;
        mutable std::vector<detail::Scanner::Scratch> scratch;
    };

    static MiningOptions gatedAt(double minContrast, MiningOptions options) {
        options.minContrast = minContrast;
        return options;
    }

    /// Tells paths apart, so that one miner can serve several trainings. A feature need not be comparable, so
    /// it is known by its values on some windows of noise.
    [[nodiscard]] std::uint64_t keyOf(const Cascade<F>& cascade, int leaf) const {
        std::uint64_t key = 0;
        const auto add = [&](double number) { key = detail::mix(key, std::bit_cast<std::uint64_t>(number)); };
        for (const int stage : cascade.path(leaf)) {
            add(cascade[stage].threshold);
            for (const Tree<F>& tree : cascade[stage].trees) {
                for (const Node<F>& node : tree.nodes) {
                    for (const double number : {node.threshold, 1.0 * node.left, 1.0 * node.right})
                        add(number);
                    std::ranges::for_each(node.subset.words, add);
                    for (const Patch<F>& probe : probes_) add(static_cast<double>(node.feature(probe)));
                }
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
            siblingWaits = siblingWaits || (child != leaf && !known_.contains(keyOf(cascade, child)));
        }
        detail::Survivors survivors =
            siblingWaits ? inherited->second : std::move(known_.extract(inherited).mapped());
        Cascade<F> last;
        last.add(cascade[leaf]);
        tiles_.filter(survivors, Scan(*this, std::move(last), workers), workers);
        return own->second = std::move(survivors);
    }

    detail::TileMiner tiles_;
    Size window_;
    double minContrast_;
    Rect objectBox_;
    std::vector<Patch<F>> probes_;
    std::map<std::uint64_t, detail::Survivors> known_;
};

}  // namespace haarvest
