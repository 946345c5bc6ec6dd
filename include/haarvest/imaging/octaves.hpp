#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/imaging/planes.hpp>
#include <vector>

namespace haarvest::detail {

/// A picture's planes at its own size, at half of that, and so on. Any smaller size is made from the least
/// octave that is no smaller, which is quick and aliases little.
class Octaves {
public:
    /// The picture itself. Call `halve` once it has been written.
    [[nodiscard]] Planes& base() { return octaves_.front(); }
    [[nodiscard]] PlanesView whole() const { return octaves_.front().view(); }
    [[nodiscard]] Size size() const { return whole().size(); }

    void assign(ImageView image, int planes) {
        base().assign(image, planes);
        halve();
    }

    void assignMirrored(PlanesView planes) {
        base().reshape(planes.size(), planes.count);
        base().forEachRow([&](int plane, int y) {
            const std::uint8_t* const row = planes.plane(plane).row(y);
            std::reverse_copy(row, row + planes.size().width, base().row(plane, y));
        });
        halve();
    }

    void halve() {
        for (count_ = 1; whole().count != DepthView::planes; ++count_) {
            const PlanesView from = octaves_[count_ - 1].view();
            const Size half = detail::nextOctave(from.size());
            if (half.empty()) return;
            if (octaves_.size() == count_) octaves_.emplace_back();
            Planes& to = octaves_[count_];
            to.reshape(half, from.count);
            if (2 * half.width != from.size().width || 2 * half.height != from.size().height) {
                detail::resizePlanes(from, half, {0, 0, half.width, half.height}, to.row(0, 0));
                continue;
            }
            to.forEachRow([&](int plane, int y) {
                HAARVEST_DISPATCH(tiled::halveRow(from.plane(plane).row(2 * y), from.first.stride, half.width,
                                                  to.row(plane, y)));
            });
        }
    }

    /// The octave from which to make the picture at this size.
    [[nodiscard]] PlanesView sourceFor(Size layer) const {
        std::size_t index = count_ - 1;
        const auto suffices = [&](Size size) {
            return size.width >= layer.width && size.height >= layer.height;
        };
        while (index > 0 && !suffices(octaves_[index].size())) --index;
        return octaves_[index].view();
    }

    /// Makes `out` that region of the picture at the size `layer`.
    void cut(Size layer, Rect region, Planes& out) const {
        const PlanesView source = sourceFor(layer);
        out.reshape(region.size(), source.count);
        detail::resizePlanes(source, layer, region, out.row(0, 0));
    }

    [[nodiscard]] std::size_t bytes() const {
        std::size_t sum = 0;
        for (const Planes& octave : octaves_) sum += octave.bytes();
        return sum;
    }

private:
    std::vector<Planes> octaves_ = std::vector<Planes>(1);
    std::size_t count_ = 1;
};

}  // namespace haarvest::detail
