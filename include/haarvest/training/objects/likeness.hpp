#pragma once

// What a set of unnamed windows reveals about itself: which are copies of one picture, and which way they
// face.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/grouping/disjoint_sets.hpp>
#include <haarvest/training/objects/object_samples.hpp>
#include <limits>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace haarvest::detail {

inline constexpr std::size_t signatureLength = 64;
using Signature = std::array<float, signatureLength>;

[[nodiscard]] inline float squaredDistance(const Signature& a, const Signature& b) {
    std::array<float, 16> sums{};
    for (std::size_t i = 0; i < signatureLength; i += sums.size()) {
        for (std::size_t j = 0; j < sums.size(); ++j)
            sums[j] += (a[i + j] - b[i + j]) * (a[i + j] - b[i + j]);
    }
    for (std::size_t j = 0; j < 4; ++j) sums[j] += (sums[j + 4] + sums[j + 8]) + sums[j + 12];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/// Numbers that a mirror does not change and a small move changes little: a folded 8 x 8 thumbnail, and the
/// spread of greys in each of four bands.
[[nodiscard]] inline Signature signatureOf(GrayView window) {
    constexpr int side = 24;
    constexpr int band = side * side / 4;
    GrayImage thumbnail = haarvest::resample(window, Rect{0, 0, window.width, window.height}, {side, side});
    Signature signature{};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const int cell = y / 3 * 4 + (std::min)(x, side - 1 - x) / 3;
            signature[static_cast<std::size_t>(cell)] += static_cast<float>(thumbnail(x, y));
        }
    }
    std::uint8_t* greys = thumbnail.row(0);
    for (int start = 0; start < side * side; start += band) std::sort(greys + start, greys + start + band);
    for (std::size_t i = 0; i < std::size_t{side} * side; ++i)
        signature[32 + i / 18] += static_cast<float>(greys[i]);
    return signature;
}

/// Rescales signatures so that the change from a small move is equally large in every direction, and about 1.
inline void whiten(std::vector<Signature>& signatures, const std::vector<Signature>& changes) {
    constexpr std::size_t n = signatureLength;
    std::vector<std::array<double, n>> factor(n);
    double trace = 1;
    for (const Signature& change : changes) {
        for (std::size_t i = 0; i < n; ++i) {
            trace += double{change[i]} * change[i];
            for (std::size_t j = 0; j <= i; ++j) factor[i][j] += double{change[i]} * change[j];
        }
    }
    // Cholesky factor of the changes' damped covariance, in place.
    for (std::size_t i = 0; i < n; ++i) {
        factor[i][i] += 0.05 * trace / n;
        for (std::size_t j = 0; j <= i; ++j) {
            double rest = factor[i][j] * n / static_cast<double>(changes.size());
            for (std::size_t k = 0; k < j; ++k) rest -= factor[i][k] * factor[j][k];
            factor[i][j] = i == j ? std::sqrt(rest) : rest / factor[j][j];
        }
    }
    for (Signature& signature : signatures) {
        for (std::size_t i = 0; i < n; ++i) {
            double rest = signature[i];
            for (std::size_t k = 0; k < i; ++k) rest -= factor[i][k] * signature[k];
            signature[i] = static_cast<float>(rest / factor[i][i]);
        }
    }
}

struct Nearest {
    static constexpr std::size_t count = 8;

    struct Entry {
        float distance = (std::numeric_limits<float>::max)();
        std::size_t index = 0;
    };

    std::array<Entry, count> entries{};  ///< closest first

    void offer(Entry entry) {
        if (entry.distance >= entries.back().distance) return;
        for (Entry& held : entries) {
            if (entry.distance < held.distance) std::swap(entry, held);
        }
    }
};

/// Copies are about equally bright, so each window is compared only with its neighbours in that order.
[[nodiscard]] inline std::vector<Nearest> nearestOf(const std::vector<Signature>& signatures,
                                                    std::vector<float> brightness, Workers& workers) {
    constexpr std::size_t reach = 2000;
    std::vector<std::size_t> order(signatures.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(brightness[i], i); });
    std::vector<Signature> sorted(order.size());
    std::ranges::transform(order, sorted.begin(), [&](std::size_t i) { return signatures[i]; });
    std::vector<Nearest> nearest(order.size());
    workers.forEach(order.size(), [&](std::size_t i, std::size_t /*worker*/) {
        Nearest found;
        for (std::size_t j = i - (std::min)(i, reach); j < (std::min)(i + reach, order.size()); ++j) {
            if (j != i) found.offer({detail::squaredDistance(sorted[i], sorted[j]), order[j]});
        }
        nearest[order[i]] = found;
    });
    return nearest;
}

/// Joins the objects that look like shifted, turned or mirrored copies of one another, closest first.
/// `windows` are their plain windows.
inline void joinNearCopies(std::span<const ObjectSample> objects, const std::vector<GrayImage>& windows,
                           DisjointSets& sources, Workers& workers) {
    std::vector<Signature> signatures(objects.size());
    std::vector<float> brightness(objects.size());
    std::vector<Signature> changes(
        (std::min)((std::max)(objects.size(), std::size_t{256}), std::size_t{1024}));
    workers.forEach(objects.size(), [&](std::size_t i, std::size_t /*worker*/) {
        signatures[i] = detail::signatureOf(windows[i]);
        brightness[i] = std::accumulate(signatures[i].begin(), signatures[i].end(), 0.0F);
    });
    workers.forEach(changes.size(), [&](std::size_t i, std::size_t /*worker*/) {
        Random random(i);
        const std::size_t object = random.below(objects.size());
        const Signature moved =
            detail::signatureOf(detail::movedWindow(objects[object], windows[0].size(), false, random));
        std::ranges::transform(moved, signatures[object], changes[i].begin(), std::minus{});
    });
    detail::whiten(signatures, changes);
    const std::vector<Nearest> nearest = detail::nearestOf(signatures, std::move(brightness), workers);

    // A window with one sure copy is likely to have more, so then likely ones count too, if the two agree.
    constexpr float sure = 1.1F;
    constexpr float likely = 5;
    std::vector<std::tuple<float, int, int>> links;
    for (std::size_t i = 0; i < nearest.size(); ++i) {
        if (nearest[i].entries[0].distance > sure) continue;
        for (const auto& [distance, other] : nearest[i].entries) {
            if (distance < sure ||
                (distance < likely && distance <= nearest[other].entries.back().distance)) {
                links.emplace_back(distance, static_cast<int>(i), static_cast<int>(other));
            }
        }
    }
    std::ranges::sort(links);
    // Objects that all look alike, such as signs, must not end as one group, or nothing could be held out.
    const int largest = (std::max)(sources.size() / 10, 2);
    for (const auto& [distance, a, b] : links) {
        if (sources.sizeOf(a) + sources.sizeOf(b) <= largest) sources.unite(a, b);
    }
}

/// Whether the mirror image of an object is about as like the objects of other sources as the object itself
/// is: true of faces and of animals that look either way, false of writing and of arrows that all point left.
[[nodiscard]] inline bool looksMirrorable(const std::vector<GrayImage>& windows,
                                          const std::vector<int>& sourceOf) {
    const auto shapeOf = [](GrayView window) {
        const GrayImage thumbnail =
            haarvest::resample(window, Rect{0, 0, window.width, window.height}, {8, 8});
        const auto mean = static_cast<float>(std::accumulate(thumbnail.row(0), thumbnail.row(8), 0)) / 64;
        const auto deviation = static_cast<float>(detail::deviationOf(window)) + 1;
        Signature shape{};
        std::transform(thumbnail.row(0), thumbnail.row(8), shape.begin(),
                       [&](std::uint8_t grey) { return (static_cast<float>(grey) - mean) / deviation; });
        return shape;
    };
    std::vector<std::size_t> chosen(windows.size());
    std::iota(chosen.begin(), chosen.end(), std::size_t{0});
    Random(0).shuffle(chosen);
    chosen.resize((std::min)(chosen.size(), std::size_t{300}));
    std::vector<Signature> shapes(chosen.size());
    std::ranges::transform(chosen, shapes.begin(), [&](std::size_t i) { return shapeOf(windows[i]); });
    std::vector<double> ratios;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        const Signature mirror = shapeOf(detail::mirrored(windows[chosen[i]]));
        Nearest asItIs;
        Nearest inMirror;
        for (std::size_t j = 0; j < chosen.size(); ++j) {
            if (sourceOf[chosen[i]] == sourceOf[chosen[j]]) continue;
            asItIs.offer({detail::squaredDistance(shapes[i], shapes[j]), j});
            inMirror.offer({detail::squaredDistance(mirror, shapes[j]), j});
        }
        ratios.push_back((inMirror.entries[0].distance + 0.1) / (asItIs.entries[0].distance + 0.1));
    }
    return detail::quantile(ratios, 0.5) < 1.6;
}

}  // namespace haarvest::detail
