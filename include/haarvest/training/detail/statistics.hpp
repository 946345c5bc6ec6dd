#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/imaging/image.hpp>
#include <vector>

namespace haarvest::detail {

/// `values` must not be empty.
[[nodiscard]] inline double quantile(std::vector<double> values, double share) {
    const auto at =
        values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, at);
    return *at;
}

[[nodiscard]] inline double deviationOf(GrayView image) {
    std::int64_t sum = 0;
    std::int64_t squares = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            sum += image(x, y);
            squares += image(x, y) * image(x, y);
        }
    }
    const std::int64_t area = image.size().area();
    return std::sqrt(static_cast<double>(area * squares - sum * sum)) / static_cast<double>(area);
}

}  // namespace haarvest::detail
