#pragma once

// Pictures are read as their EXIF data turns them, but some tools draw boxes on the pixels as they are
// stored.

#include <algorithm>
#include <cstddef>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/detail/text.hpp>
#include <span>
#include <utility>

namespace haarvest::io::detail {

struct PictureShape {
    Size size;            ///< once it is turned
    int orientation = 1;  ///< EXIF's, from 1 to 8

    [[nodiscard]] bool isTransposed() const { return orientation > 4; }
    [[nodiscard]] Size storedSize() const { return isTransposed() ? Size{size.height, size.width} : size; }
};

/// Moves a box from the stored pixels, which measure `stored` in its units, to the turned picture.
inline void turnBox(MarkedBox& box, int orientation, Size stored) {
    const auto flip = [](double& low, double& high, int side) {
        low = side - std::exchange(high, side - low);
    };
    if (orientation == 2 || orientation == 3 || orientation >= 7) flip(box.left, box.right, stored.width);
    if (orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7)
        flip(box.top, box.bottom, stored.height);
    if (orientation <= 4) return;
    std::swap(box.left, box.top);
    std::swap(box.right, box.bottom);
}

enum class DrawnOn { unknown, stored, turned };

/// What an entry's stated size shows, or else the places of its boxes.
inline DrawnOn evidenceOf(const Entry& entry, PictureShape shape, bool inFractions) {
    if (shape.size == shape.storedSize()) return DrawnOn::unknown;
    if (entry.statedSize == shape.size) return DrawnOn::turned;
    if (entry.statedSize == shape.storedSize()) return DrawnOn::stored;
    if (!entry.statedSize.empty() || inFractions) return DrawnOn::unknown;
    const auto fit = [&](Size size) {
        return std::ranges::all_of(entry.boxes, [&](const MarkedBox& box) {
            return box.left + box.right < 2.0 * size.width && box.top + box.bottom < 2.0 * size.height;
        });
    };
    if (fit(shape.size) == fit(shape.storedSize())) return DrawnOn::unknown;
    return fit(shape.size) ? DrawnOn::turned : DrawnOn::stored;
}

/// Turns the boxes that were drawn on stored pixels. A picture that does not show how its own were drawn goes
/// with the others of the set, if they agree, and else with its tool: only dlib always ignores EXIF.
inline void turnBoxes(Dataset& dataset, std::span<const PictureShape> shapes) {
    std::size_t stored = 0;
    std::size_t turned = 0;
    for (std::size_t at = 0; at < shapes.size(); ++at) {
        const DrawnOn drawn = evidenceOf(dataset.entries[at], shapes[at], dataset.inFractions);
        stored += drawn == DrawnOn::stored ? 1 : 0;
        turned += drawn == DrawnOn::turned ? 1 : 0;
    }
    const bool usuallyStored =
        (stored == 0) == (turned == 0) ? dataset.kind == InputKind::imglab : stored > 0;
    std::size_t moved = 0;
    std::size_t assumed = 0;
    for (std::size_t at = 0; at < shapes.size(); ++at) {
        Entry& entry = dataset.entries[at];
        if (shapes[at].orientation == 1 || entry.boxes.empty()) continue;
        const DrawnOn drawn = evidenceOf(entry, shapes[at], dataset.inFractions);
        if (drawn == DrawnOn::turned) continue;
        if (drawn == DrawnOn::unknown && !usuallyStored) {
            assumed += stored == 0 && turned > 0 ? 0 : 1;
            continue;
        }
        for (MarkedBox& box : entry.boxes)
            turnBox(box, shapes[at].orientation, dataset.inFractions ? Size{1, 1} : shapes[at].storedSize());
        if (entry.statedSize == shapes[at].storedSize()) entry.statedSize = shapes[at].size;
        ++moved;
    }
    if (moved > 0)
        dataset.remark({}, "the boxes of ", counted(moved, "picture"),
                       " were drawn without the EXIF turn, and are turned to fit");
    if (assumed > 0) {
        dataset.remark(
            {}, "the boxes of ", counted(assumed, "picture"),
            " are taken to be drawn after the EXIF turn; 'haarvest samples sheet' shows whether they fit");
    }
}

}  // namespace haarvest::io::detail
