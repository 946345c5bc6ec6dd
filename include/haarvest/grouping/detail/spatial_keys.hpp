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

/// Turns reaches into keys: their middles, measured from a typical middle in units of a typical width, so that
/// axes in different units can be compared and floats are precise enough.
class KeyScale {
public:
    static constexpr std::size_t samples = 7;

    explicit KeyScale(const Reach* sample) {
        for (std::size_t axis = 0; axis < reachAxes; ++axis) {
            std::array<double, samples> middles{};
            std::array<double, samples> widths{};
            for (std::size_t i = 0; i < samples; ++i) {
                middles[i] = bounded(sample[i].low[axis] + sample[i].high[axis], farthest);
                widths[i] = bounded(std::abs(sample[i].high[axis] - sample[i].low[axis]), farthest);
            }
            origin_[axis] = median(middles);
            const double width = median(widths);
            factor_[axis] = width > 0 ? 1 / width : 0x1p40;
        }
    }

    [[nodiscard]] std::array<float, reachAxes> operator()(const Reach& reach) const {
        std::array<double, reachAxes> key{};
        for (std::size_t axis = 0; axis < reachAxes; ++axis) {
            key[axis] = bounded((reach.low[axis] + reach.high[axis] - origin_[axis]) * factor_[axis], 1e37);
        }
        return {static_cast<float>(key[0]), static_cast<float>(key[1]), static_cast<float>(key[2]),
                static_cast<float>(key[3])};
    }

private:
    static constexpr double farthest = 1e300;

    /// A NaN becomes `-limit`.
    static double bounded(double value, double limit) {
        return detail::lesser(limit, detail::greater(-limit, value));
    }

    static double median(std::array<double, samples>& values) {
        for (std::size_t pass = 0; pass <= samples / 2; ++pass) {
            for (std::size_t i = pass + 1; i < samples; ++i) {
                const double low = detail::lesser(values[pass], values[i]);
                values[i] = detail::greater(values[pass], values[i]);
                values[pass] = low;
            }
        }
        return values[samples / 2];
    }

    std::array<double, reachAxes> origin_{};
    std::array<double, reachAxes> factor_{};
};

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

/// Cuts the items in the middle of the axis on which their keys spread most, and returns the start of the
/// upper part. Neither part is empty, unless all keys are equal: then it returns `first`.
inline KeyedItem* splitByKey(KeyedItem* first, KeyedItem* last) {
    const auto [low, high] = detail::keyBounds(first, last);
    std::size_t axis = 0;
    for (std::size_t other = 1; other < reachAxes; ++other) {
        axis = high[other] - low[other] > high[axis] - low[axis] ? other : axis;
    }
    if (low[axis] == high[axis]) return first;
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
