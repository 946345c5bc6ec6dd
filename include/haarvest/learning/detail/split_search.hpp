#pragma once

#include <cstddef>
#include <haarvest/learning/detail/exact_search.hpp>
#include <haarvest/learning/options.hpp>
#include <numeric>
#include <span>
#include <vector>

namespace haarvest::detail {

class SplitSearch {
public:
    SplitSearch(const Columns& columns, const SearchOptions& /*options*/, Workers& workers)
        : columns_(columns), exact_(columns, workers), all_(columns.shape().samples), column_(all_.size()) {
        std::iota(all_.begin(), all_.end(), SampleIndex{0});
    }

    [[nodiscard]] Split best(const NodeSamples& node) {
        return exact_.best(node, columns_.shape().features, [](std::size_t i) { return i; });
    }

    [[nodiscard]] std::span<const double> column(std::size_t feature) {
        detail::readColumn(columns_, feature, all_, column_);
        return column_;
    }

private:
    const Columns& columns_;
    ExactSearch exact_;
    std::vector<SampleIndex> all_;
    std::vector<double> column_;
};

}  // namespace haarvest::detail
