#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <haarvest/grouping/detail/items.hpp>
#include <haarvest/grouping/detail/reach.hpp>

namespace haarvest::detail {

/// An item and a point that stands for its reach. Keys decide only which items share a node of a tree, so
/// their rounding costs speed at worst and never changes a result.
struct KeyedItem {
    std::array<float, reachAxes> key;
    int index;
};

using PerAxis = std::array<double, reachAxes>;

/// Clamps to plus or minus `limit`. A NaN becomes `limit`.
[[nodiscard]] constexpr double bounded(double value, double limit) {
    return detail::greater(-limit, detail::lesser(limit, value));
}

/// A few reaches that stand for many. Medians, because a reach may be infinite or far from all others.
class ReachSample {
public:
    static constexpr std::size_t size = 7;

    [[nodiscard]] Reach* data() { return reaches_.data(); }

    /// A typical middle, doubled. Keys are measured from it, so that floats are precise enough.
    [[nodiscard]] PerAxis origin() const {
        return medians([](double low, double high) { return low + high; });
    }

    /// One over a typical width, which makes distances on different axes comparable.
    [[nodiscard]] PerAxis weights() const {
        PerAxis result = medians([](double low, double high) { return std::abs(high - low); });
        for (double& value : result) value = 1 / detail::greater(1e-100, value);
        return result;
    }

private:
    template <class Measure>
    [[nodiscard]] PerAxis medians(Measure measure) const {
        std::array<PerAxis, size> rows;
        for (std::size_t i = 0; i < size; ++i) {
            for (std::size_t axis = 0; axis < reachAxes; ++axis) {
                rows[i][axis] =
                    detail::bounded(measure(reaches_[i].low[axis], reaches_[i].high[axis]), 1e100);
            }
        }
        for (std::size_t pass = 0; pass <= size / 2; ++pass) {
            for (std::size_t i = pass + 1; i < size; ++i) {
                for (std::size_t axis = 0; axis < reachAxes; ++axis) {
                    const double low = detail::lesser(rows[pass][axis], rows[i][axis]);
                    rows[i][axis] = detail::greater(rows[pass][axis], rows[i][axis]);
                    rows[pass][axis] = low;
                }
            }
        }
        return rows[size / 2];
    }

    std::array<Reach, size> reaches_;
};

/// The middle of a reach, doubled, from `origin`.
[[nodiscard]] inline std::array<float, reachAxes> keyOf(const Reach& reach, const PerAxis& origin) {
    const auto on = [&](std::size_t axis) {
        return static_cast<float>(detail::bounded(reach.low[axis] + reach.high[axis] - origin[axis], 1e37));
    };
    return {on(0), on(1), on(2), on(3)};
}

/// The least and the greatest key on each axis. There must be an item.
[[nodiscard]] inline std::array<std::array<float, reachAxes>, 2> keyBounds(const KeyedItem* first,
                                                                           const KeyedItem* last) {
    // Not the kernels' vector type: its header alone would double the time to compile this layer.
#if defined(__GNUC__) && !defined(HAARVEST_PLAIN_VECTORS)
    using Lanes [[gnu::vector_size(sizeof first->key)]] = float;
#else
    using Lanes = float;
#endif
    std::array<std::array<float, reachAxes>, 2> bounds{};
    for (std::size_t axis = 0; axis < reachAxes; axis += sizeof(Lanes) * reachAxes / sizeof first->key) {
        const auto load = [axis](const KeyedItem& item) {
            Lanes lanes;
            std::memcpy(&lanes, &item.key[axis], sizeof lanes);
            return lanes;
        };
        Lanes low = load(*first);
        Lanes high = low;
        for (const KeyedItem* item = first + (last - first) % 2; item != last; item += 2) {
            low = detail::lesser(low, detail::lesser(load(item[0]), load(item[1])));
            high = detail::greater(high, detail::greater(load(item[0]), load(item[1])));
        }
        std::memcpy(&bounds[0][axis], &low, sizeof low);
        std::memcpy(&bounds[1][axis], &high, sizeof high);
    }
    return bounds;
}

/// Cuts the items in the middle of the axis on which their weighted keys spread most, and returns the start
/// of the upper part. Neither part is empty, unless all keys are equal: then it returns `first`.
inline KeyedItem* splitByKey(KeyedItem* first, KeyedItem* last, const PerAxis& weights) {
    const auto [low, high] = detail::keyBounds(first, last);
    std::size_t axis = 0;
    double widest = 0;
    for (std::size_t other = 0; other < reachAxes; ++other) {
        const double spread = static_cast<double>(high[other] - low[other]) * weights[other];
        axis = spread > widest ? other : axis;
        widest = detail::greater(widest, spread);
    }
    if (widest == 0) return first;
    const float middle = (low[axis] + high[axis]) / 2;
    const float cut = middle > low[axis] ? middle : high[axis];

    // Without a branch, which would be mispredicted half of the time. The first item waits outside, and the
    // gap that it leaves travels to the end.
    const KeyedItem waiting = *first;
    KeyedItem* upper = first;
    for (KeyedItem* item = first + 1; item != last; ++item) {
        const bool lower = item->key[axis] < cut;
        item[-1] = *upper;
        *upper = *item;
        upper += lower ? 1 : 0;
    }
    last[-1] = *upper;
    *upper = waiting;
    return upper + (waiting.key[axis] < cut ? 1 : 0);
}

}  // namespace haarvest::detail
