#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <haarvest/learning/any_updater.hpp>
#include <haarvest/learning/detail/checks.hpp>
#include <haarvest/learning/detail/tree_builder.hpp>
#include <haarvest/learning/detail/trimming.hpp>
#include <haarvest/learning/options.hpp>
#include <span>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// The one boosting loop, a round at a time. It knows features and samples only as columns.
class BoostLoop {
public:
    BoostLoop(const Columns& columns, std::vector<double> labels, AnyUpdater updater,
              const BoostOptions& options, Workers& workers)
        : updater_(std::move(updater)),
          shrinkage_(options.shrinkage),
          trimming_(options.trimming),
          rules_(options.rules),
          labels_(detail::checkedTargets(std::move(labels), columns.shape().samples, true)),
          priors_(detail::checkedWeights(options.weights, labels_.size())),
          scores_(labels_.size()),
          weights_(labels_.size()),
          targets_(labels_),
          builder_(columns, updater_.criterion, limitsOf(options), options.search, workers) {
        detail::require(shrinkage_ > 0 && shrinkage_ <= 1, "shrinkage must be above 0 and at most 1, not ",
                        shrinkage_);
        detail::require(trimming_ > 0 && trimming_ <= 1, "trimming must be above 0 and at most 1, not ",
                        trimming_);
        const bool usuallyBalanced = updater_.balancesClasses && rules_ == Rules::haartraining;
        setPriors(options.start == StartWeights::usual ? usuallyBalanced
                                                       : options.start == StartWeights::balanced);
    }

    /// Grows a tree, lets `revise` change it, and adds it to the scores. Returns false, and changes no score,
    /// if nothing can be split or the tree would make no difference.
    bool step(FunctionRef<void(TreeBuilder&)> revise) {
        reweigh();
        const bool spared = rules_ == Rules::traincascade && !started_;
        const double lightest = spared ? 0 : detail::lightestKept(weights_, trimming_, rules_);
        // Trimming may hide all that is left to learn, such as one whole class.
        if (!fit(lightest, revise) && (lightest == 0 || !fit(0, revise))) return false;
        builder_.addLeaves(leaves_, scores_);
        started_ = true;
        return true;
    }

    [[nodiscard]] const TreeBuilder& builder() const { return builder_; }
    [[nodiscard]] const std::vector<double>& leaves() const { return leaves_; }
    [[nodiscard]] std::span<const double> scores() const { return scores_; }
    [[nodiscard]] std::span<const double> labels() const { return labels_; }

private:
    [[nodiscard]] static TreeLimits limitsOf(const BoostOptions& options) {
        const int maxSplits = options.maxSplits == 0 && options.maxDepth == 0 ? 1 : options.maxSplits;
        return {maxSplits, options.maxDepth, options.minLeafWeight, options.rules};
    }

    [[nodiscard]] BoostState state() { return {labels_, priors_, scores_, weights_, targets_}; }

    void setPriors(bool balanced) {
        detail::rescale(priors_);
        std::array<double, 2> classes{};
        for (std::size_t i = 0; i < priors_.size(); ++i) classes[labels_[i] > 0 ? 1 : 0] += priors_[i];
        detail::require(classes[0] > 0 && classes[1] > 0, "boosting needs two classes, but there is no ",
                        classes[1] > 0 ? "negative" : "positive", " sample with a weight above 0");
        for (std::size_t i = 0; i < priors_.size(); ++i) {
            priors_[i] /= balanced ? 2 * classes[labels_[i] > 0 ? 1 : 0] : classes[0] + classes[1];
        }
    }

    void reweigh() {
        updater_.reweigh(state());
        double total = 0;
        bool valid = true;
        for (std::size_t i = 0; i < weights_.size(); ++i) {
            total += weights_[i];
            valid &= weights_[i] >= 0 && std::abs(targets_[i]) <= 1e100;
        }
        detail::require(valid && std::isfinite(total),
                        "the updater gave a negative weight, or a weight or target that is NaN or infinite");
        if (total < 1e-300) return std::fill(weights_.begin(), weights_.end(), 0.0);
        const double scale = 1 / total;
        for (double& weight : weights_) weight *= scale;
    }

    [[nodiscard]] double stepSize() {
        if (!updater_.sizesSteps()) return 1;
        outputs_.assign(labels_.size(), 0.0);
        builder_.addLeaves(leaves_, outputs_);
        return updater_.stepSize(state(), outputs_);
    }

    bool fit(double lightest, FunctionRef<void(TreeBuilder&)> revise) {
        builder_.grow(weights_, targets_, lightest);
        if (builder_.nodes().empty()) return false;
        revise(builder_);
        leaves_.resize(builder_.leafCount());
        for (std::size_t leaf = 0; leaf < leaves_.size(); ++leaf)
            leaves_[leaf] = updater_.leaf(builder_.sumsOf(leaf));
        const double step = stepSize();
        bool matters = false;
        for (double& leaf : leaves_) {
            matters |= std::abs(leaf * step) > 1e-6;
            // Single precision, so that every file format holds the very model that was trained.
            leaf = static_cast<float>(leaf * step * shrinkage_);
            detail::require(std::isfinite(leaf), "the updater gave a leaf that is NaN or infinite");
        }
        return matters;
    }

    AnyUpdater updater_;
    double shrinkage_;
    double trimming_;
    Rules rules_;
    bool started_ = false;
    std::vector<double> labels_;
    std::vector<double> priors_;
    std::vector<double> scores_;
    std::vector<double> weights_;
    std::vector<double> targets_;
    std::vector<double> outputs_;
    std::vector<double> leaves_;
    TreeBuilder builder_;
};

}  // namespace haarvest::detail
