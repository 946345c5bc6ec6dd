#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/learning/options.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

/// The least weight that trimming keeps. The weights sum to 1. Going up from the lightest, that is the one
/// which brings the sum to `1 - rate`, or under traincascade's rules the next.
[[nodiscard]] inline double lightestKept(std::span<const double> weights, double rate, Rules rules) {
    if (rate >= 1) return 0;
    std::vector<double> sorted(weights.begin(), weights.end());
    std::sort(sorted.begin(), sorted.end());
    std::size_t last = 0;
    for (double sum = sorted[0]; sum < 1 - rate && last + 1 < sorted.size();) sum += sorted[++last];
    return sorted[(std::min)(last + (rules == Rules::traincascade ? 1 : 0), sorted.size() - 1)];
}

}  // namespace haarvest::detail
