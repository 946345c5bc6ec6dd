#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/imaging/planes.hpp>
#include <haarvest/imaging/warp.hpp>

namespace haarvest::detail {

/// Writes a row of `Count` planes, from a place in 65536ths of a pixel by a step in the same. The planes are
/// blended side by side in one word.
template <int Count>
void warpRow(PlanesView source, std::array<std::int64_t, 2> at, std::array<std::int64_t, 2> step, bool blends,
             Planes& out, int row) {
    constexpr unsigned lane = 20;
    const auto [width, height] = source.size();
    const std::ptrdiff_t stride = source.first.stride;
    const auto pixelAt = [apart = source.planeStride](const std::uint8_t* first) {
        std::uint64_t word = 0;
        HAARVEST_UNROLL
        for (int plane = 0; plane < Count; ++plane)
            word |= std::uint64_t{first[plane * apart]} << lane * static_cast<unsigned>(plane);
        return word;
    };
    std::uint8_t* to = out.row(0, row);
    const std::int64_t area = out.size().area();
    for (const std::uint8_t* const end = to + out.size().width; to != end;
         ++to, at[0] += step[0], at[1] += step[1]) {
        const std::int64_t x =
            std::clamp<std::int64_t>((at[0] >> 8) + (blends ? 0 : 128), 0, (width - 1) * std::int64_t{256});
        const std::int64_t y =
            std::clamp<std::int64_t>((at[1] >> 8) + (blends ? 0 : 128), 0, (height - 1) * std::int64_t{256});
        const std::uint8_t* const upper = source.first.data + (y >> 8) * stride + (x >> 8);
        std::uint64_t word = pixelAt(upper);
        if (blends) {
            const auto across = static_cast<std::uint64_t>(x & 255);
            const auto down = static_cast<std::uint64_t>(y & 255);
            const std::uint8_t* const lower = upper + (down > 0 ? stride : 0);
            const std::uint64_t both = across * down >> 8U;
            word = (word * (256 - across - down + both) + pixelAt(upper + 1) * (across - both) +
                    pixelAt(lower) * (down - both) + pixelAt(lower + 1) * both + 0x800008000080U) >>
                   8U;
        }
        HAARVEST_UNROLL
        for (int plane = 0; plane < Count; ++plane)
            to[plane * area] = static_cast<std::uint8_t>(word >> lane * static_cast<unsigned>(plane));
    }
}

/// As `warp`, into planes that have their size. `source` is the library's own, with its slack. Unless
/// `blends`, each pixel is the nearest.
inline void warpPlanes(PlanesView source, const Affine& map, bool blends, Planes& out) {
    const auto fixed = [](double value) -> std::int64_t {
        return std::llround(std::ldexp(value, subpixelBits));
    };
    const auto [width, height] = out.size();
    const std::array right = {fixed(map.rightX), fixed(map.rightY)};
    const std::array down = {fixed(map.downX), fixed(map.downY)};
    std::array at = {fixed(map.centreX - 0.5) - ((width - 1) * right[0] + (height - 1) * down[0]) / 2,
                     fixed(map.centreY - 0.5) - ((width - 1) * right[1] + (height - 1) * down[1]) / 2};
    const auto row = source.count == 1 ? warpRow<1> : source.count == 2 ? warpRow<2> : warpRow<3>;
    for (int y = 0; y < height; ++y, at[0] += down[0], at[1] += down[1])
        row(source, at, right, blends && source.count != DepthView::planes, out, y);
}

}  // namespace haarvest::detail
