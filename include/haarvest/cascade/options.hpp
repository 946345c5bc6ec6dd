#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <haarvest/core/error.hpp>
#include <haarvest/core/threads.hpp>
#include <haarvest/learning/options.hpp>
#include <optional>

namespace haarvest {

/// How one stage is trained.
struct StageOptions {
    /// It fits the first this many positives that reach it; 0 for all. If fewer remain it goes on with those,
    /// and with fewer negatives in proportion.
    std::size_t positives = 0;
    std::size_t negatives = 2000;
    double minHitRate = 0.995;   ///< the share of its positives that must pass; above 0, up to 1
    double maxFalseAlarm = 0.5;  ///< it is done when no more than this share of its negatives pass; 0 to 1
    /// The threshold is lowered until about this share of its negatives pass, so that what `minTrees` gains
    /// goes to recall. From 0 to `maxFalseAlarm`.
    double minFalseAlarm = 0;
    /// It is lowered by at most this many times its distance from the positives' median; from 0 to 100.
    double maxEasing = 2;
    int minTrees = 1;
    int maxTrees = 500;  ///< a stage that reaches this is kept, though it misses `maxFalseAlarm`
    // The rest are as in `BoostOptions`.
    int maxSplits = 0;
    int maxDepth = 0;
    double shrinkage = 1;
    double trimming = 0.95;
    double minLeafWeight = 0;
    StartWeights start = StartWeights::usual;
    Rules rules = Rules::haartraining;
    SearchOptions search{};  ///< its seed is mixed with the cascade's and with the stage's position
    /// A finished stage that passes more than this share of its negatives gives up its weakest positives
    /// until it does not, but keeps `worstHitRate` of them. Both are from 0 to 1.
    double worstFalseAlarm = 1;
    double worstHitRate = 0.9;
};

struct CascadeOptions {
    int stages = 14;  ///< the most on any path from a root to a leaf
    StageOptions stage{};
    /// How many branches there may be beyond the first: 0 makes a chain, and -1 sets no limit.
    int maxTreeSplits = 0;
    std::size_t minPos = 500;  ///< the fewest positives that may found a branch
    /// Mirrors the features of every second tree, for objects that look the same in a mirror. It needs a
    /// `MirrorablePool`, and the pool may then leave out one of each mirrored pair.
    bool symmetric = false;
    /// This many positives, at the end of a range, are never fitted. Each stage's threshold meets
    /// `minHitRate` on them too.
    std::size_t heldOut = 0;
    /// A branch ends when no more than this share of all negatives pass it. Unset, it is
    /// `stage.maxFalseAlarm` to the power of `stages`, divided by the number of branches that `maxTreeSplits`
    /// allows.
    std::optional<double> branchFalseAlarm{};
    /// The negatives count as used up when a source gives fewer than this, and fewer than a stage wants.
    std::size_t minNegatives = 20;
    /// How many negatives are mined behind each last stage to report its false-alarm rate; 0 leaves that out.
    std::size_t closingNegatives = 100;
    /// May change a copy of `stage` for the stages at one depth, from 0. The same depth must give the same.
    std::function<void(int depth, StageOptions& stage)> adjustStage{};
    std::uint64_t seed = 0;
    Threads threads{};
    /// A stage that passes more than this share of its negatives is dropped, and its branch ends.
    double uselessFalseAlarm = 1;
    /// Makes a soft cascade, in which each stage goes on from the score of those above it.
    bool carriesScore = false;
    /// If above 0, so many negatives are mined first, and show whether a branch has reached its target.
    /// Mining a whole stage's negatives takes longest just where they turn out not to be needed.
    std::size_t probeNegatives = 0;
};

namespace detail {

/// Boosting checks the rest.
inline void validate(const StageOptions& stage) {
    detail::require(stage.negatives >= 1, "a stage needs at least 1 negative");
    detail::require(stage.minHitRate > 0 && stage.minHitRate <= 1,
                    "minHitRate must be above 0 and at most 1, not ", stage.minHitRate);
    detail::require(stage.maxFalseAlarm >= 0 && stage.maxFalseAlarm <= 1,
                    "maxFalseAlarm must be from 0 to 1, not ", stage.maxFalseAlarm);
    detail::require(stage.minFalseAlarm >= 0 && stage.minFalseAlarm <= stage.maxFalseAlarm,
                    "minFalseAlarm must be from 0 to maxFalseAlarm, not ", stage.minFalseAlarm);
    detail::require(stage.maxEasing >= 0 && stage.maxEasing <= 100, "maxEasing must be from 0 to 100, not ",
                    stage.maxEasing);
    for (const double share : {stage.worstFalseAlarm, stage.worstHitRate})
        detail::require(share >= 0 && share <= 1,
                        "worstFalseAlarm and worstHitRate must be from 0 to 1, not ", share);
    detail::require(stage.maxTrees >= 1, "maxTrees must be at least 1, not ", stage.maxTrees);
    detail::require(stage.minTrees >= 1 && stage.minTrees <= stage.maxTrees,
                    "minTrees must be from 1 to maxTrees (", stage.maxTrees, "), not ", stage.minTrees);
}

inline void validate(const CascadeOptions& options) {
    detail::require(options.stages >= 1, "stages must be at least 1, not ", options.stages);
    detail::validate(options.stage);
    detail::require(options.minPos >= 1, "minPos must be at least 1");
    detail::require(options.minNegatives >= 1, "minNegatives must be at least 1");
    const double target = options.branchFalseAlarm.value_or(0);
    detail::require(target >= 0 && target <= 1, "branchFalseAlarm must be from 0 to 1, not ", target);
    detail::require(options.uselessFalseAlarm >= 0 && options.uselessFalseAlarm <= 1,
                    "uselessFalseAlarm must be from 0 to 1, not ", options.uselessFalseAlarm);
}

}  // namespace detail
}  // namespace haarvest
