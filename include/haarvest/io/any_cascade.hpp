#pragma once

#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/features/haar.hpp>
#include <haarvest/features/hog.hpp>
#include <haarvest/features/lbp.hpp>
#include <variant>

namespace haarvest::io {

/// A cascade of any built-in feature. A `Detector` can be made from it directly.
using AnyCascade =
    std::variant<ImageCascade<HaarFeature>, ImageCascade<LbpFeature>, ImageCascade<HogFeature>>;

}  // namespace haarvest::io
