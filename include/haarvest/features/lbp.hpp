#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/geometry.hpp>
#include <haarvest/features/lbp/grid.hpp>
#include <haarvest/features/lbp/scan.hpp>
#include <haarvest/features/sums/batches.hpp>
#include <haarvest/imaging/integrals.hpp>
#include <span>
#include <string_view>

namespace haarvest {

/// A local binary pattern on a 3 x 3 grid of equal cells: one bit for each outer cell, clockwise from the top
/// left, set when the cell's sum is at least the centre's.
struct LbpFeature {
    using Preparation = IntegralImage;
    using Batch = detail::LbpBatch;
    using Scan = detail::LbpScan<LbpFeature>;

    Rect cell;  ///< the top-left one

    [[nodiscard]] static constexpr std::size_t categories() { return 256; }

    [[nodiscard]] int operator()(const SumWindow& window) const {
        const auto sumAt = [&](detail::GridCell at) {
            return window.sum(
                {cell.x + at.column * cell.width, cell.y + at.row * cell.height, cell.width, cell.height});
        };
        const std::uint32_t centre = sumAt({1, 1});
        int code = 0;
        for (const detail::GridCell at : detail::lbpRing) code = 2 * code + (sumAt(at) >= centre ? 1 : 0);
        return code;
    }

    [[nodiscard]] bool fits(Size window) const { return detail::gridFits(cell, 3, window); }

    static constexpr std::string_view featureName = "lbp";

    template <class Archive>
    void serialize(Archive& archive) {
        archive(cell);
    }

    void evaluate(const Batch& batch, std::span<float> values) const {
        std::array<const std::uint32_t*, 16> grid{};
        for (int point = 0; point < 16; ++point) {
            grid[static_cast<std::size_t>(point)] =
                batch.sums.at(cell.x + point % 4 * cell.width, cell.y + point / 4 * cell.height);
        }
        HAARVEST_DISPATCH(lbpColumn(grid, detail::lbpBits, values.data(), values.size()));
    }

    friend bool operator==(const LbpFeature&, const LbpFeature&) = default;
};

}  // namespace haarvest
