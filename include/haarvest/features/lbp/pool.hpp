#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/core/geometry.hpp>
#include <haarvest/features/image_feature.hpp>
#include <haarvest/features/lbp.hpp>
#include <optional>
#include <vector>

namespace haarvest {

/// Every LBP feature of a window, in OpenCV's order, made on demand.
class LbpPool {
public:
    explicit LbpPool(Size window) : window_(window) {
        detail::requireWindow(window, 3);
        firstAt_.push_back(0);
        for (int x = 0; x < window.width; ++x) {
            for (int y = 0; y < window.height; ++y) {
                firstAt_.push_back(firstAt_.back() + static_cast<std::size_t>(largestCell(x, y).area()));
            }
        }
    }

    [[nodiscard]] Size window() const { return window_; }
    [[nodiscard]] std::size_t size() const { return firstAt_.back(); }

    [[nodiscard]] LbpFeature operator[](std::size_t index) const {
        detail::require(index < size(), "there is no LBP feature ", index, " in a pool of ", size());
        const auto origin = std::ranges::upper_bound(firstAt_, index) - 1;
        const auto position = static_cast<int>(origin - firstAt_.begin());
        const int x = position / window_.height;
        const int y = position % window_.height;
        const auto rest = static_cast<int>(index - *origin);
        const int heights = largestCell(x, y).height;
        return {{x, y, rest / heights + 1, rest % heights + 1}};
    }

    [[nodiscard]] std::optional<std::size_t> indexOf(const LbpFeature& feature) const {
        const Rect cell = feature.cell;
        if (cell.x < 0 || cell.y < 0 || cell.empty()) return std::nullopt;
        const Size largest = largestCell(cell.x, cell.y);
        if (cell.width > largest.width || cell.height > largest.height) return std::nullopt;
        return firstAt_[static_cast<std::size_t>(Size{cell.x, window_.height}.area() + cell.y)] +
               static_cast<std::size_t>((cell.width - 1) * largest.height + cell.height - 1);
    }

    /// The grid moved by a pixel, or with its cells grown or shrunk by one about any of its edges.
    void neighbors(std::size_t index, std::vector<std::size_t>& out) const {
        const Rect cell = (*this)[index].cell;
        const auto offer = [&](int dx, int dy, int wider, int taller) {
            const auto found =
                indexOf({{cell.x + dx, cell.y + dy, cell.width + wider, cell.height + taller}});
            if (found) out.push_back(*found);
        };
        for (const int sign : {-1, 1}) {
            offer(sign, 0, 0, 0);
            offer(0, sign, 0, 0);
            for (int edge = 0; edge <= 3; ++edge) {
                offer(-sign * edge, 0, sign, 0);
                offer(0, -sign * edge, 0, sign);
            }
        }
    }

private:
    [[nodiscard]] Size largestCell(int x, int y) const {
        return {(window_.width - x) / 3, (window_.height - y) / 3};
    }

    Size window_;
    std::vector<std::size_t> firstAt_;  ///< the first index at each (x, y), then the size
};

}  // namespace haarvest
