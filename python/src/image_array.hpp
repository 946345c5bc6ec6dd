#pragma once

#include <cstdint>
#include <haarvest/imaging/color_image.hpp>

#include "binding.hpp"

namespace binding {

using Pixels = nb::ndarray<const std::uint8_t, nb::device::cpu>;

/// The picture in an array of rows, columns and perhaps channels, with any strides. It borrows the array if
/// the bytes of each row are adjacent, with the channels forwards or backwards, and otherwise packs them into
/// `packed`. Needs no lock. Throws `std::invalid_argument` for a shape that no picture has.
haarvest::ImageView viewOf(const Pixels& pixels, bool bgr, haarvest::Image& packed);

}  // namespace binding
