#pragma once

// Which of some unnamed objects are copies of one picture.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <haarvest/cascade/branching/whitening.hpp>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/grouping/disjoint_sets.hpp>
#include <haarvest/training/objects/object_samples.hpp>
#include <limits>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

namespace haarvest::detail {

inline constexpr Size thumbnailSize{24, 24};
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
[[nodiscard]] inline Signature signatureOf(GrayImage thumbnail) {
    constexpr int side = thumbnailSize.width;
    constexpr int band = side * side / 4;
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
    // Below the changes come a few made-up ones along each axis, lest a direction without any count for too
    // much.
    const std::size_t measured = changes.size() + signatureLength;
    double squares = 1;
    for (const Signature& change : changes) squares += detail::squaredDistance(change, Signature{});
    std::vector<Point> columns(signatureLength);
    for (std::size_t axis = 0; axis < signatureLength; ++axis) {
        for (const Signature& change : changes) columns[axis].push_back(change[axis]);
        columns[axis].resize(measured);
        columns[axis][changes.size() + axis] = std::sqrt(0.05 * squares / signatureLength);
        for (const Signature& signature : signatures) columns[axis].push_back(signature[axis]);
    }
    columns = detail::whitened(std::move(columns), measured);
    const double unit = std::sqrt(1.0 * signatureLength * static_cast<double>(measured) /
                                  static_cast<double>(changes.size()));
    for (std::size_t i = 0; i < signatures.size(); ++i) {
        for (std::size_t axis = 0; axis < signatureLength; ++axis)
            signatures[i][axis] =
                axis < columns.size() ? static_cast<float>(columns[axis][measured + i] / unit) : 0;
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
inline void joinNearCopies(const std::vector<GrayImage>& objects, DisjointSets& sources, Workers& workers) {
    std::vector<Signature> signatures(objects.size());
    std::vector<float> brightness(objects.size());
    std::vector<Signature> changes(
        (std::min)((std::max)(objects.size(), std::size_t{256}), std::size_t{1024}));
    workers.forEach(objects.size(), [&](std::size_t i, std::size_t /*worker*/) {
        signatures[i] = detail::signatureOf(objects[i]);
        brightness[i] = std::accumulate(signatures[i].begin(), signatures[i].end(), 0.0F);
    });
    workers.forEach(changes.size(), [&](std::size_t i, std::size_t /*worker*/) {
        Random random(i);
        const std::size_t object = random.below(objects.size());
        const ObjectSample crop{objects[object], {thumbnailSize.width / 2.0, thumbnailSize.height / 2.0}, {}};
        const Signature moved =
            detail::signatureOf(detail::movedWindow(crop, thumbnailSize, false, Recipe{}.crops, random));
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

}  // namespace haarvest::detail
