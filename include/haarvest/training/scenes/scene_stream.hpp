#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/detection/look/size_series.hpp>
#include <haarvest/training/scenes/scene_varier.hpp>
#include <vector>

namespace haarvest::detail {

/// An endless supply of varied scenes. A pass has about as many pixels however many pictures there are.
class SceneStream {
public:
    /// One scene of a pass. Its draws depend on neither the thread nor the other scenes.
    struct Visit {
        const Scene& scene;
        Random& random;
        std::size_t index;
        std::size_t worker;
    };

    /// It takes the pictures that the store has now. One of them must be whole, and one have an object.
    SceneStream(SceneStore& store, const SceneRecipe& recipe, Symmetry symmetry, std::uint64_t seed,
                Workers& workers)
        : varier_{store, recipe.variation, symmetry},
          recipe_(recipe),
          seed_(seed),
          workers_(workers),
          scratch_(workers.concurrency()) {
        std::vector<double> counts;
        for (std::size_t index = 0; const SceneStore::Entry& entry : store.entries()) {
            if (!entry.objects.empty()) donors_.push_back(index);
            if (entry.picture.isWhole()) (entry.objects.empty() ? backgrounds_ : marked_).push_back(index);
            for (const Marked& object : entry.objects) {
                counts.resize((std::max)(counts.size(), static_cast<std::size_t>(object.label) + 1));
                ++counts[static_cast<std::size_t>(object.label)];
            }
            ++index;
        }
        for (const double count : counts)
            weights_.push_back(std::pow((std::max)(count, 1.0), -recipe.classBalance));
        constexpr int tints = 512;
        Random random(seed);
        for (int i = 0; i < tints; ++i)
            tints_.emplace_back(random, recipe.variation, recipe.variation.ownTint, store.planes());
        measureScenes();
    }

    [[nodiscard]] std::size_t countFor(double pixels) const {
        return std::clamp(static_cast<std::size_t>(pixels / meanPixels_), recipe_.variation.leastCount,
                          recipe_.variation.mostCount);
    }

    /// How often to draw an object, so that a pass over `count` scenes gives about `wanted` samples.
    [[nodiscard]] int drawsOf(const Marked& object, double wanted, std::size_t count, Random& random) const {
        return static_cast<int>(wanted / static_cast<double>(count) / meanWeight_ * weightOf(object) +
                                random.unit());
    }

    /// About how many windows a search of these sizes has in a picture that was shrunk as the store's are.
    [[nodiscard]] double windowsPerScene(const SizeSeries& sizes) const {
        const double step = sizes.step * sizes.sizeAt(sizes.phase) * varier_.store.zoom() /
                            std::sqrt(static_cast<double>(sizes.object.area()));
        return meanPixels_ / (step * step) / (1 - std::exp2(-2.0 / ChannelModel::sizesPerOctave));
    }

    /// Gives a sample a tint of its own, so that those of one scene differ.
    void tint(Planes& pixels, Random& random) const { tints_[random.below(tints_.size())].apply(pixels); }

    /// The sizes to mine in a scene, at a phase of its own.
    [[nodiscard]] SizeSeries sizesIn(const Visit& visit, SizeSeries sizes) const {
        const double side = std::sqrt(static_cast<double>(sizes.object.area()));
        sizes.least = (std::max)(sizes.least * visit.scene.zoom, (std::min)(sizes.least, side / 2));
        sizes.most = (std::max)(sizes.most * visit.scene.zoom, sizes.least);
        sizes.phase = visit.random.unit();
        return sizes;
    }

    /// Calls `body` concurrently on the scenes of the pass with this number.
    void forEach(std::uint64_t pass, std::size_t count, FunctionRef<void(const Visit&)> body) {
        const std::vector<std::size_t> order = orderOf(detail::mix(seed_, pass), count);
        workers_.forEach(count, [&](std::size_t index, std::size_t worker) {
            Random random(detail::mix(detail::mix(seed_, pass), index));
            auto& [scene, piece] = scratch_[worker];
            varier_.vary(order[index], random, scene);
            if (random.unit() < recipe_.variation.pasted || marked_.empty())
                varier_.paste(donors_[random.below(donors_.size())], random, scene, piece);
            scene.picture.halve();
            body({scene, random, index, worker});
        });
    }

    [[nodiscard]] Workers& workers() const { return workers_; }

private:
    [[nodiscard]] double weightOf(const Marked& object) const {
        return weights_[static_cast<std::size_t>(object.label)];
    }

    /// Each picture comes once before any comes twice.
    [[nodiscard]] std::vector<std::size_t> orderOf(std::uint64_t seed, std::size_t count) const {
        const double bare = static_cast<double>(backgrounds_.size()) /
                            static_cast<double>(backgrounds_.size() + marked_.size());
        const auto bareCount =
            marked_.empty()
                ? count
                : static_cast<std::size_t>(std::ceil((std::min)(bare, recipe_.variation.backgrounds) *
                                                     static_cast<double>(count)));
        std::vector<std::size_t> order;
        Random random(seed);
        const auto take = [&](std::vector<std::size_t> pictures, std::size_t wanted) {
            random.shuffle(pictures);
            for (std::size_t i = 0; i < wanted; ++i) order.push_back(pictures[i % pictures.size()]);
        };
        take(marked_, count - bareCount);
        take(backgrounds_, bareCount);
        return order;
    }

    void measureScenes() {
        constexpr std::size_t count = 100;
        std::vector<std::array<double, 2>> each(count);
        forEach(0, count, [&](const Visit& visit) {
            each[visit.index][0] = static_cast<double>(visit.scene.picture.size().area());
            for (const Marked& object : visit.scene.objects) each[visit.index][1] += weightOf(object);
        });
        for (const auto [pixels, weight] : each) {
            meanPixels_ += pixels / count;
            meanWeight_ += weight / count;
        }
        detail::require(meanWeight_ > 0, "every object is under ", recipe_.variation.leastSize,
                        " pixels a side; enlarge the pictures");
    }

    SceneVarier varier_;
    const SceneRecipe& recipe_;
    std::uint64_t seed_;
    Workers& workers_;
    std::vector<std::pair<Scene, Planes>> scratch_;
    std::vector<std::size_t> marked_;
    std::vector<std::size_t> backgrounds_;
    std::vector<std::size_t> donors_;
    std::vector<double> weights_;  ///< by class
    std::vector<Tint> tints_;
    double meanPixels_ = 0;
    double meanWeight_ = 0;
};

}  // namespace haarvest::detail
