#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/imaging/planes.hpp>
#include <haarvest/training/scenes/recipe.hpp>

namespace haarvest::detail {

/// A bell-shaped draw around 0 that ends at three times its spread.
[[nodiscard]] inline double bell(Random& random, double spread) {
    const double first = random.unit();
    const double second = random.unit();
    return detail::rounded((first + second + random.unit() - 1.5) * 2 * spread);
}

/// Another light and another camera, as a table for each plane. It leaves depth as it is.
class Tint {
public:
    Tint(Random& random, const SceneVariation& variation, double strength, int planes) {
        const double gain = std::exp(detail::bell(random, variation.gain * strength));
        const double bend = 1.5 * (std::exp(detail::bell(random, variation.gamma * strength)) - 1) / 255;
        const double saturation = gain * std::exp(detail::bell(random, variation.saturation * strength));
        const std::array offsets = {detail::bell(random, variation.lift * strength),
                                    128 + detail::bell(random, variation.cast * strength),
                                    128 + detail::bell(random, variation.cast * strength)};
        for (std::size_t plane = 0; plane < tables_.size(); ++plane) {
            for (int value = 0; value < 256; ++value) {
                const double scaled = plane == 0
                                          ? gain * (value + detail::rounded(bend * value * (255 - value)))
                                          : saturation * (value - 128);
                const double tinted = std::clamp(detail::rounded(scaled) + offsets[plane] + 0.5, 0.0, 255.0);
                tables_[plane][static_cast<std::size_t>(value)] =
                    static_cast<std::uint8_t>(planes == DepthView::planes ? value : tinted);
            }
        }
    }

    void apply(Planes& planes) const {
        for (int plane = 0; plane < planes.view().count; ++plane) {
            const std::uint8_t* const table = tables_[static_cast<std::size_t>(plane)].data();
            std::uint8_t* const first = planes.row(plane, 0);
            std::transform(first, first + planes.size().area(), first,
                           [table](std::uint8_t value) { return table[value]; });
        }
    }

private:
    std::array<std::array<std::uint8_t, 256>, ColorView::planes> tables_{};
};

}  // namespace haarvest::detail
