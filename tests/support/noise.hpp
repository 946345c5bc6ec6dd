#pragma once

#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/imaging/image.hpp>

namespace support {

inline haarvest::GrayImage noiseImage(haarvest::Size size, std::uint64_t seed) {
    haarvest::detail::Random random(seed);
    haarvest::GrayImage image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) image(x, y) = static_cast<std::uint8_t>(random.below(256));
    }
    return image;
}

}  // namespace support
