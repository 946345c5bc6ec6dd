#pragma once

#include <algorithm>
#include <cmath>
#include <haarvest/cascade/options.hpp>

namespace haarvest::detail {

/// An `adjustStage` that keeps every limit of `stage`. A few trees fit a few hundred positives but lose
/// unseen ones, so stages that hardly any window reaches get more trees than their rates demand, and spend
/// them on recall. A stage that can expect the last of `allNegatives` spends less, since no later one will
/// take out what it passes.
inline void strengthenLateStage(int depth, StageOptions& stage, double allNegatives) {
    constexpr double treesPerWindow = 0.1;
    constexpr double positivesTimesTrees = 40'000;
    const double share = std::pow(stage.maxFalseAlarm, depth);
    if (share > 0.02 || share <= 0 || stage.positives == 0) return;
    const double trees =
        (std::min)({treesPerWindow / share, positivesTimesTrees / static_cast<double>(stage.positives),
                    8.0 * depth, 1.0 * stage.maxTrees});
    stage.minTrees = (std::max)(stage.minTrees, static_cast<int>(trees));
    stage.minFalseAlarm = stage.maxFalseAlarm;
    if (share * allNegatives <= 2 * static_cast<double>(stage.negatives)) stage.maxEasing = 1.25;
}

}  // namespace haarvest::detail
