#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/core/geometry.hpp>
#include <haarvest/features/hog.hpp>
#include <haarvest/features/image_feature.hpp>
#include <optional>
#include <vector>

namespace haarvest {

/// Every HOG feature of a window, in OpenCV's order. Each side of the window must be at least 16.
class HogPool {
public:
    explicit HogPool(Size window) : window_(window) {
        constexpr int unit = 8;
        detail::requireWindow(window, 2 * unit);
        for (int side = unit; side <= window.width / 2; side += unit) {
            for (const Size cell : {Size{side, side}, Size{side, 2 * side}, Size{2 * side, side}}) {
                for (int x = 0; x + 2 * cell.width <= window.width; x += detail::hogSpacing) {
                    for (int y = 0; y + 2 * cell.height <= window.height; y += detail::hogSpacing) {
                        cells_.push_back({x, y, cell.width, cell.height});
                    }
                }
            }
        }
    }

    [[nodiscard]] Size window() const { return window_; }
    [[nodiscard]] std::size_t size() const { return cells_.size() * components; }

    [[nodiscard]] HogFeature operator[](std::size_t index) const {
        detail::require(index < size(), "there is no HOG feature ", index, " in a pool of ", size());
        return {cells_[index / components], static_cast<int>(index % components)};
    }

    [[nodiscard]] std::optional<std::size_t> indexOf(const HogFeature& feature) const {
        const auto block = std::ranges::find(cells_, feature.cell);
        const auto component = static_cast<std::size_t>(feature.component);
        if (block == cells_.end() || component >= components) return std::nullopt;
        return static_cast<std::size_t>(block - cells_.begin()) * components + component;
    }

private:
    static constexpr std::size_t components = HogFeature::components;

    Size window_;
    std::vector<Rect> cells_;  ///< the top-left cell of each block
};

}  // namespace haarvest
