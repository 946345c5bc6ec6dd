#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <haarvest/core/geometry.hpp>

namespace haarvest {

struct MiningOptions {
    /// The gate of the model that is being trained; see `ImageCascade`. A miner that is made from the model
    /// has its.
    double minContrast = 10;
    /// Bytes for loaded pictures. If they do not all fit, the others are loaded again when needed, and a
    /// third goes to scanning ahead. Results do not depend on it.
    std::size_t memory = std::size_t{1} << 30U;
    /// Also mines the pictures' mirror images.
    bool mirror = false;
    /// For pictures that hold objects too: whether this rectangle of that picture may serve as a negative.
    /// It is called concurrently.
    std::function<bool(std::size_t image, Rect window)> isBackground{};
    /// The ratio between one scale and the next; at least 1.01.
    double scaleFactor = 1.1;
    std::uint64_t seed = 0;
    /// Where the object lies in the window. If set, windows cross the border as far as a `Detector`'s do.
    Rect objectBox{};
};

}  // namespace haarvest
