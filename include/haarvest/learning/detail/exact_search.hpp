#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/core/detail/function_ref.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/learning/detail/split.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

/// Writes a feature's values for at least these samples to `column`, which has room for all.
inline void readColumn(const Columns& columns, std::size_t feature, std::span<const SampleIndex> samples,
                       std::span<double> column) {
    if (!columns.shape().batched || samples.size() < column.size() / 16) {
        columns.values(feature, samples, column);
        return;
    }
    columns.blocks({&feature, 1}, 0, columns.blockCount(),
                   [&](std::size_t, std::size_t block, const float* in) {
                       const std::span<double> rest = column.subspan(block * blockSize);
                       std::copy_n(in, (std::min)(blockSize, rest.size()), rest.begin());
                   });
}

/// Tries every split of the features that it is given.
class ExactSearch {
public:
    ExactSearch(const Columns& columns, Workers& workers)
        : columns_(columns),
          workers_(workers),
          scratch_(workers.concurrency(), {ColumnSplitter(columns.shape().singlePrecision)}) {}

    [[nodiscard]] Split best(const NodeSamples& node, std::size_t count,
                             FunctionRef<std::size_t(std::size_t)> featureAt) {
        const std::size_t group = (std::max)(std::size_t{1}, 16384 / node.samples.size());
        for (Scratch& scratch : scratch_) scratch.best = {};
        workers_.forEach((count + group - 1) / group, [&](std::size_t item, std::size_t worker) {
            Scratch& scratch = scratch_[worker];
            scratch.column.resize(columns_.shape().samples);
            for (std::size_t i = item * group; i < (std::min)(count, (item + 1) * group); ++i) {
                const std::size_t feature = featureAt(i);
                detail::readColumn(columns_, feature, node.samples, scratch.column);
                scratch.best.keepBetter(
                    scratch.splitter({feature, columns_.categories(feature)}, scratch.column, node));
            }
        });
        Split best;
        for (const Scratch& scratch : scratch_) best.keepBetter(scratch.best);
        return best;
    }

private:
    struct Scratch {
        ColumnSplitter splitter;
        std::vector<double> column{};
        Split best{};
    };

    const Columns& columns_;
    Workers& workers_;
    std::vector<Scratch> scratch_;
};

}  // namespace haarvest::detail
