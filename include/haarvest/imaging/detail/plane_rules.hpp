#pragma once

// What the vector kernels and the embedded detector must agree on.

#include <cstdint>
#include <haarvest/core/geometry.hpp>

namespace haarvest::detail {

struct ColorWeights {
    /// In Y, as parts of 2^15.
    static constexpr std::uint32_t red = 9798;
    static constexpr std::uint32_t green = 19235;
    static constexpr std::uint32_t blue = 3735;
    /// Of the colour less Y, in 256ths. They are rounded down, so that Cr and Cb stay within a byte.
    static constexpr std::uint32_t redChroma = 182;
    static constexpr std::uint32_t blueChroma = 144;
};

/// Half of a size, or an empty one if that is too small to be worth making.
[[nodiscard]] constexpr Size nextOctave(Size size) {
    constexpr int leastSide = 8;
    const Size half{(size.width + 1) / 2, (size.height + 1) / 2};
    return half.width < leastSide || half.height < leastSide ? Size{} : half;
}

}  // namespace haarvest::detail
