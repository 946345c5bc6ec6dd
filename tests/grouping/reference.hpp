#pragma once

// Random boxes, and slow, obvious versions of the algorithms.

#include <algorithm>
#include <cstddef>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/core/geometry.hpp>
#include <numeric>
#include <vector>

namespace reference {

using haarvest::detail::Random;

/// Shaken copies of a few boxes: square, thin, nested, empty and inside out, on both sides of the origin.
template <class Box = haarvest::Rect>
std::vector<Box> randomBoxes(Random& random, int count) {
    const int field = 1 << random.between(3, 12);
    const int side = 1 << random.between(2, 8);
    const int shake = random.between(0, 1 + side / 4);
    const int least = random.below(8) == 0 ? -side / 4 : shake + 1;
    std::vector<Box> centres(static_cast<std::size_t>(1 + count / random.between(1, 12)));
    for (std::size_t i = 0; i < centres.size(); ++i) {
        Box& box = centres[i];
        box = {random.between(-field, field), random.between(-field, field), least + random.between(0, side),
               least + random.between(0, side)};
        const std::size_t kind = random.below(6);
        if (kind == 0) box.width *= 10;
        if (kind == 1) box.height *= 10;
        if (kind == 2 && i > 0) {
            const Box& inner = centres[i - 1];
            const int margin = random.between(-2, side);
            box = {inner.x - margin, inner.y - margin, inner.width + 2 * margin, inner.height + 2 * margin};
        }
    }
    const auto by = [&] { return random.between(-shake, shake); };
    std::vector<Box> boxes;
    while (std::ssize(boxes) < count) {
        const Box& box = centres[random.below(centres.size())];
        const bool repeat = !boxes.empty() && random.below(10) == 0;
        boxes.push_back(repeat ? boxes.back()
                               : Box{box.x + by(), box.y + by(), box.width + by(), box.height + by()});
    }
    return boxes;
}

/// Counts on both sides of the sizes at which the algorithms change.
inline int randomCount(Random& random) {
    return random.between(0, 1 << random.between(2, 9));
}

template <class Item, class Predicate>
std::vector<int> floodFill(const std::vector<Item>& items, Predicate predicate) {
    std::vector<int> labels(items.size(), -1);
    int classes = 0;
    for (std::size_t seed = 0; seed < items.size(); ++seed) {
        if (labels[seed] >= 0) continue;
        labels[seed] = classes;
        for (std::vector<std::size_t> open{seed}; !open.empty();) {
            const Item& item = items[open.back()];
            open.pop_back();
            for (std::size_t i = 0; i < items.size(); ++i) {
                if (labels[i] >= 0 || !(predicate(item, items[i]) || predicate(items[i], item))) continue;
                labels[i] = classes;
                open.push_back(i);
            }
        }
        ++classes;
    }
    return labels;
}

template <class Item, class Score, class Predicate>
std::vector<int> suppress(const std::vector<Item>& items, const std::vector<Score>& scores,
                          Predicate predicate) {
    std::vector<std::size_t> order(items.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::sort(order.begin(), order.end(),
              [&](auto a, auto b) { return scores[a] != scores[b] ? scores[a] > scores[b] : a < b; });
    std::vector<int> kept;
    for (const std::size_t i : order) {
        const auto isRival = [&](int k) {
            const Item& other = items[static_cast<std::size_t>(k)];
            return predicate(other, items[i]) || predicate(items[i], other);
        };
        if (std::none_of(kept.begin(), kept.end(), isRival)) kept.push_back(static_cast<int>(i));
    }
    return kept;
}

/// Counts the calls of a predicate and of its reach, as a measure of work that does not depend on a clock.
template <class Predicate>
struct Counted {
    static constexpr bool symmetric = true;
    Predicate predicate;
    std::size_t* calls;

    bool operator()(const haarvest::Rect& a, const haarvest::Rect& b) const {
        ++*calls;
        return predicate(a, b);
    }

    [[nodiscard]] auto reach(const haarvest::Rect& box) const {
        ++*calls;
        return predicate.reach(box);
    }
};

}  // namespace reference
