#pragma once

#include <cstddef>
#include <haarvest/core/geometry.hpp>
#include <haarvest/features/hog/scan.hpp>
#include <haarvest/features/sums/batches.hpp>
#include <haarvest/imaging/gradient_integrals.hpp>
#include <span>
#include <string_view>

namespace haarvest {

/// One bin of a histogram of oriented gradients, in one cell of a 2 x 2 block, as a share of the block's
/// total gradient magnitude.
struct HogFeature {
    using Preparation = GradientIntegrals;
    using Batch = detail::HogBatch;
    using Scan = detail::HogScan<HogFeature>;

    static constexpr int components = 4 * GradientWindow::bins;
    /// Added to the block's total, which may be 0.
    static constexpr float damping = 0.001F;

    Rect cell;          ///< the top-left one
    int component = 0;  ///< bins * cell + bin, with the cells in reading order

    [[nodiscard]] int bin() const { return component % GradientWindow::bins; }
    [[nodiscard]] Rect block() const { return {cell.x, cell.y, 2 * cell.width, 2 * cell.height}; }

    /// The cell that `component` names.
    [[nodiscard]] Rect part() const {
        const int quadrant = component / GradientWindow::bins;
        return {cell.x + quadrant % 2 * cell.width, cell.y + quadrant / 2 * cell.height, cell.width,
                cell.height};
    }

    [[nodiscard]] float operator()(const GradientWindow& window) const {
        return window.magnitude(part(), bin()) / (window.magnitude(block()) + damping);
    }

    void evaluate(const Batch& batch, std::span<float> values) const {
        const Batch::Planes& planes = batch.planesFor(cell);
        HAARVEST_DISPATCH(hogColumn(planes[static_cast<std::size_t>(bin())].upright(part()),
                                    planes.back().upright(block()), 1.0F / GradientWindow::resolution,
                                    damping, values.data(), values.size()));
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
