#pragma once

// Merging windows by score. It allocates nothing, and needs only the geometry.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <haarvest/core/geometry.hpp>
#include <span>
#include <tuple>
#include <utility>

namespace haarvest {

/// Overlaps are intersections over unions, above 0 and at most 1.
struct MergeOptions {
    /// A window that overlaps a better one by this much shows the same object, and helps to place its box.
    double joinOverlap = 0.5;
    /// From this much it is dropped. Objects that touch, or hide a little of each other, overlap less.
    double dropOverlap = 0.3;
    /// It is also dropped if this share of it lies inside the better one. Above 1, it never is.
    double dropInside = 0.8;
    /// What is left on a finished object, by this overlap or with this share inside it, is more often a part
    /// of it than another object. Its score is multiplied by `damping`, and it counts as one window. 1 damps
    /// nothing.
    double dampOverlap = 0.35;
    double dampInside = 0.7;
    double damping = 1;
};

/// A window or an object, such as a `Detection`: `neighbors` counts the windows that it stands for.
template <class T>
concept ScoredBox = std::copyable<T> && requires(T one) {
    { one.box } -> std::same_as<Rect&>;
    { one.neighbors } -> std::same_as<int&>;
    one.score = 1.0F;
};

/// Working memory for one window.
struct MergeSlot {
    int band;
    int x;
    std::uint32_t window;
};

namespace detail {

/// The windows of one object. Their scores are combined by the 8-norm, so that the best count most and more
/// count for more. Sums are integers, so they depend on neither order nor processor.
class BoxVote {
public:
    explicit BoxVote(double best) : best_(best) {}

    void add(Rect box, double score, int count) {
        const double share = best_ > 0 ? (std::max)(score, 0.0) / best_ : 1;
        const double square = share * share;
        const std::int64_t weight = 1 + static_cast<std::int64_t>(square * 1024);
        weight_ += weight;
        x_ += weight * box.x;
        y_ += weight * box.y;
        width_ += weight * box.width;
        height_ += weight * box.height;
        powers_ += static_cast<std::int64_t>((square * square) * (square * square) * one);
        count_ += count;
    }

    template <ScoredBox T>
    void writeTo(T& object) const {
        const auto mean = [&](std::int64_t sum) {
            return static_cast<int>(std::lround(static_cast<double>(sum) / static_cast<double>(weight_)));
        };
        object.box = {mean(x_), mean(y_), mean(width_), mean(height_)};
        object.neighbors = count_;
        object.score = static_cast<decltype(object.score)>(
            best_ * std::sqrt(std::sqrt(std::sqrt(static_cast<double>(powers_) / one))));
    }

private:
    static constexpr double one = 0x1p32;

    double best_;
    std::int64_t weight_ = 0;
    std::int64_t x_ = 0;
    std::int64_t y_ = 0;
    std::int64_t width_ = 0;
    std::int64_t height_ = 0;
    std::int64_t powers_ = 0;
    int count_ = 0;
};

/// For the dense windows of a cascade, which come in one shape and fit loosely. Nothing is dropped outright.
inline constexpr MergeOptions cascadeMerging{
    .joinOverlap = 0.45, .dropOverlap = 0.45, .dropInside = 2, .damping = 0.6};

/// What a window's score is multiplied by. A picture has far more small windows than large ones, so one below
/// the usual size of the objects is more often wrong: the factor is the fourth root of the ratio of their
/// sides.
[[nodiscard]] inline double sizePrior(Rect box, double usualSide) {
    const double side = std::sqrt(static_cast<double>(box.area()));
    return side < usualSide ? std::sqrt(std::sqrt(side / usualSide)) : 1;
}

}  // namespace detail

/// Merges the windows of one class in place, and returns the objects, which are the first of the span, in
/// the order of their best windows. The best window that is left takes those that overlap it, so dense
/// windows cannot chain. An object's box is the mean of its windows, weighted by their squared scores. Boxes
/// must not be empty, scores not negative or NaN, and `neighbors` at least 1. `scratch` needs an entry for
/// each window. Time is near-linear.
template <ScoredBox T>
std::span<T> mergeByScore(std::span<T> windows, std::span<MergeSlot> scratch,
                          const MergeOptions& options = {}) {
    if (windows.empty()) return windows;
    std::ranges::sort(windows, {}, [](const T& one) {
        return std::tuple(-one.score, one.box.y, one.box.x, one.box.width, one.box.height);
    });
    // In bands of rows and then by column, the windows near one lie in a few short runs.
    const int band = (std::ranges::min)(windows, {}, [](const T& one) { return one.box.height; }).box.height;
    const std::span<MergeSlot> slots = scratch.first(windows.size());
    for (std::uint32_t i = 0; i < slots.size(); ++i)
        slots[i] = {windows[i].box.y / band, windows[i].box.x, i};
    using Place = std::pair<std::int64_t, std::int64_t>;
    const auto placeOf = [](const MergeSlot& slot) { return Place(slot.band, slot.x); };
    std::ranges::sort(slots, {}, placeOf);

    // A window that is taken has no neighbours left, and one that is to be damped has them negated.
    std::size_t best = 0;
    const auto forEachNear = [&](Rect box, double leastOverlap, auto visit) {
        const double reach = 1 / leastOverlap - 1;
        const std::int64_t left = box.x - static_cast<std::int64_t>(box.width * reach) - 1;
        const std::int64_t top = box.y - static_cast<std::int64_t>(box.height * reach) - 1;
        for (std::int64_t row = top / band; row <= box.bottom() / band; ++row) {
            for (auto slot = std::ranges::lower_bound(slots, Place(row, left), {}, placeOf);
                 slot != slots.end() && placeOf(*slot) < Place(row, box.right()); ++slot) {
                T& other = windows[slot->window];
                if (slot->window < best || other.neighbors == 0) continue;
                const std::int64_t shared = haarvest::intersection(box, other.box).area();
                const auto common = static_cast<double>(shared);
                visit(other, common / static_cast<double>(box.area() + other.box.area() - shared),
                      common / static_cast<double>(other.box.area()));
            }
        }
    };
    std::size_t objects = 0;
    for (; best < windows.size(); ++best) {
        T object = windows[best];
        if (object.neighbors == 0) continue;
        const bool damped = object.neighbors < 0;
        detail::BoxVote vote(object.score);
        forEachNear(object.box, (std::min)(options.dropOverlap, options.joinOverlap),
                    [&](T& other, double overlap, double inside) {
                        if (overlap >= options.joinOverlap)
                            vote.add(other.box, other.score, std::abs(other.neighbors));
                        if (overlap >= options.joinOverlap || overlap >= options.dropOverlap ||
                            inside >= options.dropInside)
                            other.neighbors = 0;
                    });
        vote.writeTo(object);
        if (damped) {
            object.score *= static_cast<decltype(object.score)>(options.damping);
            object.neighbors = 1;
        }
        if (options.damping < 1) {
            forEachNear(object.box, options.dampOverlap, [&](T& other, double overlap, double inside) {
                if (overlap >= options.dampOverlap || inside >= options.dampInside)
                    other.neighbors = -std::abs(other.neighbors);
            });
        }
        windows[objects++] = object;
    }
    return windows.first(objects);
}

}  // namespace haarvest
