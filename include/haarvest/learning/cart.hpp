#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/learning/criteria.hpp>
#include <haarvest/learning/detail/checks.hpp>
#include <haarvest/learning/detail/tree_builder.hpp>
#include <haarvest/learning/options.hpp>
#include <haarvest/learning/search/pool_columns.hpp>
#include <haarvest/model/tree.hpp>
#include <ranges>
#include <utility>
#include <vector>

namespace haarvest {

namespace detail {

/// The items at the indices of `subset`, or all if that is empty.
template <class T>
[[nodiscard]] std::vector<T> pick(std::vector<T> items, const std::vector<std::size_t>& subset) {
    if (subset.empty()) return items;
    std::vector<T> picked;
    picked.reserve(subset.size());
    for (const std::size_t index : subset) {
        detail::require(index < items.size(), "the subset names sample ", index, " of only ", items.size());
        picked.push_back(items[index]);
    }
    return picked;
}

}  // namespace detail

/// Grows a tree best first: the next split is always the one that lowers the error most. Growth ends at the
/// limits, or when each leaf is pure or cannot be split; the tree may be a single leaf. A leaf holds the
/// criterion's value: the positives' share for classification (targets 1 and either 0 or -1), or the mean for
/// `SquaredError`. Samples are not copied. Throws `std::invalid_argument` for bad options, NaN, negative
/// weights, an empty pool and mismatched lengths.
template <FeaturePool Pool, std::ranges::forward_range Samples, detail::NumberRange Targets,
          SplitCriterion Criterion>
    requires Feature<FeatureOf<Pool>, detail::SampleOf<Samples>>
[[nodiscard]] Tree<FeatureOf<Pool>> buildCart(const Pool& pool, const Samples& samples,
                                              const Targets& targets, Criterion criterion,
                                              const CartOptions& options = {}) {
    using Sample = detail::SampleOf<Samples>;
    const detail::AnyCriterion judge(std::move(criterion));
    const detail::SampleList<Sample> list(samples);
    const std::size_t count = list.pointers.size();
    const std::vector<double> usedTargets = detail::pick(
        detail::checkedTargets(detail::toDoubles(targets), count, judge.takesLabels()), options.subset);
    std::vector<double> weights =
        detail::pick(detail::checkedWeights(options.weights, count), options.subset);
    detail::rescale(weights);

    detail::Workers workers(options.threads);
    const detail::PoolColumns<Pool, Sample> columns(pool, detail::pick(list.pointers, options.subset),
                                                    workers);
    detail::require(*std::ranges::max_element(weights) > 0, "every sample has a weight of 0");
    detail::TreeBuilder builder(columns, judge, {options.maxSplits, options.maxDepth, options.minLeafWeight},
                                options.search, workers);
    builder.grow(weights, usedTargets);
    std::vector<double> leaves(builder.leafCount());
    for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) leaves[leaf] = judge.value(builder.sumsOf(leaf));
    return builder.tree<FeatureOf<Pool>>(std::move(leaves), [&](std::size_t index) { return pool[index]; });
}

}  // namespace haarvest
