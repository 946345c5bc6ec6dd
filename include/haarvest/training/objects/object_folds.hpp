#pragma once

#include <cstddef>
#include <cstdint>
#include <haarvest/cascade/positive_source.hpp>
#include <haarvest/cascade/sample_source.hpp>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/training/detail/bare_patch.hpp>
#include <haarvest/training/objects/object_samples.hpp>
#include <map>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// Objects, dealt into folds by their sources. With fewer sources than folds, none is ever left out.
class ObjectFolds {
public:
    /// It borrows the objects and the recipe.
    ObjectFolds(std::vector<const ObjectSample*> objects, Size window, bool mirror, const Recipe& recipe)
        : objects_(std::move(objects)), window_(window), mirror_(mirror), recipe_(&recipe) {
        std::map<int, int> ranks;
        for (const ObjectSample* object : objects_) {
            const int rank = ranks.try_emplace(object->source, static_cast<int>(ranks.size())).first->second;
            foldOf_.push_back(rank % recipe.samples.folds);
        }
        holdsOut_ = std::ssize(ranks) >= recipe.samples.folds;
    }

    [[nodiscard]] bool holdsOut() const { return holdsOut_; }

    /// The objects that this turn leaves out, or the others.
    [[nodiscard]] std::vector<const ObjectSample*> part(int turn, bool leftOut) const {
        std::vector<const ObjectSample*> chosen;
        for (std::size_t i = 0; i < objects_.size(); ++i) {
            if ((holdsOut_ && foldOf_[i] == turn % recipe_->samples.folds) == leftOut)
                chosen.push_back(objects_[i]);
        }
        return chosen;
    }

    [[nodiscard]] GrayImage variant(const ObjectSample& object, std::uint64_t seed) const {
        Random random(seed);
        const Augmentation& limits = object.surrounded ? recipe_->scenes : recipe_->crops;
        const bool mirrored = mirror_ && random.below(2) == 1;
        return detail::relit(detail::movedWindow(object, window_, mirrored, limits, random), limits, random);
    }

    /// `count` fresh variants, spread evenly over the objects; none without any.
    template <class Sample>
    [[nodiscard]] std::vector<Sample> variants(std::vector<const ObjectSample*> objects, std::size_t count,
                                               std::uint64_t seed, Workers& workers) const {
        Random(seed).shuffle(objects);
        std::vector<GrayImage> windows(objects.empty() ? 0 : count);
        workers.forEach(windows.size(), [&](std::size_t i, std::size_t /*worker*/) {
            windows[i] = variant(*objects[i % objects.size()], detail::mix(seed, i));
        });
        return detail::toPatches<Sample>(std::move(windows), workers);
    }

private:
    std::vector<const ObjectSample*> objects_;
    Size window_;
    bool mirror_;
    const Recipe* recipe_;
    std::vector<int> foldOf_;
    bool holdsOut_ = false;
};

/// A `PositiveSource` that gives each stage new variants, and leaves out another fold at each depth.
template <class Patch>
class VariantSource {
public:
    using Sample = Patch;

    VariantSource(const ObjectFolds& folds, std::size_t fitted, std::size_t heldOut, std::uint64_t seed)
        : folds_(folds), fittedCount_(fitted), heldOutCount_(heldOut), seed_(seed) {}

    [[nodiscard]] Drawn<Sample> draw(const StageLinks& cascade, int leaf, Threads threads) {
        Workers workers(threads);
        const auto depth = static_cast<int>(cascade.path(leaf).size());
        const std::uint64_t seed = detail::seedAt(cascade, leaf, seed_);
        fitted_.clear();
        heldOut_.clear();
        fitted_ = folds_.variants<Sample>(folds_.part(depth, false), fittedCount_, seed, workers);
        heldOut_ = folds_.variants<Sample>(folds_.part(depth, true), heldOutCount_, ~seed, workers);
        Drawn<Sample> drawn;
        for (const Sample& sample : fitted_) drawn.fitted.push_back(&sample);
        for (const Sample& sample : heldOut_) drawn.heldOut.push_back(&sample);
        return drawn;
    }

private:
    const ObjectFolds& folds_;
    std::size_t fittedCount_;
    std::size_t heldOutCount_;
    std::uint64_t seed_;
    std::vector<Sample> fitted_;
    std::vector<Sample> heldOut_;
};

}  // namespace haarvest::detail
