#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/learning/options.hpp>
#include <haarvest/learning/search/column_cache.hpp>
#include <haarvest/learning/search/exact_search.hpp>
#include <haarvest/learning/search/histogram.hpp>
#include <haarvest/learning/search/shortlister.hpp>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// Finds a node's split. The fast search narrows the field three times: coarse codes give a short list, fine
/// codes give a few finalists, and exact values near each finalist's best cut give the winner and its
/// threshold. So the split may not be the very best, but its sums and its gain are exact.
class SplitSearch {
public:
    SplitSearch(const Columns& columns, const SearchOptions& options, Workers& workers)
        : columns_(columns),
          workers_(workers),
          memory_(options.memory),
          exact_(columns, workers),
          fineCodes_(columns.blockCount() * blockSize, options.memory / 16,
                     columns.shape().smooth ? smallPool : 32 * smallPool),
          values_(columns.shape().samples, options.memory / 8),
          listLength_(options.shortlist) {
        if (options.exact) exact_.rememberOrders(options.memory / 16 * 14);
        if (!options.exact) shortlister_.emplace(columns, options, options.memory / 16 * 13, workers);
    }

    [[nodiscard]] Split best(const NodeSamples& node) {
        if (node.total.weight < 2 * node.minWeight) return {};
        if (!shortlister_)
            return exact_.best(node, columns_.shape().features, [](std::size_t i) { return i; });
        const std::size_t samples = node.samples.size();
        // A screening costs as much for a tiny node as for the root.
        if (samples <= columns_.shape().samples / 1024) return exactAmong(shortlister_->all(), node);

        if (needsSquares(node)) {
            exact_.rememberOrders(memory_ / 8);
            return exactAmong(shortlister_->allRenewed(), node);
        }

        rounded_.assign(node);
        const std::vector<PoolEntry> listed = shortlister_->best(listLength(samples), rounded_);
        // Fine codes are made for all samples, and those of a large pool are seldom in the cache.
        const bool few = samples <= 256 ||
                         (columns_.shape().features > smallPool && samples <= columns_.shape().samples / 64);
        const Split split = few ? exactAmong(listed, node) : refine(listed, node);
        // Values that only the codes cannot tell apart must not end the tree.
        return split || listed.size() == columns_.shape().features ? split
                                                                   : exactAmong(shortlister_->all(), node);
    }

    [[nodiscard]] std::span<const SampleIndex> everySample() const { return exact_.everySample(); }

    /// Whether so many of a feature's values are best had from `column`. In a table, a column that splits a
    /// small node seldom returns.
    [[nodiscard]] bool columnPays(PoolEntry feature, std::size_t samples) {
        const bool table = shortlister_ && shortlister_->tails() != nullptr;
        return samples > columns_.shape().samples / (table && !values_.has(feature.index) ? 2 : 32);
    }

    /// A feature's value for every sample.
    [[nodiscard]] ColumnCache<double>::Column column(PoolEntry feature) {
        return values_.get(feature.index, [&](std::span<double> column) {
            detail::readColumn(columns_, feature, everySample(), column);
        });
    }

private:
    struct Finalist {
        PoolEntry feature{};
        Bracket bracket{};
    };

    /// Estimates know a side's u z^2 only where that is its weight, as it is for labels.
    [[nodiscard]] static bool needsSquares(const NodeSamples& node) {
        const auto differs = [&](SampleIndex i) { return node.terms[i].squares != node.terms[i].weight; };
        return node.criterion->readsSquares(node.total) && std::ranges::any_of(node.samples, differs);
    }

    /// Longer where it costs little beside the screening. The best of a smooth pool are much alike.
    [[nodiscard]] std::size_t listLength(std::size_t samples) const {
        if (listLength_ > 0) return listLength_;
        if (columns_.shape().smooth) return 20;
        const std::size_t affordable =
            (std::max)({200'000 / columns_.shape().samples, 30'000 / samples, shortlister_->capacity() / 64});
        return std::clamp<std::size_t>(affordable, 4, 96);
    }

    [[nodiscard]] Split exactAmong(const std::vector<PoolEntry>& features, const NodeSamples& node) {
        return exact_.best(node, features.size(), [&](std::size_t i) { return features[i].index; });
    }

    [[nodiscard]] ColumnCache<std::uint8_t>::Column fineCodes(PoolEntry feature) {
        return fineCodes_.get(feature.index, [&](std::span<std::uint8_t> codes) {
            detail::writeFineCodes(columns_, {feature, codes.data()}, shortlister_->tails());
        });
    }

    [[nodiscard]] Split refine(const std::vector<PoolEntry>& listed, const NodeSamples& node) {
        std::vector<Finalist> finalists(listed.size());
        workers_.forEach(listed.size(), [&](std::size_t i, std::size_t) {
            const auto codes = fineCodes(listed[i]);
            finalists[i] = {listed[i], listed[i].categories() > 0
                                           ? Bracket{detail::subsetGain(codes->data(), rounded_)}
                                           : detail::bracketOf(codes->data(), rounded_)};
        });
        std::ranges::sort(finalists, {},
                          [](const Finalist& a) { return std::pair(-a.bracket.gain, a.feature.index); });
        // The more samples, the less an exact threshold adds to a fine one.
        const double slack = 3 / std::sqrt(static_cast<double>(node.samples.size()));
        const double least = finalists[0].bracket.gain - slack * std::abs(finalists[0].bracket.gain);
        std::size_t count = 1;
        while (count < finalists.size() && count < 6 && finalists[count].bracket.gain >= least) ++count;

        const Split split =
            exact_.bestOf(count, [&](std::size_t i, ColumnSplitter& splitter, std::span<double> column) {
                return finish(finalists[i], node, splitter, column);
            });
        return split ? split : exactAmong(listed, node);
    }

    /// The exact best split within a finalist's bracket.
    [[nodiscard]] Split finish(const Finalist& finalist, const NodeSamples& node, ColumnSplitter& splitter,
                               std::span<double> column) {
        if (finalist.feature.categories() > 0) {
            detail::readColumn(columns_, finalist.feature, node.samples, column);
            return splitter(finalist.feature, column, node);
        }
        const auto held = fineCodes(finalist.feature);
        const std::uint8_t* const codes = held->data();
        const auto [gain, first, last, low] = finalist.bracket;
        // Only the samples from the bracket to the nearer end are looked at closely.
        const std::size_t from = low ? 0 : first;
        const std::size_t width = (low ? last : maxCategories) - from;
        const auto outer = std::make_unique_for_overwrite<SampleIndex[]>(node.samples.size());
        std::size_t count = 0;
        for (const SampleIndex i : node.samples) {
            outer[count] = i;
            count += codes[i] - from <= width ? 1U : 0U;
        }
        std::vector<SampleIndex> inside;
        Side end;
        for (const SampleIndex i : std::span(outer.get(), count)) {
            const bool within = codes[i] - first <= last - first;
            if (within) inside.push_back(i);
            if (!low || !within) end += node.terms[i];
        }
        const Side below = low ? end : node.total - end;
        detail::readColumn(columns_, finalist.feature, inside, column);
        return splitter.among(finalist.feature, column, inside, node, below);
    }

    const Columns& columns_;
    Workers& workers_;
    std::size_t memory_;
    ExactSearch exact_;
    RoundedNode rounded_;
    std::optional<Shortlister> shortlister_;
    ColumnCache<std::uint8_t> fineCodes_;
    ColumnCache<double> values_;
    std::size_t listLength_;
};

}  // namespace haarvest::detail
