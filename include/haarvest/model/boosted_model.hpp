#pragma once

#include <cmath>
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

    /// Above 0 for the positive class.
    template <class Sample>
        requires Feature<F, Sample>
    [[nodiscard]] double score(const Sample& sample) const {
        return detail::sumOfTrees(trees, sample);
    }

    /// The score after each tree.
    template <class Sample>
        requires Feature<F, Sample>
    [[nodiscard]] std::vector<double> stagedScores(const Sample& sample) const {
        std::vector<double> scores;
        scores.reserve(trees.size());
        double sum = 0;
        for (const Tree<F>& tree : trees) scores.push_back(sum += tree.value(sample));
        return scores;
    }

    /// Of the positive class, were the classes as common as their starting weights made them.
    template <class Sample>
        requires Feature<F, Sample>
    [[nodiscard]] double probability(const Sample& sample) const {
        return 1 / (1 + std::exp(-logOddsPerScore * score(sample)));
    }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(trees, logOddsPerScore);
    }

    friend bool operator==(const BoostedModel&, const BoostedModel&) = default;
};

}  // namespace haarvest
