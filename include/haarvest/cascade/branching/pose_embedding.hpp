#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/cascade/branching/k_means.hpp>
#include <haarvest/cascade/branching/whitening.hpp>
#include <haarvest/cascade/positive_source.hpp>
#include <haarvest/core/detail/float_bits.hpp>
#include <haarvest/model/cascade.hpp>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// For each node, a finite number for each sample. Category codes have no distances, so the side that they
/// take stands for them.
template <class F, class Sample>
[[nodiscard]] std::vector<Point> valuesOf(const std::vector<Node<F>>& nodes,
                                          const std::vector<const Sample*>& samples, Workers& workers) {
    std::vector<Point> columns(nodes.size(), Point(samples.size()));
    detail::forEachSample(workers, samples.size(), [&](std::size_t index) {
        const auto& sample = detail::unfolded(*samples[index]);
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            auto value = static_cast<double>(nodes[node].feature(sample));
            if (detail::categoriesOf(nodes[node].feature) != 0) value = nodes[node].goesLeft(value) ? 0 : 1;
            columns[node][index] = detail::isNaN(value) ? 0.0 : std::clamp(value, -1e100, 1e100);
        }
    });
    return columns;
}

[[nodiscard]] inline std::vector<Point> transposed(const std::vector<Point>& columns, std::size_t rows) {
    std::vector<Point> points(rows);
    for (const Point& column : columns) {
        for (std::size_t row = 0; row < rows; ++row) points[row].push_back(column[row]);
    }
    return points;
}

/// A point for each positive, the fitted ones first, from the features that `stage` uses. In plain values
/// k-means would find the widest spread, which in photographs is the lighting. In their whitened principal
/// components it finds the clearest gap, such as that between poses. An early stage has too few features for
/// that, so some of the pool's are added.
template <class Pool, class Sample>
[[nodiscard]] std::vector<Point> poseEmbedding(const Pool& pool, const Stage<FeatureOf<Pool>>& stage,
                                               const Drawn<Sample>& positives, std::uint64_t seed,
                                               Workers& workers) {
    constexpr std::size_t features = 256;
    std::vector<const Sample*> all = positives.fitted;
    all.insert(all.end(), positives.heldOut.begin(), positives.heldOut.end());
    std::vector<Node<FeatureOf<Pool>>> nodes;
    for (const auto& tree : stage.trees) std::ranges::copy(tree.nodes, std::back_inserter(nodes));
    std::vector<Point> columns = detail::valuesOf(nodes, all, workers);
    // Yes-or-no values have one scale already, and each is a perfect gap by itself.
    const auto isBinary = [](const Point& column) {
        return std::ranges::all_of(column, [](double value) { return value == 0 || value == 1; });
    };
    if (std::ranges::all_of(columns, isBinary)) return detail::transposed(columns, all.size());

    columns.resize((std::min)(columns.size(), features / 2));
    nodes.clear();
    for (Random random(seed); columns.size() + nodes.size() < features;)
        nodes.push_back({pool[random.below(static_cast<std::size_t>(std::size(pool)))]});
    std::ranges::move(detail::valuesOf(nodes, all, workers), std::back_inserter(columns));
    // Finding a gap takes more points than the square of the number of axes.
    const double axes = std::clamp(std::sqrt(static_cast<double>(all.size())) / 2, 2.0, 32.0);
    return detail::transposed(detail::leadingAxes(columns, static_cast<std::size_t>(axes)), all.size());
}

/// Divides the positives by their points. Held-out ones have no say in the centres, and join the nearest.
template <class Sample>
[[nodiscard]] std::vector<Drawn<Sample>> poseClusters(const Drawn<Sample>& positives,
                                                      std::span<const Point> points, std::size_t count,
                                                      std::uint64_t seed) {
    constexpr int attempts = 32;  // whitened values have many local optima
    const std::size_t fitted = positives.fitted.size();
    std::vector<Drawn<Sample>> clusters;
    for (const auto& members :
         detail::clustersAround(detail::kMeans(points.first(fitted), count, seed, attempts), points)) {
        Drawn<Sample>& cluster = clusters.emplace_back();
        for (const std::size_t member : members) {
            if (member < fitted) {
                cluster.fitted.push_back(positives.fitted[member]);
            } else {
                cluster.heldOut.push_back(positives.heldOut[member - fitted]);
            }
        }
    }
    return clusters;
}

}  // namespace haarvest::detail
