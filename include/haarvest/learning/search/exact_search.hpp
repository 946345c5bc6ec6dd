#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/function_ref.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/learning/search/split.hpp>
#include <numeric>
#include <span>
#include <vector>

namespace haarvest::detail {

/// Writes a feature's checked values for at least these samples to `column`, which has room for all.
inline void readColumn(const Columns& columns, PoolEntry feature, std::span<const SampleIndex> samples,
                       std::span<double> column) {
    columns.values(feature.index, samples, column);
    for (const SampleIndex i : samples) detail::checkValue(column[i], feature, i);
}

/// Searches on exact values, in parallel.
class ExactSearch {
public:
    ExactSearch(const Columns& columns, Workers& workers)
        : columns_(columns),
          workers_(workers),
          scratch_(workers.concurrency(), {ColumnSplitter(columns.shape().singlePrecision)}),
          everySample_(columns.shape().samples) {
        std::iota(everySample_.begin(), everySample_.end(), SampleIndex{0});
    }

    /// Spends `memory` on the order of the samples by each feature.
    void rememberOrders(std::size_t memory) {
        orders_.resize(
            (std::min)(columns_.shape().features, memory / (everySample_.size() * sizeof(SampleIndex) + 64)));
    }

    [[nodiscard]] std::span<const SampleIndex> everySample() const { return everySample_; }

    /// The best of `count` attempts, each of which is lent a splitter and room for a column.
    [[nodiscard]] Split bestOf(std::size_t count,
                               FunctionRef<Split(std::size_t, ColumnSplitter&, std::span<double>)> attempt,
                               std::size_t group = 1) {
        for (Scratch& scratch : scratch_) scratch.best = {};
        workers_.forEach((count + group - 1) / group, [&](std::size_t item, std::size_t worker) {
            Scratch& scratch = scratch_[worker];
            scratch.column.resize(columns_.shape().samples);
            for (std::size_t i = item * group; i < (std::min)(count, (item + 1) * group); ++i) {
                scratch.best.keepBetter(attempt(i, scratch.splitter, scratch.column));
            }
        });
        Split best;
        for (const Scratch& scratch : scratch_) best.keepBetter(scratch.best);
        return best;
    }

    /// The best of all splits on `count` features.
    [[nodiscard]] Split best(const NodeSamples& node, std::size_t count,
                             FunctionRef<std::size_t(std::size_t)> featureAt) {
        const bool large = !orders_.empty() && node.samples.size() > everySample_.size() / 8;
        std::vector<std::uint8_t> inNode(large ? everySample_.size() : 0);
        for (std::size_t k = 0; large && k < node.samples.size(); ++k) inNode[node.samples[k]] = 1;
        const auto attempt = [&](std::size_t i, ColumnSplitter& splitter, std::span<double> column) {
            const PoolEntry feature{featureAt(i), columns_.categories(featureAt(i))};
            if (!large || feature.index >= orders_.size() || feature.categories() > 0) {
                detail::readColumn(columns_, feature, node.samples, column);
                return splitter(feature, column, node);
            }
            std::vector<SampleIndex> sorted(node.samples.size() + 1);
            std::size_t kept = 0;
            for (const SampleIndex sample : readInOrder(feature, node, column)) {
                sorted[kept] = sample;
                kept += inNode[sample];
            }
            return splitter.among(feature, column, {sorted.data(), kept}, node, {});
        };
        return bestOf(count, attempt, 1 + 4096 / node.samples.size());
    }

private:
    struct alignas(64) Scratch {
        ColumnSplitter splitter;
        std::vector<double> column{};
        Split best{};
    };

    /// Reads a feature's values for a node, and returns all the samples in order of value.
    const std::vector<SampleIndex>& readInOrder(PoolEntry feature, const NodeSamples& node,
                                                std::span<double> column) {
        std::vector<SampleIndex>& order = orders_[feature.index];
        detail::readColumn(columns_, feature, order.empty() ? everySample() : node.samples, column);
        if (order.empty()) {
            order = everySample_;
            std::sort(order.begin(), order.end(),
                      [&](SampleIndex a, SampleIndex b) { return column[a] < column[b]; });
        }
        return order;
    }

    const Columns& columns_;
    Workers& workers_;
    std::vector<Scratch> scratch_;
    std::vector<SampleIndex> everySample_;
    std::vector<std::vector<SampleIndex>> orders_;  ///< for the first features
};

}  // namespace haarvest::detail
