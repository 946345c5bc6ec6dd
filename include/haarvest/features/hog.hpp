#pragma once

#include <haarvest/core/geometry.hpp>
#include <haarvest/imaging/gradient_integrals.hpp>
#include <string_view>

namespace haarvest {

/// One bin of a histogram of oriented gradients, in one cell of a 2 x 2 block, as a share of the block's
/// total gradient magnitude.
struct HogFeature {
    using Preparation = GradientIntegrals;

    static constexpr int components = 4 * GradientWindow::bins;

    Rect cell;          ///< the top-left one
    int component = 0;  ///< bins * cell + bin, with the cells in reading order

    [[nodiscard]] float operator()(const GradientWindow& window) const {
        const int quadrant = component / GradientWindow::bins;
        const Rect part{cell.x + quadrant % 2 * cell.width, cell.y + quadrant / 2 * cell.height, cell.width,
                        cell.height};
        const float sum = window.magnitude(part, component % GradientWindow::bins);
        const float total = window.magnitude({cell.x, cell.y, 2 * cell.width, 2 * cell.height});
        return sum / (total + 0.001F);
    }

    [[nodiscard]] bool fits(Size window) const {
        return component >= 0 && component < components && detail::gridFits(cell, 2, window);
    }

    static constexpr std::string_view featureName = "hog";

    template <class Archive>
    void serialize(Archive& archive) {
        archive(cell, component);
    }

    friend bool operator==(const HogFeature&, const HogFeature&) = default;
};

}  // namespace haarvest
