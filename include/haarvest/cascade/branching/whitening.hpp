#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/cascade/branching/k_means.hpp>
#include <haarvest/core/detail/rounded.hpp>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// Over the first `rows` entries.
[[nodiscard]] inline double meanProduct(const Point& a, const Point& b, std::size_t rows) {
    double sum = 0;
    for (std::size_t index = 0; index < rows; ++index) sum += detail::rounded(a[index] * b[index]);
    return sum / static_cast<double>(rows);
}

inline void addMultiple(Point& sum, double factor, const Point& column) {
    for (std::size_t index = 0; index < sum.size(); ++index)
        sum[index] += detail::rounded(factor * column[index]);
}

/// Mixes the columns into uncorrelated ones of mean 0 and variance 1, and drops those that add nothing. That
/// is measured on their first `rows` entries, and any others are mixed in the same way.
[[nodiscard]] inline std::vector<Point> whitened(std::vector<Point> columns, std::size_t rows) {
    std::vector<Point> kept;
    for (Point& column : columns) {
        const auto remove = [&](const Point& unit) {
            detail::addMultiple(column, -detail::meanProduct(column, unit, rows), unit);
        };
        const double before = detail::meanProduct(column, column, rows);
        remove(Point(column.size(), 1));
        std::ranges::for_each(kept, remove);
        const double variance = detail::meanProduct(column, column, rows);
        if (variance <= 1e-12 * before) continue;
        const double deviation = std::sqrt(variance);
        for (double& value : column) value /= deviation;
        kept.push_back(std::move(column));
    }
    return kept;
}

/// Up to `count` whitened columns that roughly span the leading principal components of the standardised
/// `columns`, by subspace iteration from the first ones.
[[nodiscard]] inline std::vector<Point> leadingAxes(const std::vector<Point>& columns, std::size_t count) {
    constexpr int iterations = 4;
    const std::size_t rows = columns.empty() ? 0 : columns[0].size();
    std::vector<Point> standard;
    for (const Point& column : columns) {
        for (Point& scaled : detail::whitened({column}, rows)) standard.push_back(std::move(scaled));
    }
    std::vector<Point> axes(
        standard.begin(), standard.begin() + static_cast<std::ptrdiff_t>((std::min)(count, standard.size())));
    for (int iteration = 0; iteration < iterations; ++iteration) {
        for (Point& axis : axes) {
            Point next(axis.size());
            for (const Point& column : standard)
                detail::addMultiple(next, detail::meanProduct(axis, column, rows), column);
            axis = std::move(next);
        }
        axes = detail::whitened(std::move(axes), rows);
    }
    return axes;
}

}  // namespace haarvest::detail
