#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/cascade/stage_training.hpp>
#include <haarvest/training/objects/object_folds.hpp>
#include <tuple>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// The marked objects that look like background and unlike the others, the worst first. Each of `folds` is
/// scored by a small stage that has not seen it, and so is each of `unlearnt`. `background` are random
/// windows.
template <class Pool, class Sample>
[[nodiscard]] std::vector<const ObjectSample*> findStrays(const Pool& pool, const ObjectFolds& folds,
                                                          const std::vector<const ObjectSample*>& unlearnt,
                                                          const std::vector<Sample>& background,
                                                          const Recipe& recipe, std::size_t memory,
                                                          Workers& workers) {
    const StrayRecipe& strays = recipe.strays;
    if (!folds.holdsOut() || background.empty()) return {};
    std::vector<std::pair<double, const ObjectSample*>> scored;  // 0 is the mark of the background
    for (int turn = 0; turn < recipe.samples.folds; ++turn) {
        const auto seed = static_cast<std::uint64_t>(turn);
        const auto stage = haarvest::trainStage(
            pool, folds.variants<Sample>(folds.part(turn, false), background.size(), seed, workers),
            background, GentleBoost{},
            {.minTrees = strays.trees,
             .maxTrees = strays.trees,
             .search = {.candidates = strays.candidates, .memory = memory, .seed = seed}},
            workers);
        std::vector<double> scores;
        scores.reserve(background.size());
        for (const Sample& window : background) scores.push_back(stage.score(detail::unfolded(window)));
        const double mark = detail::quantile(scores, strays.backgroundShare);

        std::vector<const ObjectSample*> unseen = folds.part(turn, true);
        if (turn == 0) unseen.insert(unseen.end(), unlearnt.begin(), unlearnt.end());
        const std::size_t first = scored.size();
        scored.resize(first + unseen.size());
        workers.forEach(unseen.size(), [&](std::size_t i, std::size_t /*worker*/) {
            double sum = 0;
            for (std::size_t k = 0; k < strays.variants; ++k)
                sum += stage.score(Patch<FeatureOf<Pool>>(folds.variant(*unseen[i], detail::mix(i, k))));
            scored[first + i] = {sum / static_cast<double>(strays.variants) - mark, unseen[i]};
        });
    }
    std::ranges::sort(scored, {}, [](const auto& one) {
        return std::tuple(one.first, one.second->picture, one.second->box.y, one.second->box.x);
    });
    const double usual = scored[scored.size() / 2].first;
    // A sixth of a normal distribution lies more than one deviation below its middle.
    const double deviation = usual - scored[scored.size() / 6].first;
    const double limit = (std::min)(0.0, usual - strays.deviations * deviation);
    std::vector<const ObjectSample*> found;
    for (const auto& [score, object] : scored) {
        if (score < limit) found.push_back(object);
    }
    if (static_cast<double>(found.size()) > strays.mostShare * static_cast<double>(scored.size())) return {};
    return found;
}

}  // namespace haarvest::detail
