#pragma once

#include <concepts>
#include <functional>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/features/haar.hpp>
#include <haarvest/features/hog.hpp>
#include <haarvest/features/lbp.hpp>
#include <string>
#include <variant>

namespace haarvest::io {

/// A cascade of any built-in feature. A `Detector` can be made from it directly.
using AnyCascade =
    std::variant<ImageCascade<HaarFeature>, ImageCascade<LbpFeature>, ImageCascade<HogFeature>>;

namespace detail {

template <class F>
concept BuiltInFeature =
    std::same_as<F, HaarFeature> || std::same_as<F, LbpFeature> || std::same_as<F, HogFeature>;

template <BuiltInFeature F>
inline constexpr const char* featureTypeName = std::same_as<F, HaarFeature>  ? "HAAR"
                                               : std::same_as<F, LbpFeature> ? "LBP"
                                                                             : "HOG";

inline std::string featureTypeOf(const AnyCascade& any) {
    return std::visit([]<class F>(const ImageCascade<F>&) { return featureTypeName<F>; }, any);
}

}  // namespace detail

enum class CascadeFormat {
    openCv,     ///< the XML of OpenCV 2.4 and later: a chain of stages on built-in features
    openCvOld,  ///< the XML of opencv_haartraining: Haar only. OpenCV 4 runs a tree of stages as one chain
    haarvest    ///< what `haarvest::save` writes: any model. OpenCV refuses it
};

struct LoadOptions {
    /// The window of an opencv_haartraining directory, which does not record it. Any other model must agree.
    Size window{};
    /// The weight of the middle third of a line feature in an opencv_traincascade directory, which does not
    /// record it: 3 in OpenCV 2.4, and 2 in 3.4. 0 works it out.
    int lineWeight = 0;
    /// Puts back the links that OpenCV's haarcascade_frontalface_alt_tree.xml has lost.
    bool restoreAltTree = true;
    /// Is told what was assumed or passed over in a directory.
    std::function<void(const std::string&)> note{};
};

}  // namespace haarvest::io
