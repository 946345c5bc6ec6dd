#pragma once

#include <cstddef>
#include <cstdint>
#include <haarvest/core/threads.hpp>
#include <vector>

namespace haarvest {

/// How the best split of a node is found.
struct SearchOptions {
    /// Tries every threshold of every feature, in place of screening and then refining a short list.
    bool exact = false;
    /// How many features are screened for a split; a larger pool is sampled. 0 chooses by the kind of pool.
    std::size_t candidates = 0;
    /// Bytes for cached feature values. What does not fit is recomputed, so it never changes the model.
    std::size_t memory = std::size_t{1} << 30U;
    std::uint64_t seed = 0;
    /// How many of the screened features are then refined. 0 takes as many as cost little beside the
    /// screening.
    std::size_t shortlist = 0;
};

/// Whose small print to follow where OpenCV's two trainers differ.
enum class Rules {
    /// Trees grow best first.
    haartraining,
    /// Trees grow breadth first, and leave alone nodes that are nearly pure or have 10 samples or fewer.
    /// Values within 2^-22 stay together. Trimming spares the first tree and drops one sample more.
    traincascade
};

struct CartOptions {
    int maxSplits = 0;                  ///< 0 for no limit
    int maxDepth = 0;                   ///< 0 for no limit; a stump has depth 1
    double minLeafWeight = 0;           ///< as a share of the total weight, up to 0.5
    std::vector<double> weights{};      ///< one for each sample; empty for equal ones
    std::vector<std::size_t> subset{};  ///< the samples to learn from; empty for all
    SearchOptions search{};
    Threads threads{};
};

/// The weight that each class starts with.
enum class StartWeights {
    usual,     ///< balanced, but equal for `LogitBoost` and under `Rules::traincascade`
    balanced,  ///< half for each class
    equal      ///< that of its samples
};

struct BoostOptions {
    int rounds = 100;
    /// Limits on each tree, where 0 sets none. With neither set, the trees are stumps.
    int maxSplits = 0;
    int maxDepth = 0;
    double shrinkage = 1;  ///< scales every leaf; above 0, up to 1
    double trimming = 1;   ///< a tree learns from the heaviest samples, which hold this share of the weight
    double minLeafWeight = 0;  ///< as a share of the weight that the tree learns from, up to 0.5
    StartWeights start = StartWeights::usual;
    std::vector<double> weights{};  ///< one for each sample; empty for equal ones
    Rules rules = Rules::haartraining;
    SearchOptions search{};
    Threads threads{};
    /// Each sample's score before the first tree, such as that of earlier models; empty for 0. The updater
    /// weighs by it, but the model's own score does not include it.
    std::vector<double> scores{};
};

}  // namespace haarvest
