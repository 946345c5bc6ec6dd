#pragma once

// How a cascade's windows become objects. The embedded detector uses this too.

#include <algorithm>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/detection/merging.hpp>
#include <span>
#include <tuple>

namespace haarvest::detail {

/// The objects by size, then row, then column.
template <ScoredBox T>
[[nodiscard]] std::span<T> mergeCascadeWindows(std::span<T> windows, std::span<MergeSlot> slots) {
    const std::span<T> objects = haarvest::mergeByScore(windows, slots, cascadeMerging);
    std::ranges::sort(objects, {}, [](const T& one) {
        return std::tuple(one.box.width, one.box.y, one.box.x, one.box.height, one.score);
    });
    return objects;
}

/// The rule for a model without a threshold. Our search gives objects and false alarms alike more windows
/// than OpenCV's, most of all where it refines, so a box needs more of them, or a high score. The numbers
/// are such that the stock face models raise no more false alarms than there, and find no fewer faces.
template <ScoredBox T>
[[nodiscard]] bool isSupported(const T& found, int minNeighbors, bool refines, int modelWidth) {
    const bool refined = refines && found.box.width < 2 * modelWidth;
    const double support = found.neighbors / (refined ? 1.5 : 1.0) + detail::rounded(3 * found.score);
    return support > minNeighbors + 5.75 * (std::min)(minNeighbors, 3) / 3;
}

}  // namespace haarvest::detail
