#pragma once

#include <algorithm>
#include <cstdint>
#include <haarvest/imaging/resize.hpp>
#include <support/noise.hpp>

namespace support {

/// Blobs of several sizes, with some flat, black and white areas: more like a photograph than noise is.
inline haarvest::GrayImage texturedImage(haarvest::Size size, std::uint64_t seed) {
    const auto blobs = [&](int side) {
        return haarvest::resize(noiseImage({size.width / side + 2, size.height / side + 2}, seed++), size);
    };
    const haarvest::GrayImage coarse = blobs(40);
    const haarvest::GrayImage medium = blobs(8);
    haarvest::GrayImage image = blobs(2);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const int value = 2 * coarse(x, y) + medium(x, y) + image(x, y) / 4 - 290;
            image(x, y) = static_cast<std::uint8_t>(std::clamp(value, 0, 255));
        }
    }
    return image;
}

}  // namespace support
