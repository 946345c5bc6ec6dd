#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/imaging/warp.hpp>
#include <haarvest/training/detail/statistics.hpp>
#include <vector>

namespace haarvest::detail {

/// The size of the correlation of two pictures of one size; 0 if one is flat.
[[nodiscard]] inline double likenessOf(const GrayImage& a, const GrayImage& b) {
    const std::int64_t area = a.size().area();
    std::int64_t sumA = 0;
    std::int64_t sumB = 0;
    std::int64_t products = 0;
    for (std::int64_t i = 0; i < area; ++i) {
        sumA += a.row(0)[i];
        sumB += b.row(0)[i];
        products += a.row(0)[i] * b.row(0)[i];
    }
    const double spread = detail::deviationOf(a) * detail::deviationOf(b) * static_cast<double>(area * area);
    return spread > 0 ? std::abs(static_cast<double>(area * products - sumA * sumB)) / spread : 0;
}

/// The highest likeness to `middle` that a climb through the affine maps of `other` finds.
[[nodiscard]] inline double alignedLikeness(const GrayImage& middle, GrayView other) {
    Affine map{other.width / 2.0, other.height / 2.0};
    double best = detail::likenessOf(middle, detail::warp(other, map, middle.size()));
    for (int round = 0; round < 24; ++round) {
        for (double Affine::* part : {&Affine::centreX, &Affine::centreY, &Affine::rightX, &Affine::rightY,
                                      &Affine::downX, &Affine::downY}) {
            const bool moves = part == &Affine::centreX || part == &Affine::centreY;
            const double step = std::ldexp(moves ? 1.0 : 0.125, -round / 8);
            for (const double change : {-step, step}) {
                Affine tried = map;
                tried.*part += change;
                const double likeness = detail::likenessOf(middle, detail::warp(other, tried, middle.size()));
                if (likeness <= best) continue;
                best = likeness;
                map = tried;
            }
        }
    }
    return best;
}

/// How well the usual one of these square thumbnails can be laid over the most typical, from 0 to 1. Only
/// their middles count, since distorted copies have other backgrounds at their corners.
[[nodiscard]] inline double mutualLikeness(const std::vector<GrayImage>& thumbnails) {
    const std::size_t count = (std::min)(thumbnails.size(), std::size_t{24});
    const auto sample = [&](std::size_t i) { return thumbnails[i * thumbnails.size() / count].view(); };
    const int side = thumbnails[0].width();
    double best = 0;
    for (std::size_t typical = 0; typical < count; typical += 4) {
        const GrayImage middle(sample(typical).crop({side / 6, side / 6, side * 2 / 3, side * 2 / 3}));
        std::vector<double> others;
        for (std::size_t i = 0; i < count; ++i) {
            if (i != typical) others.push_back(detail::alignedLikeness(middle, sample(i)));
        }
        best = (std::max)(best, detail::quantile(others, 0.5));
    }
    return best;
}

/// Whether these crops are distorted copies of one picture, as `createsamples` makes them.
[[nodiscard]] inline bool haveOneOriginal(const std::vector<GrayImage>& thumbnails) {
    constexpr double leastLikeness = 0.93;
    return thumbnails.size() > 1 && detail::mutualLikeness(thumbnails) > leastLikeness;
}

}  // namespace haarvest::detail
