#pragma once

#include <cstddef>
#include <haarvest/learning/detail/boost_loop.hpp>
#include <haarvest/learning/search/pool_columns.hpp>
#include <haarvest/model/tree.hpp>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// Boosting, a tree at a time. The pool and the samples are borrowed. `options.rounds` is the caller's
/// business.
template <FeaturePool Pool, class Sample>
    requires Feature<FeatureOf<Pool>, Sample>
class Booster {
    using F = FeatureOf<Pool>;

public:
    /// A label is 1 for a positive, and 0 or -1 for a negative.
    template <NumberRange Labels>
    Booster(const Pool& pool, std::vector<const Sample*> samples, const Labels& labels, AnyUpdater updater,
            const BoostOptions& options)
        : workers_(options.threads),
          columns_(pool, std::move(samples), workers_),
          loop_(columns_, detail::toDoubles(labels), std::move(updater), options, workers_) {}

    /// The next tree, or nothing if no tree would help.
    [[nodiscard]] std::optional<Tree<F>> step() {
        if (!loop_.step([](TreeBuilder&) {})) return std::nullopt;
        return latestTree();
    }

    /// As `step`, but the features found are mirrored and the tree is fitted to them anew. It stays
    /// unmirrored if the mirror image of its root cannot split the samples.
    [[nodiscard]] std::optional<Tree<F>> stepMirrored()
        requires MirrorablePool<Pool>
    {
        const auto mirrorAt = [&](std::size_t index) -> F {
            return columns_.pool().mirrored(columns_.pool()[index]);
        };
        const auto replace = [&](std::size_t index, std::span<const SampleIndex> samples,
                                 std::span<double> out) {
            const F feature = mirrorAt(index);
            columns_.valuesOf(feature, samples, out);
            return detail::categoriesOf(feature);
        };
        bool mirrored = false;
        if (!loop_.step([&](TreeBuilder& builder) { mirrored = builder.refit(replace); }))
            return std::nullopt;
        return mirrored ? loop_.builder().template tree<F>(loop_.leaves(), mirrorAt) : latestTree();
    }

    /// For each sample, the sum of the trees so far, in their order.
    [[nodiscard]] std::span<const double> scores() const { return loop_.scores(); }
    /// +1 or -1.
    [[nodiscard]] std::span<const double> labels() const { return loop_.labels(); }

    /// For each node of the latest tree, the index in the pool of its feature, before any mirroring.
    [[nodiscard]] std::vector<std::size_t> chosen() const {
        std::vector<std::size_t> indices;
        for (const Node<PoolEntry>& node : loop_.builder().nodes()) indices.push_back(node.feature.index);
        return indices;
    }

private:
    [[nodiscard]] Tree<F> latestTree() const {
        return loop_.builder().template tree<F>(loop_.leaves(),
                                                [&](std::size_t i) { return columns_.pool()[i]; });
    }

    Workers workers_;
    PoolColumns<Pool, Sample> columns_;
    BoostLoop loop_;
};

}  // namespace haarvest::detail
