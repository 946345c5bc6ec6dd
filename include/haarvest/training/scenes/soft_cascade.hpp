#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/cascade/training.hpp>
#include <haarvest/features/tile.hpp>
#include <haarvest/training/scenes/scene_windows.hpp>
#include <haarvest/training/training_options.hpp>
#include <utility>

namespace haarvest::detail {

/// Gentle boosting with leaves that a `SummingScan` can add as bytes.
struct ByteGentleBoost : GentleBoost {
    double shrinkage = 1;

    [[nodiscard]] double leaf(const Side& side) const {
        return std::clamp(std::round(side.mean() * shrinkage * summedUnit), 1.0 - summedUnit,
                          summedUnit - 1.0) /
               summedUnit;
    }
};

/// Trains a cascade of two-level trees that carries its score, on windows of varied scenes.
template <FeaturePool Pool, class Observer>
[[nodiscard]] TrainedCascade<FeatureOf<Pool>> trainSoftCascade(
    Cascade<FeatureOf<Pool>> start, const Pool& pool, SceneStream& scenes, const SizeSeries& sizes,
    const ProposalRecipe& recipe, const TrainingOptions& options, Observer&& observer) {
    const auto adjust = [&](int depth, StageOptions& stage) {
        stage.maxTrees = recipe.trees[(std::min)(static_cast<std::size_t>(depth), recipe.trees.size() - 1)];
        // Branches are granted where they need fewer trees, so they must be free to.
        stage.minTrees = options.maxTreeSplits == 0 ? stage.maxTrees : stage.maxTrees / 4;
        stage.minFalseAlarm = stage.maxFalseAlarm = depth < 2 ? recipe.firstPassing : recipe.passing;
    };
    SceneWindows<FeatureOf<Pool>> windows(scenes, sizes, recipe);
    return haarvest::continueCascade(
        std::move(start), pool, windows, windows, ByteGentleBoost{{}, recipe.shrinkage},
        {.stages = recipe.stages,
         .stage = {.negatives = recipe.negatives,
                   .minHitRate = recipe.hitRate,
                   .maxEasing = recipe.easing,
                   .maxDepth = options.stumps ? 1 : 2,
                   .trimming = 0.99,
                   .search = {.candidates = recipe.candidates, .shortlist = 1}},
         .maxTreeSplits = options.maxTreeSplits,
         .minPos = recipe.positives / 10,
         .branchFalseAlarm = (std::min)(recipe.enoughPassing / scenes.windowsPerScene(sizes), 0.5),
         .minNegatives = recipe.negatives / 20 + 1,
         .closingNegatives = 0,
         .adjustStage = adjust,
         .seed = options.seed,
         .threads = scenes.workers(),
         .carriesScore = true},
        observer);
}

}  // namespace haarvest::detail
