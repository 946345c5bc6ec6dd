#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/imaging/warp.hpp>
#include <haarvest/training/detail/statistics.hpp>
#include <utility>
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

/// Each pixel less the mean of its four neighbours: what objects of one kind do not share, and copies do.
[[nodiscard]] inline GrayImage fineDetailOf(GrayView image) {
    GrayImage fine({image.width - 2, image.height - 2});
    for (int y = 0; y < fine.height(); ++y) {
        for (int x = 0; x < fine.width(); ++x) {
            const int around = image(x, y + 1) + image(x + 2, y + 1) + image(x + 1, y) + image(x + 1, y + 2);
            fine(x, y) =
                static_cast<std::uint8_t>(std::clamp(128 + image(x + 1, y + 1) - around / 4, 0, 255));
        }
    }
    return fine;
}

/// The likeness of their fine detail, once a climb through the affine maps has laid `other` over `middle`.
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
    return detail::likenessOf(detail::fineDetailOf(middle),
                              detail::fineDetailOf(detail::warp(other, map, middle.size())));
}

/// How well the usual one of these square thumbnails can be laid over another, from 0 to 1. Only a few are
/// compared, so that copies of many originals seldom meet. Only their middles count, since distorted copies
/// have other backgrounds at their corners.
[[nodiscard]] inline double mutualLikeness(const std::vector<GrayImage>& thumbnails) {
    constexpr std::size_t aligned = 5;
    const std::size_t count = (std::min)(thumbnails.size(), std::size_t{32});
    const auto sample = [&](std::size_t i) { return thumbnails[i * thumbnails.size() / count].view(); };
    const int side = thumbnails[0].width();
    const auto middleOf = [&](std::size_t i) {
        return GrayImage(sample(i).crop({side / 5, side / 5, side * 2 / 3, side * 2 / 3}));
    };
    std::vector<double> best(count);
    for (std::size_t i = 0; i < count; ++i) {
        const GrayImage middle = middleOf(i);
        std::vector<std::pair<double, std::size_t>> others;
        for (std::size_t j = 0; j < count; ++j) {
            if (j != i) others.emplace_back(-detail::likenessOf(middle, middleOf(j)), j);
        }
        std::ranges::sort(others);
        others.resize((std::min)(others.size(), aligned));
        for (const auto& other : others)
            best[i] = (std::max)(best[i], detail::alignedLikeness(middle, sample(other.second)));
    }
    return detail::quantile(best, 0.5);
}

/// Whether these crops look like distorted copies of one picture, as `createsamples` makes them. Photographs
/// of one printed sign can pass for such.
[[nodiscard]] inline bool haveOneOriginal(const std::vector<GrayImage>& thumbnails) {
    constexpr double leastLikeness = 0.7;  // faces, cars and aeroplanes have 0.4 to 0.55
    return thumbnails.size() > 1 && detail::mutualLikeness(thumbnails) > leastLikeness;
}

}  // namespace haarvest::detail
