#pragma once

#include <cmath>
#include <haarvest/core/detail/float_bits.hpp>
#include <haarvest/model/tree.hpp>
#include <string_view>
#include <vector>

namespace haarvest {

/// A sum of trees. It owns its features, and const use is thread-safe.
template <class F>
struct BoostedModel {
    static constexpr std::string_view modelName = "boosted";

    std::vector<Tree<F>> trees{};
    double logOddsPerScore = 1;  ///< set by the updater
    double logOddsOffset = 0;    ///< makes `probability` average to the positives' share of the training data
    double baseScore = 0;        ///< the score before the first tree: a regression's mean target, else 0

    /// Above 0 for the positive class; or the prediction of a regression.
    template <class Sample>
        requires Feature<F, Sample>
    [[nodiscard]] double score(const Sample& sample) const {
        return detail::sumOfTrees(trees, sample, baseScore);
    }

    /// The score after each tree.
    template <class Sample>
        requires Feature<F, Sample>
    [[nodiscard]] std::vector<double> stagedScores(const Sample& sample) const {
        std::vector<double> scores;
        scores.reserve(trees.size());
        double sum = baseScore;
        for (const Tree<F>& tree : trees) scores.push_back(sum += tree.value(sample));
        return scores;
    }

    /// Of the positive class, in data whose classes are as common as they were in training.
    template <class Sample>
        requires Feature<F, Sample>
    [[nodiscard]] double probability(const Sample& sample) const {
        return 1 / (1 + std::exp(-logOddsPerScore * score(sample) - logOddsOffset));
    }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(trees, logOddsPerScore);
        if (archive.version() >= 2) archive(logOddsOffset, baseScore);
        if (!detail::isFinite(logOddsPerScore + logOddsOffset + baseScore)) {
            archive.refuseIf("the model's scale or offset is not a finite number");
        }
    }

    friend bool operator==(const BoostedModel&, const BoostedModel&) = default;
};

}  // namespace haarvest
