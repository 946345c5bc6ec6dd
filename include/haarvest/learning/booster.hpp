#pragma once

// The one boosting loop. `trainBoosted` and the cascade trainer both drive it, a round at a time.

#include <cmath>
#include <cstddef>
#include <haarvest/learning/any_updater.hpp>
#include <haarvest/learning/cart.hpp>
#include <haarvest/learning/detail/boost_samples.hpp>
#include <haarvest/learning/detail/trimming.hpp>
#include <haarvest/learning/search/pool_columns.hpp>
#include <haarvest/model/tree.hpp>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// The pool and the samples are borrowed. `options.rounds` is the caller's business.
template <FeaturePool Pool, class Sample>
    requires Feature<FeatureOf<Pool>, Sample>
class Booster {
    using F = FeatureOf<Pool>;

public:
    template <NumberRange Labels>
    Booster(const Pool& pool, std::vector<const Sample*> samples, const Labels& labels, AnyUpdater updater,
            const BoostOptions& options)
        : updater_(std::move(updater)),
          shrinkage_(detail::checkedShare(options.shrinkage, "shrinkage")),
          trimming_(detail::checkedShare(options.trimming, "trimming")),
          rules_(options.rules),
          workers_(options.threads),
          columns_(pool, std::move(samples), workers_),
          samples_(columns_.shape().samples, detail::toDoubles(labels), updater_, options),
          builder_(columns_, updater_.criterion,
                   {options.maxSplits == 0 && options.maxDepth == 0 ? 1 : options.maxSplits, options.maxDepth,
                    options.minLeafWeight, options.rules},
                   options.search, workers_) {}

    /// One round: reweigh, trim, fit a tree, and add it to the scores. Gives nothing, and changes no score,
    /// if no tree would help.
    [[nodiscard]] std::optional<Tree<F>> step(bool mirrored = false) {
        updater_.reweigh(samples_.state());
        samples_.normalizeWeights();
        const bool spared = rules_ == Rules::traincascade && !started_;
        const double lightest = spared ? 0 : detail::lightestKept(samples_.weights, trimming_, rules_);
        std::optional<Tree<F>> tree = fit(lightest, mirrored);
        // Trimming may hide all that is left to learn, such as one whole class.
        if (!tree && lightest > 0) tree = fit(0, mirrored);
        if (tree) builder_.addLeaves(tree->leaves, samples_.scores);
        started_ |= tree.has_value();
        return tree;
    }

    /// As `step`, but the features found are mirrored and the tree is fitted to them anew. It stays
    /// unmirrored if the mirror image of its root cannot split the samples.
    [[nodiscard]] std::optional<Tree<F>> stepMirrored()
        requires MirrorablePool<Pool>
    {
        return step(true);
    }

    [[nodiscard]] const GrowingTree& latest() const { return builder_; }
    [[nodiscard]] const BoostSamples& samples() const { return samples_; }
    /// For each sample, its starting score plus the trees so far, in their order.
    [[nodiscard]] std::span<const double> scores() const { return samples_.scores; }

    /// For each node of the latest tree, the index in the pool of its feature, before any mirroring.
    [[nodiscard]] std::vector<std::size_t> chosen() const {
        std::vector<std::size_t> indices;
        for (const Node<PoolEntry>& node : builder_.nodes()) indices.push_back(node.feature.index);
        return indices;
    }

private:
    /// A tree on the samples that weigh at least `lightest`, with the updater's leaves.
    [[nodiscard]] std::optional<Tree<F>> fit(double lightest, bool mirrored) {
        builder_.grow(samples_.weights, samples_.targets, lightest);
        if (builder_.nodes().empty()) return std::nullopt;
        mirrored = mirrored && refitMirrored();
        std::vector<double> leaves(builder_.leafCount());
        for (std::size_t i = 0; i < leaves.size(); ++i) leaves[i] = updater_.leaf(builder_.sumsOf(i));
        const double size = stepSize(leaves);
        bool matters = false;
        for (double& leaf : leaves) {
            matters |= std::abs(leaf * size) > samples_.negligible;
            leaf = leaf * size * shrinkage_;
            // Single precision, so that every cascade format holds the very model that was trained.
            if (!updater_.regresses) leaf = static_cast<float>(leaf);
            detail::require(detail::isFinite(leaf), "the updater gave a leaf that is NaN or infinite");
        }
        if (!matters) return std::nullopt;
        return builder_.tree<F>(std::move(leaves), [&](std::size_t i) { return featureAt(i, mirrored); });
    }

    [[nodiscard]] double stepSize(std::span<const double> leaves) {
        if (!updater_.sizesSteps()) return 1;
        std::vector<double> outputs(samples_.labels.size());
        builder_.addLeaves(leaves, outputs);
        return updater_.stepSize(samples_.state(), outputs);
    }

    [[nodiscard]] F featureAt(std::size_t index, [[maybe_unused]] bool mirrored) const {
        if constexpr (MirrorablePool<Pool>) {
            if (mirrored) return columns_.pool().mirrored(columns_.pool()[index]);
        }
        return columns_.pool()[index];
    }

    bool refitMirrored() {
        return builder_.refit(
            [&](std::size_t index, std::span<const SampleIndex> all, std::span<double> out) {
                const F feature = featureAt(index, true);
                columns_.valuesOf(feature, all, out);
                return detail::categoriesOf(feature);
            });
    }

    AnyUpdater updater_;
    double shrinkage_;
    double trimming_;
    Rules rules_;
    bool started_ = false;
    Workers workers_;
    PoolColumns<Pool, Sample> columns_;
    BoostSamples samples_;
    TreeBuilder builder_;
};

}  // namespace haarvest::detail
