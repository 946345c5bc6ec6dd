#pragma once

#include <cmath>
#include <haarvest/core/detail/float_bits.hpp>
#include <haarvest/core/geometry.hpp>
#include <haarvest/features/image_feature.hpp>
#include <haarvest/model/cascade.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace haarvest {

namespace detail {

/// The contrast gate that OpenCV applies to every Haar cascade.
inline constexpr double openCvMinContrast = 10;

inline constexpr std::size_t maxLabelBytes = 300;

/// Why an `ImageCascade` of sound stages cannot be run, or an empty string.
template <template <class> class Model, class F>
[[nodiscard]] std::string faultOfSettings(const Model<F>& model) {
    const auto& [cascade, window, objectBox, minContrast, label, minScore, usualSide] = model;
    if (label.size() > maxLabelBytes)
        return detail::concat("the label is over ", maxLabelBytes, " bytes long");
    if (!detail::isFinite(minScore)) return "the least score is not a finite number";
    if (!detail::isFinite(usualSide)) return "the usual size is not a finite number";
    if (window.empty() || window.width > maxWindowSide || window.height > maxWindowSide) {
        return detail::concat("the window is ", window.width, "x", window.height,
                              ", but its sides must be 1 to ", maxWindowSide);
    }
    if (objectBox != Rect{} &&
        haarvest::intersection(objectBox, {0, 0, window.width, window.height}) != objectBox) {
        return "the object's box is empty or not inside the window";
    }
    if (!detail::isFinite(minContrast)) return "the least contrast is not a finite number";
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
    /// The name of the class that it finds, if known.
    std::string label{};
    /// Detections that score less are left out by default. 0 sets no threshold.
    double minScore = 0;
    /// The root of the area of the median object, in pixels. Smaller boxes score a little less. 0 if unknown.
    double usualSide = 0;

    static constexpr std::string_view modelName = "image-cascade";

    template <class Archive>
    void serialize(Archive& archive) {
        archive(window, objectBox, minContrast, cascade);
        if (archive.version() >= 2) archive(label, minScore, usualSide);
        archive.refuseIf(detail::faultOfSettings(*this));
    }

    friend bool operator==(const ImageCascade&, const ImageCascade&) = default;
};

namespace detail {

/// Why `model` cannot be run, or an empty string.
template <class F>
[[nodiscard]] std::string faultOf(const ImageCascade<F>& model) {
    const std::string fault = detail::faultOf(model.cascade);
    return fault.empty() ? detail::faultOfSettings(model) : fault;
}

}  // namespace detail

/// How OpenCV's boxes will differ from a `Detector`'s, for what it ignores of this model: a sentence for
/// each.
template <ImageFeature F>
[[nodiscard]] std::vector<std::string> openCvDifferences(const ImageCascade<F>& model) {
    std::vector<std::string> differences;
    if (!model.objectBox.empty() && model.objectBox.size() != model.window) {
        differences.push_back(detail::concat("OpenCV's boxes will be larger: it gives the whole ",
                                             model.window, " window, with the margin around the ",
                                             model.objectBox.size(), " object"));
    }
    if (ContrastGated<WindowOf<F>> && model.minContrast < detail::openCvMinContrast) {
        differences.push_back(detail::concat("OpenCV will miss faint objects: it needs a contrast of ",
                                             detail::openCvMinContrast, " grey levels, and this model ",
                                             model.minContrast));
    }
    if (model.minScore > 0)
        differences.emplace_back(
            "OpenCV will give weak boxes too, as it has no threshold; raise its minNeighbors");
    return differences;
}

}  // namespace haarvest
