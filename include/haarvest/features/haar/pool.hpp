#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <haarvest/core/geometry.hpp>
#include <haarvest/features/haar.hpp>
#include <haarvest/features/image_feature.hpp>
#include <haarvest/simd/simd.hpp>
#include <optional>
#include <string_view>
#include <vector>

namespace haarvest {

enum class HaarSet {
    basic,  ///< edges, lines and the chequer
    core,   ///< those, wide lines and the centre spot
    all     ///< those and the tilted edges and lines
};

struct HaarPoolOptions {
    HaarSet set = HaarSet::basic;
    /// Lists only the features whose centre is not right of the window's, for symmetric training.
    bool leftHalf = false;
    /// Gives the middle of an upright line the weight 2 instead of 3, as opencv_traincascade 3 does. Such
    /// features respond to brightness.
    bool unbalancedLines = false;
};

namespace detail {

/// A feature's layout in units of a x b pixels.
struct HaarShape {
    std::string_view name;  ///< as in opencv_haartraining's stage files
    HaarSet set;
    Size extent;
    Rect second;
    float weight;
    Rect third{};

    [[nodiscard]] constexpr bool tilted() const { return set == HaarSet::all; }
};

inline constexpr std::array<HaarShape, 14> haarShapes = {{
    {"haar_x2", HaarSet::basic, {2, 1}, {1, 0, 1, 1}, 2},
    {"haar_y2", HaarSet::basic, {1, 2}, {0, 1, 1, 1}, 2},
    {"haar_x3", HaarSet::basic, {3, 1}, {1, 0, 1, 1}, 3},
    {"haar_y3", HaarSet::basic, {1, 3}, {0, 1, 1, 1}, 3},
    {"haar_x4", HaarSet::core, {4, 1}, {1, 0, 2, 1}, 2},
    {"haar_y4", HaarSet::core, {1, 4}, {0, 1, 1, 2}, 2},
    {"haar_x2_y2", HaarSet::basic, {2, 2}, {0, 0, 1, 1}, 2, {1, 1, 1, 1}},
    {"haar_point", HaarSet::core, {3, 3}, {1, 1, 1, 1}, 9},
    {"tilted_haar_x2", HaarSet::all, {2, 1}, {0, 0, 1, 1}, 2},
    {"tilted_haar_y2", HaarSet::all, {1, 2}, {0, 0, 1, 1}, 2},
    {"tilted_haar_x3", HaarSet::all, {3, 1}, {1, 0, 1, 1}, 3},
    {"tilted_haar_y3", HaarSet::all, {1, 3}, {0, 1, 1, 1}, 3},
    {"tilted_haar_x4", HaarSet::all, {4, 1}, {1, 0, 2, 1}, 2},
    {"tilted_haar_y4", HaarSet::all, {1, 4}, {0, 1, 1, 2}, 2},
}};

}  // namespace detail

/// Every Haar feature of a window, in OpenCV's order, made on demand. Memory is one number for each pixel.
class HaarPool {
public:
    explicit HaarPool(Size window, HaarPoolOptions options = {}) : window_(window), options_(options) {
        detail::requireWindow(window, 3);
        firstAt_.push_back(0);
        for (int x = 0; x < window.width; ++x) {
            for (int y = 0; y < window.height; ++y) {
                firstAt_.push_back(firstAt_.back() + countBelow(x, y, window.width + 1));
            }
        }
    }

    HaarPool(Size window, HaarSet set) : HaarPool(window, HaarPoolOptions{.set = set}) {}

    [[nodiscard]] Size window() const { return window_; }
    [[nodiscard]] std::size_t size() const { return firstAt_.back(); }
    [[nodiscard]] HaarFeature operator[](std::size_t index) const { return make(placeOf(index)); }

    [[nodiscard]] std::optional<std::size_t> indexOf(const HaarFeature& feature) const {
        const Rect whole = feature.terms[0].rect;
        for (std::size_t shape = 0; shape < detail::haarShapes.size(); ++shape) {
            const Size extent = detail::haarShapes[shape].extent;
            const Place place{whole.x, whole.y, whole.width / extent.width, whole.height / extent.height,
                              shape};
            if (contains(place) && make(place) == feature) return indexAt(place);
        }
        return std::nullopt;
    }

    /// The same shape moved, or with its unit grown or shrunk about any of its edges.
    void neighbors(std::size_t index, std::vector<std::size_t>& out) const {
        const Place from = placeOf(index);
        const detail::HaarShape& shape = detail::haarShapes[from.shape];
        const int slope = shape.tilted() ? 1 : 0;
        const auto offer = [&](int dx, int dy, int da, int db) {
            const Place to{from.x + dx, from.y + dy, from.a + da, from.b + db, from.shape};
            if (contains(to)) out.push_back(indexAt(to));
        };
        for (const int sign : {-1, 1}) {
            offer(sign, 0, 0, 0);
            offer(0, sign, 0, 0);
            const int da = sign * (1 + from.a / 8);
            const int db = sign * (1 + from.b / 8);
            for (int edge = 0; edge <= shape.extent.width; ++edge)
                offer(-da * edge, -da * edge * slope, da, 0);
            for (int edge = 0; edge <= shape.extent.height; ++edge)
                offer(db * edge * slope, -db * edge, 0, db);
        }
    }

    /// The feature that sees in a mirrored window what this one sees in the window. A tilted feature that
    /// touches the left edge has no such twin inside the window, and gets the one a pixel further left.
    [[nodiscard]] HaarFeature mirrored(HaarFeature feature) const {
        const Rect whole = feature.terms[0].rect;
        const int axis = window_.width + (whole.x > whole.height ? 1 : 0);
        for (HaarFeature::Term& term : feature.terms) {
            if (term.weight == 0) continue;
            const Rect r = term.rect;
            term.rect = feature.tilted ? Rect{axis - r.x, r.y, r.height, r.width}
                                       : Rect{window_.width - r.x - r.width, r.y, r.width, r.height};
        }
        return feature;
    }

private:
    /// The order of features is that of these members, slowest first.
    struct Place {
        int x;
        int y;
        int a;
        int b;
        std::size_t shape;
    };

    /// The pool has this shape at this place for each b from 1 to the result.
    [[nodiscard]] int tallest(int x, int y, int a, const detail::HaarShape& shape) const {
        const int width = a * shape.extent.width;
        if (shape.set > options_.set || x + width > window_.width) return 0;
        if (options_.leftHalf && 2 * x + (shape.tilted() ? 0 : width) > window_.width) return 0;
        const int room = shape.tilted() ? (std::min)(x, window_.height - y - width) : window_.height - y;
        return (std::max)(room, 0) / shape.extent.height;
    }

    [[nodiscard]] bool contains(Place at) const {
        return at.x >= 0 && at.x < window_.width && at.y >= 0 && at.y < window_.height && at.a >= 1 &&
               at.a <= window_.width && at.b >= 1 &&
               at.b <= tallest(at.x, at.y, at.a, detail::haarShapes[at.shape]);
    }

    /// How many features at (x, y) have this a, and a b of at most `mostB`.
    [[nodiscard]] std::size_t countAt(int x, int y, int a, int mostB = maxWindowSide) const {
        int count = 0;
        HAARVEST_UNROLL
        for (const detail::HaarShape& shape : detail::haarShapes)
            count += (std::min)(tallest(x, y, a, shape), mostB);
        return static_cast<std::size_t>(count);
    }

    /// How many features at (x, y) have a smaller a.
    [[nodiscard]] std::size_t countBelow(int x, int y, int a) const {
        std::size_t count = 0;
        for (int smaller = 1; smaller < a && x + smaller <= window_.width; ++smaller)
            count += countAt(x, y, smaller);
        return count;
    }

    [[nodiscard]] std::size_t indexAt(Place at) const {
        std::size_t index = firstAt_[static_cast<std::size_t>(Size{at.x, window_.height}.area() + at.y)] +
                            countBelow(at.x, at.y, at.a) + countAt(at.x, at.y, at.a, at.b - 1);
        for (std::size_t shape = 0; shape < at.shape; ++shape) {
            if (at.b <= tallest(at.x, at.y, at.a, detail::haarShapes[shape])) ++index;
        }
        return index;
    }

    [[nodiscard]] Place placeOf(std::size_t index) const {
        detail::require(index < size(), "there is no Haar feature ", index, " in a pool of ", size());
        const auto origin = std::ranges::upper_bound(firstAt_, index) - 1;
        const auto position = static_cast<int>(origin - firstAt_.begin());
        Place at{position / window_.height, position % window_.height, 1, 1, 0};
        index -= *origin;
        for (std::size_t count = 0; index >= (count = countAt(at.x, at.y, at.a)); ++at.a) index -= count;
        for (int high = window_.height; at.b < high;) {
            const int middle = (at.b + high) / 2;
            if (countAt(at.x, at.y, at.a, middle) > index) {
                high = middle;
            } else {
                at.b = middle + 1;
            }
        }
        index -= countAt(at.x, at.y, at.a, at.b - 1);
        while (!contains(at) || index-- > 0) ++at.shape;
        return at;
    }

    [[nodiscard]] HaarFeature make(Place at) const {
        const detail::HaarShape& shape = detail::haarShapes[at.shape];
        const auto scaled = [&](Rect unit) {
            const int along = unit.x * at.a;
            const int down = unit.y * at.b;
            const int slope = shape.tilted() ? 1 : 0;
            return Rect{at.x + along - slope * down, at.y + down + slope * along, unit.width * at.a,
                        unit.height * at.b};
        };
        const bool unbalanced = options_.unbalancedLines && shape.weight == 3 && !shape.tilted();
        HaarFeature feature{.tilted = shape.tilted()};
        feature.terms[0] = {scaled({0, 0, shape.extent.width, shape.extent.height}), -1};
        feature.terms[1] = {scaled(shape.second), unbalanced ? 2 : shape.weight};
        if (!shape.third.empty()) feature.terms[2] = {scaled(shape.third), shape.weight};
        return feature;
    }

    Size window_;
    HaarPoolOptions options_;
    std::vector<std::size_t> firstAt_;  ///< the first index at each (x, y), then the size
};

}  // namespace haarvest
