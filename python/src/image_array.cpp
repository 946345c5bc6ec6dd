#include "image_array.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace binding {
namespace {

using haarvest::PixelFormat;

[[noreturn]] void refuseShape(const Pixels& pixels, const std::string& expected) {
    std::string shape;
    for (std::size_t axis = 0; axis < pixels.ndim(); ++axis)
        shape += (axis == 0 ? "" : ", ") + std::to_string(pixels.shape(axis));
    throw std::invalid_argument("a picture must have " + expected + ", but its shape is (" + shape + ")");
}

PixelFormat formatOf(std::size_t channels, bool bgr) {
    if (channels == 1) return PixelFormat::gray;
    if (channels == 3) return bgr ? PixelFormat::bgr : PixelFormat::rgb;
    return bgr ? PixelFormat::bgra : PixelFormat::rgba;
}

/// Goes by blocks of columns, so that a transposed array is read from the cache.
template <int Channels>
void pack(const Pixels& pixels, haarvest::Image& packed) {
    const auto [width, height] = packed.size();
    const std::ptrdiff_t down = pixels.stride(0);
    const std::ptrdiff_t across = pixels.stride(1);
    const std::ptrdiff_t deep = Channels == 1 ? 0 : pixels.stride(2);
    const int block = std::abs(across) > std::abs(down) ? 64 : width;
    for (int left = 0; left < width; left += block) {
        const int right = std::min(width, left + block);
        for (int y = 0; y < height; ++y) {
            const std::uint8_t* from = pixels.data() + y * down;
            std::uint8_t* to = packed.row(y);
            for (std::ptrdiff_t x = left; x < right; ++x) {
                to[x * Channels] = from[x * across];
                if constexpr (Channels == 3) {
                    to[x * 3 + 1] = from[x * across + deep];
                    to[x * 3 + 2] = from[x * across + 2 * deep];
                }
            }
        }
    }
}

}  // namespace

haarvest::ImageView viewOf(const Pixels& pixels, bool bgr, haarvest::Image& packed) {
    const std::size_t channels = pixels.ndim() == 3 ? pixels.shape(2) : 1;
    if (pixels.ndim() < 2 || pixels.ndim() > 3 || (channels != 1 && channels != 3 && channels != 4))
        refuseShape(pixels,
                    "the shape (height, width) or (height, width, channels), with 1, 3 or 4 channels");
    if (pixels.size() == 0) return {};
    if (pixels.size() / channels > haarvest::maxImagePixels)
        refuseShape(pixels, "at most " + std::to_string(haarvest::maxImagePixels) + " pixels");

    const haarvest::Size size{static_cast<int>(pixels.shape(1)), static_cast<int>(pixels.shape(0))};
    const auto bytes = static_cast<std::ptrdiff_t>(channels);
    if (pixels.stride(1) == bytes && std::abs(pixels.stride(0)) >= bytes * size.width) {
        if (channels == 1 || pixels.stride(2) == 1)
            return {pixels.data(), size, formatOf(channels, bgr), pixels.stride(0)};
        if (channels == 3 && pixels.stride(2) == -1)
            return {pixels.data() - 2, size, formatOf(channels, !bgr), pixels.stride(0)};
    }
    packed = haarvest::Image(size, formatOf(channels == 1 ? 1 : 3, bgr));
    (channels == 1 ? pack<1> : pack<3>)(pixels, packed);
    return packed;
}

}  // namespace binding
