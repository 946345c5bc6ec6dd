#pragma once

// Recipes for a microcontroller, whose tables must fit a budget and whose time goes into second looks.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/core/error.hpp>
#include <haarvest/detection/look/forest_view.hpp>
#include <haarvest/simd/simd.hpp>
#include <haarvest/training/scenes/recipe.hpp>
#include <haarvest/training/training_options.hpp>
#include <stdexcept>

namespace haarvest::detail {

/// The options' recipe. With a budget, a second look has under half the pixels, and fewer windows get one.
[[nodiscard]] inline SceneRecipe sceneRecipeOf(const TrainingOptions& options) {
    SceneRecipe recipe = options.recipe.channels;
    if (options.maxSize == 0) return recipe;
    detail::require(options.maxTreeSplits == 0, "a model with a size budget cannot have branches");
    recipe.look.object = (std::min)(recipe.look.object, 16.0);
    recipe.proposals.mostObject = recipe.proposals.leastObject;
    recipe.look.context = (std::min)(recipe.look.context, 0.25);
    recipe.proposals.enoughPassing = (std::min)(recipe.proposals.enoughPassing, 25.0);
    recipe.proposals.jitter.shift = (std::max)(recipe.proposals.jitter.shift, 0.06);  // for a step of 4
    return recipe;
}

/// The most bytes that the embedded detector's tables can have, for up to 32 layers.
[[nodiscard]] inline std::size_t tableBytes(const SceneRecipe& recipe, std::size_t classes) {
    constexpr std::size_t fixed = 2048;
    constexpr std::size_t perStage = 192;
    constexpr std::size_t perClass = 640;  // its name and its odds of sizes
    const auto bytesOf = [](const RoundRecipe& round, int perRound) {
        const int grown = round.rounds * perRound * round.trees;
        const auto count = static_cast<std::size_t>(grown);
        return ForestView{nullptr, nullptr, detail::roundUp(count, ForestView::together),
                          static_cast<std::size_t>(round.depth)}
            .bytes();
    };
    const auto& trees = recipe.proposals.trees;
    std::size_t bytes =
        fixed + classes * perClass + 4 * bytesOf(recipe.look.edges, 1) + bytesOf(recipe.look.objects, 2);
    if (classes > 1) bytes += classes * bytesOf(recipe.look.classes, 1);
    for (std::size_t stage = 0; stage < static_cast<std::size_t>(recipe.proposals.stages); ++stage) {
        const auto count = static_cast<std::size_t>(trees[(std::min)(stage, trees.size() - 1)]);
        bytes += perStage + ForestView{nullptr, nullptr, count, 2}.bytes();
    }
    return bytes;
}

/// Leaves about `share` of the bytes. A level less halves them, and fewer trees take longer steps.
inline void shrink(RoundRecipe& round, double share) {
    constexpr double mostShrinkage = 0.6;
    for (; share < 0.6 && round.depth > 2; share *= 2) --round.depth;
    const int trees = std::clamp(static_cast<int>(round.trees * share), 1, round.trees);
    round.shrinkage = (std::max)(
        round.shrinkage, (std::min)(round.shrinkage * std::sqrt(1.0 * round.trees / trees), mostShrinkage));
    round.trees = trees;
}

/// Throws `std::invalid_argument` if not even the smallest useful model fits.
[[nodiscard]] inline SceneRecipe fittedTo(std::size_t maxBytes, const SceneRecipe& recipe,
                                          std::size_t classes) {
    SceneRecipe reduced = recipe;
    for (double share = 1; share > 0.005; share *= 0.97) {
        reduced = recipe;
        for (RoundRecipe* round : {&reduced.look.edges, &reduced.look.objects, &reduced.look.classes})
            detail::shrink(*round, share);
        // The first stages take nearly all of the scan's time and few bytes, so they stay as they are.
        for (int& trees : reduced.proposals.trees)
            trees = (std::min)(trees, (std::max)(20, static_cast<int>(3 * share * trees)));
        if (detail::tableBytes(reduced, classes) <= maxBytes) return reduced;
    }
    detail::fail<std::invalid_argument>("a model of ", classes, classes == 1 ? " class" : " classes",
                                        " needs at least ",
                                        detail::ceilDiv(detail::tableBytes(reduced, classes), 1024),
                                        " KiB, but the budget is ", maxBytes / 1024, " KiB");
}

}  // namespace haarvest::detail
