#pragma once

#include <cmath>
#include <haarvest/core/geometry.hpp>
#include <haarvest/features/image_feature.hpp>
#include <haarvest/model/cascade.hpp>
#include <string>
#include <string_view>

namespace haarvest {

namespace detail {

/// The contrast gate that OpenCV applies to every Haar cascade.
inline constexpr double openCvMinContrast = 10;

/// Why a model with this geometry cannot be run, or an empty string.
template <class F>
[[nodiscard]] std::string faultOfGeometry(const Cascade<F>& cascade, Size window, Rect objectBox,
                                          double minContrast) {
    if (window.empty() || window.width > maxWindowSide || window.height > maxWindowSide) {
        return detail::concat("the window is ", window.width, "x", window.height,
                              ", but its sides must be 1 to ", maxWindowSide);
    }
    if (objectBox != Rect{} &&
        haarvest::intersection(objectBox, {0, 0, window.width, window.height}) != objectBox) {
        return "the object's box is empty or not inside the window";
    }
    if (!std::isfinite(minContrast)) return "the least contrast is not a finite number";
    if constexpr (BoundedFeature<F>) {
        for (int stage = 0; stage < cascade.size(); ++stage) {
            for (const Tree<F>& tree : cascade[stage].trees) {
                for (const Node<F>& node : tree.nodes) {
                    if (node.feature.fits(window)) continue;
                    return detail::concat("stage ", stage, " has a feature that does not fit the ",
                                          window.width, "x", window.height, " window");
                }
            }
        }
    }
    return {};
}

}  // namespace detail

/// A cascade over image windows: what is trained, saved and given to a `Detector`.
template <ImageFeature F>
struct ImageCascade {
    Cascade<F> cascade;
    Size window;
    /// Where the object lies in the window, and so the box that is reported. Empty means the whole window.
    Rect objectBox{};
    /// A `ContrastGated` window whose standard deviation is not above this is rejected unseen.
    double minContrast = detail::openCvMinContrast;

    static constexpr std::string_view modelName = "image-cascade";

    template <class Archive>
    void serialize(Archive& archive) {
        archive(window, objectBox, minContrast, cascade);
        archive.refuseIf(detail::faultOfGeometry(cascade, window, objectBox, minContrast));
    }

    friend bool operator==(const ImageCascade&, const ImageCascade&) = default;
};

namespace detail {

/// Why `model` cannot be run, or an empty string.
template <class F>
[[nodiscard]] std::string faultOf(const ImageCascade<F>& model) {
    const std::string fault = detail::faultOf(model.cascade);
    return fault.empty()
               ? detail::faultOfGeometry(model.cascade, model.window, model.objectBox, model.minContrast)
               : fault;
}

}  // namespace detail
}  // namespace haarvest
