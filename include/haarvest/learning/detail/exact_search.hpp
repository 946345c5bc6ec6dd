#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/core/detail/function_ref.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/learning/detail/split.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

/// Writes a feature's checked values for at least these samples to `column`, which has room for all.
inline void readColumn(const Columns& columns, PoolEntry feature, std::span<const SampleIndex> samples,
                       std::span<double> column) {
    if (columns.shape().batched && samples.size() > column.size() / 16) {
        columns.blocks({&feature.index, 1}, false, [&](std::size_t, std::size_t block, const float* values) {
            const std::span<double> rest = column.subspan(block * blockSize);
            std::copy_n(values, (std::min)(blockSize, rest.size()), rest.begin());
        });
    } else {
        columns.values(feature.index, samples, column);
    }
    for (const SampleIndex i : samples) detail::checkValue(column[i], feature, i);
}

/// Searches on exact values, in parallel.
class ExactSearch {
public:
    ExactSearch(const Columns& columns, Workers& workers)
        : columns_(columns),
          workers_(workers),
          scratch_(workers.concurrency(), {ColumnSplitter(columns.shape().singlePrecision)}) {}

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
        const auto attempt = [&](std::size_t i, ColumnSplitter& splitter, std::span<double> column) {
            const PoolEntry feature{featureAt(i), columns_.categories(featureAt(i))};
            detail::readColumn(columns_, feature, node.samples, column);
            return splitter(feature, column, node);
        };
        return bestOf(count, attempt, 1 + 4096 / node.samples.size());
    }

private:
    struct alignas(64) Scratch {
        ColumnSplitter splitter;
        std::vector<double> column{};
        Split best{};
    };

    const Columns& columns_;
    Workers& workers_;
    std::vector<Scratch> scratch_;
};

}  // namespace haarvest::detail
