#pragma once

#include <haarvest/cascade/cascade.hpp>
#include <haarvest/core/geometry.hpp>
#include <haarvest/imaging/image_feature.hpp>

namespace haarvest {

/// The longest side of a window. Up to it, a window's sum of squares fits 32 bits.
inline constexpr int maxWindowSide = 256;

/// A cascade over image windows: what is trained, saved and given to a `Detector`.
template <ImageFeature F>
struct ImageCascade {
    Cascade<F> cascade;
    Size window;
    /// Where the object lies in the window, and so the box that is reported. Empty means the whole window.
    Rect objectBox{};
    /// A `ContrastGated` window whose standard deviation is not above this is rejected unseen.
    double minContrast = 10;

    friend bool operator==(const ImageCascade&, const ImageCascade&) = default;
};

}  // namespace haarvest
