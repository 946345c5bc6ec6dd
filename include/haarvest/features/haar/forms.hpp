#pragma once

// Recognises the Haar features whose weighted sum can be formed in 16 bits, with shared corners read once.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <haarvest/features/sums/sum_tile.hpp>
#include <optional>
#include <span>

namespace haarvest::detail {

/// How corners c0, c1, ... and a weight w combine.
enum class HaarForm {
    edge,     ///< (c0 + c1 - c2 - c3) + 2 (c4 - c5)
    nested,   ///< (c0 + c1 - c2 - c3) + w (c4 + c5 - c6 - c7)
    chequer,  ///< w ((c0 + c1 + c2 + c3) - 2 (c4 + c5 + c6 + c7) + 4 c8)
};

inline constexpr std::size_t haarFormCount = 3;

[[nodiscard]] constexpr std::size_t cornerCount(HaarForm form) {
    return form == HaarForm::edge ? 6 : form == HaarForm::nested ? 8 : 9;
}

struct NarrowHaar {
    HaarForm form = HaarForm::edge;
    std::array<Corner, 9> corners{};
    int weight = 0;
};

struct WholeTerm {
    Rect rect;
    int weight = 0;
};

/// Whether the weighted sum fits a signed 16-bit number on every image.
[[nodiscard]] inline bool staysNarrow(const std::array<WholeTerm, 3>& terms, bool tilted) {
    // Turned by 45 degrees, a tilted rectangle is an upright one in which every second point is a pixel.
    std::array<Rect, 3> boxes{};
    std::array<int, 6> xs{};
    std::array<int, 6> ys{};
    for (std::size_t i = 0; i < 3; ++i) {
        const Rect r = terms[i].rect;
        const Rect box = boxes[i] = tilted ? Rect{r.x + r.y, r.y - r.x, 2 * r.width, 2 * r.height} : r;
        xs[i] = box.x;
        xs[i + 3] = box.x + box.width;
        ys[i] = box.y;
        ys[i + 3] = box.y + box.height;
    }
    std::ranges::sort(xs);
    std::ranges::sort(ys);
    std::array<std::int64_t, 2> extremes{};
    for (std::size_t cell = 0; cell < 25; ++cell) {
        const std::size_t i = cell % 5;
        const std::size_t j = cell / 5;
        const Rect part{xs[i], ys[j], xs[i + 1] - xs[i], ys[j + 1] - ys[j]};
        int weight = 0;
        for (std::size_t k = 0; k < 3 && !part.empty(); ++k) {
            if (!haarvest::intersection(part, boxes[k]).empty()) weight += terms[k].weight;
        }
        extremes[weight > 0 ? 1 : 0] += 255 * std::abs(weight) * detail::ceilDiv(part.area(), tilted ? 2 : 1);
    }
    return extremes[0] < 32768 && extremes[1] < 32768;
}

/// The corners of a feature, each with its total weight.
class WeightedCorners {
public:
    WeightedCorners(const std::array<WholeTerm, 3>& terms, bool tilted) {
        for (const auto& [rect, weight] : terms) {
            add(detail::cornerOf(rect, tilted, 0, 0), weight);
            add(detail::cornerOf(rect, tilted, rect.width, 0), -weight);
            add(detail::cornerOf(rect, tilted, 0, rect.height), -weight);
            add(detail::cornerOf(rect, tilted, rect.width, rect.height), weight);
        }
    }

    [[nodiscard]] std::optional<NarrowHaar> narrowForm() const {
        const int w = *std::ranges::max_element(weights_);
        const int sign = w == 4 ? 1 : -1;
        if (auto found = match(HaarForm::edge, 2, std::array{1, 1, -1, -1, 2, -2})) return found;
        if (auto found = match(HaarForm::nested, w, std::array{1, 1, -1, -1, w, w, -w, -w})) return found;
        return match(
            HaarForm::chequer, sign,
            std::array{sign, sign, sign, sign, -2 * sign, -2 * sign, -2 * sign, -2 * sign, 4 * sign});
    }

private:
    void add(Corner corner, int weight) {
        std::size_t i = 0;
        while (i < count_ && corners_[i] != corner) ++i;
        count_ = (std::max)(count_, i + 1);
        corners_[i] = corner;
        weights_[i] += weight;
    }

    /// Puts the corners in the order of `pattern`, if those are their weights.
    [[nodiscard]] std::optional<NarrowHaar> match(HaarForm form, int weight,
                                                  std::span<const int> pattern) const {
        NarrowHaar narrow{.form = form, .weight = weight};
        std::array<int, 12> unused = weights_;
        for (std::size_t place = 0; place < pattern.size(); ++place) {
            const auto i =
                static_cast<std::size_t>(std::ranges::find(unused, pattern[place]) - unused.begin());
            if (i == unused.size()) return std::nullopt;
            narrow.corners[place] = corners_[i];
            unused[i] = 0;
        }
        if (unused != std::array<int, 12>{}) return std::nullopt;
        return narrow;
    }

    std::array<Corner, 12> corners_{};
    std::array<int, 12> weights_{};
    std::size_t count_ = 0;
};

/// The 16-bit form of a `HaarFeature`, if it has one that gives exactly the single-precision sum.
template <class Haar>
[[nodiscard]] std::optional<NarrowHaar> narrowFormOf(const Haar& feature) {
    std::array<WholeTerm, 3> terms{};
    double bound = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const auto& [rect, weight] = feature.terms[i];
        if (!(std::abs(weight) <= 1024) || weight != std::trunc(weight)) return std::nullopt;
        terms[i] = {rect, static_cast<int>(weight)};
        bound += 2 * 255 * std::abs(weight) * static_cast<double>(rect.area());
    }
    if (bound >= 0x1p24 || !detail::staysNarrow(terms, feature.tilted)) return std::nullopt;
    return WeightedCorners(terms, feature.tilted).narrowForm();
}

}  // namespace haarvest::detail
