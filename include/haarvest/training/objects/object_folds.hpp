#pragma once

#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/grouping/disjoint_sets.hpp>
#include <haarvest/training/objects/likeness.hpp>
#include <haarvest/training/objects/object_samples.hpp>
#include <span>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// The objects of a training, and which of them each stage may not fit. Without a validation set the sources
/// are dealt into folds, and the stages hold out each fold in turn: every threshold is set on unseen objects,
/// and yet the cascade learns from all.
class ObjectFolds {
public:
    static constexpr int folds = 5;

    ObjectFolds(const PictureList& pictures, const PictureList* validation, WindowLayout layout,
                Workers& workers)
        : window_(layout.window),
          objects_(detail::cutObjects(pictures, layout, workers)),
          training_(objects_.size()) {
        if (validation != nullptr) {
            for (ObjectSample& object : detail::cutObjects(*validation, layout, workers))
                objects_.push_back(std::move(object));
        }
        const std::vector<GrayImage> windows = plainWindows(0, training_, workers);
        minContrast = detail::contrastGate(windows);

        DisjointSets sets(training_);
        for (std::size_t i = 1; i < training_; ++i) {
            if (objects_[i].picture == objects_[i - 1].picture)
                sets.unite(static_cast<int>(i - 1), static_cast<int>(i));
        }
        const auto pictureCount = static_cast<std::size_t>(sets.count());
        detail::joinNearCopies(std::span(objects_).first(training_), windows, sets, workers);
        sources = static_cast<std::size_t>(sets.count());
        distinct = training_ - (pictureCount - sources);
        foldOf_ = sets.labels();
        mirrorable = detail::looksMirrorable(windows, foldOf_);
        for (int& fold : foldOf_) fold %= folds;
    }

    [[nodiscard]] const std::vector<ObjectSample>& all() const { return objects_; }
    [[nodiscard]] std::size_t trainingCount() const { return training_; }
    [[nodiscard]] bool validated() const { return objects_.size() > training_; }
    [[nodiscard]] bool holdsOut() const { return validated() || sources >= folds; }

    [[nodiscard]] bool isHeldOut(std::size_t object, int stage) const {
        return validated() ? object >= training_ : holdsOut() && foldOf_[object] == stage % folds;
    }

    [[nodiscard]] std::vector<GrayImage> plainWindows(std::size_t first, std::size_t count,
                                                      Workers& workers) const {
        std::vector<GrayImage> windows(count);
        workers.forEach(count, [&](std::size_t i, std::size_t /*worker*/) {
            windows[i] = detail::plainWindow(objects_[first + i], window_);
        });
        return windows;
    }

    /// Appends `count` fresh variants, spread evenly over the objects that this stage holds out, or over the
    /// others.
    void drawVariants(int stage, bool heldOut, std::size_t count, bool mirror, std::uint64_t seed,
                      std::vector<GrayImage>& variants, Workers& workers) const {
        std::vector<std::size_t> chosen;
        for (std::size_t object = 0; object < objects_.size(); ++object) {
            if (isHeldOut(object, stage) == heldOut) chosen.push_back(object);
        }
        seed = detail::mix(seed, 2 * static_cast<std::uint64_t>(stage) + (heldOut ? 1 : 0));
        Random(seed).shuffle(chosen);
        const std::size_t first = variants.size();
        variants.resize(first + count);
        workers.forEach(count, [&](std::size_t i, std::size_t /*worker*/) {
            Random random(detail::mix(seed, i));
            const bool mirrored = mirror && random.below(2) == 1;
            variants[first + i] = detail::relit(
                detail::movedWindow(objects_[chosen[i % chosen.size()]], window_, mirrored, random), random);
        });
    }

    std::size_t sources = 0;
    std::size_t distinct = 0;  ///< the objects, less their near copies
    double minContrast = 10;
    bool mirrorable = false;

private:
    Size window_;
    std::vector<ObjectSample> objects_;  ///< the validation set's come last
    std::size_t training_;
    std::vector<int> foldOf_;
};

}  // namespace haarvest::detail
