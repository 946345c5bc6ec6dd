#pragma once

#include <cstddef>
#include <functional>
#include <haarvest/cascade/options.hpp>
#include <haarvest/core/detail/compiled.hpp>
#include <haarvest/features/haar/pool.hpp>
#include <haarvest/learning/any_updater.hpp>
#include <haarvest/training/mining/image_store.hpp>
#include <haarvest/training/train_job.hpp>
#include <vector>

namespace haarvest::detail {

/// A training as OpenCV's programs know it: ready windows as positives, and every setting given.
struct PatchJob {
    std::vector<GrayImage> positives{};  ///< all of the window's size
    AnyImages backgrounds{};
    std::vector<GrayImage> negatives{};  ///< ready windows, used instead if there are no backgrounds
    CascadeOptions options{};
    AnyUpdater updater = GentleBoost{};
    HaarPoolOptions haar{};
    bool strengthensLateStages = false;
    std::size_t memory = 0;
    /// Is told how many bytes the samples alone may need, if that exceeds `memory`. They are held all the
    /// same.
    std::function<void(std::size_t)> overBudget{};
};

using PatchObserver = std::function<void(const TrainProgress&)>;

// Each grows `model`, whose window must be set.
HAARVEST_DECL CascadeReport trainOnPatches(ImageCascade<HaarFeature>& model, PatchJob job,
                                           const PatchObserver& tell);
HAARVEST_DECL CascadeReport trainOnPatches(ImageCascade<LbpFeature>& model, PatchJob job,
                                           const PatchObserver& tell);
HAARVEST_DECL CascadeReport trainOnPatches(ImageCascade<HogFeature>& model, PatchJob job,
                                           const PatchObserver& tell);

}  // namespace haarvest::detail

#ifndef HAARVEST_COMPILED
#include <haarvest/training/detail/patch_training.ipp>
#endif
