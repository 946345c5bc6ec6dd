#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/core/detail/rounded.hpp>
#include <limits>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace haarvest::detail {

using Point = std::vector<double>;

[[nodiscard]] inline double squaredDistance(const Point& a, const Point& b) {
    double sum = 0;
    for (std::size_t axis = 0; axis < a.size(); ++axis) {
        sum += detail::rounded((a[axis] - b[axis]) * (a[axis] - b[axis]));
    }
    return sum;
}

/// Draws each centre with a chance in proportion to its squared distance from those before (k-means++).
[[nodiscard]] inline std::vector<Point> randomCentres(std::span<const Point> points, std::size_t count,
                                                      Random& random) {
    std::vector<Point> centres{points[random.below(points.size())]};
    std::vector<double> distances(points.size(), std::numeric_limits<double>::infinity());
    while (centres.size() < count) {
        for (std::size_t index = 0; index < points.size(); ++index) {
            distances[index] =
                (std::min)(distances[index], detail::squaredDistance(points[index], centres.back()));
        }
        double left = random.uniform(0, std::accumulate(distances.begin(), distances.end(), 0.0));
        std::size_t drawn = 0;
        while (drawn + 1 < points.size() && left >= distances[drawn]) left -= distances[drawn++];
        centres.push_back(points[drawn]);
    }
    return centres;
}

/// For each centre, the ascending indices of the points that are nearest to it. Ties go to the first.
[[nodiscard]] inline std::vector<std::vector<std::size_t>> clustersAround(std::span<const Point> centres,
                                                                          std::span<const Point> points) {
    std::vector<std::vector<std::size_t>> clusters(centres.size());
    std::vector<double> distances(centres.size());
    for (std::size_t index = 0; index < points.size(); ++index) {
        for (std::size_t centre = 0; centre < centres.size(); ++centre) {
            distances[centre] = detail::squaredDistance(points[index], centres[centre]);
        }
        clusters[static_cast<std::size_t>(std::ranges::min_element(distances) - distances.begin())].push_back(
            index);
    }
    return clusters;
}

/// Moves the centres by Lloyd's algorithm until they settle.
[[nodiscard]] inline std::vector<Point> settled(std::vector<Point> centres, std::span<const Point> points) {
    constexpr int maxIterations = 100;
    constexpr double tolerance = 1e-5;
    for (int iteration = 0; iteration < maxIterations; ++iteration) {
        const auto clusters = detail::clustersAround(centres, points);
        double movement = 0;
        for (std::size_t cluster = 0; cluster < centres.size(); ++cluster) {
            if (clusters[cluster].empty()) continue;
            Point mean(points.front().size());
            for (const std::size_t index : clusters[cluster]) {
                for (std::size_t axis = 0; axis < mean.size(); ++axis) mean[axis] += points[index][axis];
            }
            for (double& sum : mean) sum /= static_cast<double>(clusters[cluster].size());
            movement = (std::max)(movement, detail::squaredDistance(mean, centres[cluster]));
            centres[cluster] = mean;
        }
        if (movement <= tolerance * tolerance) break;
    }
    return centres;
}

/// The `count` centres of the tightest of some attempts from random ones. A centre may have no point. There
/// must be a point, and all must be finite and of one length.
[[nodiscard]] inline std::vector<Point> kMeans(std::span<const Point> points, std::size_t count,
                                               std::uint64_t seed, int attempts = 1) {
    Random random(seed);
    // More points hardly move the centres, but need more rounds to settle.
    constexpr std::size_t enough = 4096;
    std::vector<Point> sample;
    if (points.size() > enough) {
        sample.resize(enough);
        for (Point& point : sample) point = points[random.below(points.size())];
        points = sample;
    }
    std::vector<Point> best;
    double least = 0;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        std::vector<Point> centres = detail::settled(detail::randomCentres(points, count, random), points);
        const auto clusters = detail::clustersAround(centres, points);
        double spread = 0;
        for (std::size_t cluster = 0; cluster < count; ++cluster) {
            for (const std::size_t index : clusters[cluster])
                spread += detail::squaredDistance(points[index], centres[cluster]);
        }
        if (attempt == 0 || spread < least) {
            least = spread;
            best = std::move(centres);
        }
    }
    return best;
}

}  // namespace haarvest::detail
