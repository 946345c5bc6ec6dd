#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/cascade/branching/k_means.hpp>
#include <haarvest/cascade/branching/whitening.hpp>
#include <haarvest/cascade/detail/training_backend.hpp>
#include <span>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// A leaf's positives as points, the fitted ones first.
class Description {
public:
    Description(const std::vector<Point>& columns, const PositiveSet& positives)
        : positives_(positives), points_(positives.fitted.size() + positives.heldOut.size()) {
        for (const Point& column : columns) {
            for (std::size_t index = 0; index < points_.size(); ++index)
                points_[index].push_back(column[index]);
        }
    }

    /// Held-out positives have no say in the centres, and join the nearest.
    [[nodiscard]] std::vector<PositiveSet> clusters(std::size_t count, std::uint64_t seed) const {
        constexpr int attempts = 32;  // whitened values have many local optima
        const std::size_t fitted = positives_.fitted.size();
        const std::vector<Point> centres =
            detail::kMeans(std::span(points_).first(fitted), count, seed, attempts);
        std::vector<PositiveSet> sets;
        for (const Indices& members : detail::clustersAround(centres, points_)) {
            PositiveSet& set = sets.emplace_back();
            for (const std::size_t member : members) {
                if (member < fitted) {
                    set.fitted.push_back(positives_.fitted[member]);
                } else {
                    set.heldOut.push_back(positives_.heldOut[member - fitted]);
                }
            }
        }
        return sets;
    }

private:
    const PositiveSet& positives_;
    std::vector<Point> points_;
};

[[nodiscard]] inline bool isZeroOrOne(const Point& column) {
    return std::ranges::all_of(column, [](double value) { return value == 0 || value == 1; });
}

/// The positives by their values of the features that `draft` uses. In plain values k-means would find the
/// widest spread, which in photographs is the lighting. In their whitened principal components it finds the
/// clearest gap, such as that between poses. An early stage has too few features for that, so some of the
/// pool's are added.
[[nodiscard]] inline Description descriptionOf(TrainingBackend& backend, std::size_t draft,
                                               const PositiveSet& positives, std::uint64_t seed) {
    constexpr std::size_t features = 256;
    Indices all = positives.fitted;
    all.insert(all.end(), positives.heldOut.begin(), positives.heldOut.end());
    std::vector<Point> columns = backend.usedValues(draft, all);
    // Yes-or-no values have one scale already, and each is a perfect gap by itself.
    if (std::ranges::all_of(columns, detail::isZeroOrOne)) return {columns, positives};

    columns.resize((std::min)(columns.size(), features / 2));
    for (Point& column : backend.randomValues(features - columns.size(), seed, all))
        columns.push_back(std::move(column));
    // Finding a gap takes more points than the square of the number of axes.
    const auto axes =
        static_cast<std::size_t>(std::clamp(std::sqrt(static_cast<double>(all.size())) / 2, 2.0, 32.0));
    return {detail::leadingAxes(columns, axes), positives};
}

}  // namespace haarvest::detail
