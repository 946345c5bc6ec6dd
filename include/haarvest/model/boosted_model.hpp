#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/core/detail/float_bits.hpp>
#include <haarvest/model/tree.hpp>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

namespace haarvest {

struct Importance {
    std::size_t index = 0;  ///< of a feature, in the pool that the model was trained from
    double share = 0;       ///< of the gain of all the model's splits
};

/// A sum of trees. It owns its features, and const use is thread-safe.
template <class F>
struct BoostedModel {
    static constexpr std::string_view modelName = "boosted";

    std::vector<Tree<F>> trees{};
    double logOddsPerScore = 1;  ///< set by the updater
    double logOddsOffset = 0;    ///< makes `probability` average to the positives' share of the training data
    double baseScore = 0;        ///< the score before the first tree: a regression's mean target, else 0
    /// For each tree and node, the feature's index in the pool and the gain of its split in training.
    std::vector<std::vector<std::pair<std::size_t, double>>> splitGains{};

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

    /// The features whose splits gained anything, the most important first. Empty for a model of release 0.1.
    [[nodiscard]] std::vector<Importance> importance() const {
        std::map<std::size_t, double> gains;
        double total = 0;
        for (std::size_t tree = 0; tree < trees.size() && tree < splitGains.size(); ++tree) {
            for (const auto& [index, gain] : splitGains[tree]) {
                if (!(gain > 0 && detail::isFinite(gain))) continue;
                gains[index] += gain;
                total += gain;
            }
        }
        std::vector<Importance> ranked;
        ranked.reserve(gains.size());
        for (const auto& [index, gain] : gains) ranked.push_back({index, gain / total});
        std::ranges::sort(ranked, {}, [](Importance one) { return std::pair(-one.share, one.index); });
        return ranked;
    }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(trees, logOddsPerScore);
        if (archive.version() >= 2) archive(logOddsOffset, baseScore, splitGains);
        if (!detail::isFinite(logOddsPerScore + logOddsOffset + baseScore)) {
            archive.refuseIf("the model's scale or offset is not a finite number");
        }
    }

    friend bool operator==(const BoostedModel&, const BoostedModel&) = default;
};

}  // namespace haarvest
