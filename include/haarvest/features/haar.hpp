#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/core/geometry.hpp>
#include <haarvest/features/haar/scan.hpp>
#include <haarvest/features/sums/batches.hpp>
#include <haarvest/imaging/integrals.hpp>
#include <span>
#include <string_view>

namespace haarvest {

/// A weighted sum of two or three rectangle sums, all upright or all tilted, divided by the window's
/// contrast.
struct HaarFeature {
    using Preparation = HaarIntegrals;
    using Batch = detail::HaarBatch;
    using Scan = detail::HaarScan<HaarFeature>;

    struct Term {
        Rect rect;
        float weight = 0;

        template <class Archive>
        void serialize(Archive& archive) {
            archive(rect, weight);
        }

        friend bool operator==(const Term&, const Term&) = default;
    };

    std::array<Term, 3> terms{};  ///< an unused third term is `Term{}`
    bool tilted = false;

    [[nodiscard]] float operator()(const HaarWindow& window) const {
        const auto product = [&](const Term& term) {
            const std::uint32_t sum = tilted ? window.tiltedSum(term.rect) : window.sum(term.rect);
            return detail::rounded(term.weight * static_cast<float>(static_cast<std::int32_t>(sum)));
        };
        float raw = product(terms[0]) + product(terms[1]);
        if (terms[2].weight != 0) raw += product(terms[2]);
        return raw * window.gain;
    }

    /// Whether every rectangle lies inside a window of this size.
    [[nodiscard]] bool fits(Size window) const {
        return std::ranges::all_of(terms, [&](const Term& term) {
            const Rect r = term.rect;
            if (!tilted) return detail::gridFits(r, 1, window);
            return r.width >= 0 && r.height >= 0 && r.x >= r.height && r.y >= 0 &&
                   r.right() <= window.width && r.bottom() + r.width <= window.height;
        });
    }

    static constexpr std::string_view featureName = "haar";

    template <class Archive>
    void serialize(Archive& archive) {
        archive(terms, tilted);
    }

    void evaluate(const Batch& batch, std::span<float> values) const {
        const std::array corners = {batch.corners(terms[0].rect, tilted),
                                    batch.corners(terms[1].rect, tilted),
                                    batch.corners(terms[2].rect, tilted)};
        const std::array weights = {terms[0].weight, terms[1].weight, terms[2].weight};
        HAARVEST_DISPATCH(haarColumn(corners, weights, batch.gains(), values.data(), values.size()));
    }

    friend bool operator==(const HaarFeature&, const HaarFeature&) = default;
};

}  // namespace haarvest
