#pragma once

#include <deque>
#include <haarvest/imaging/color_image.hpp>
#include <haarvest/training/training_set.hpp>
#include <vector>

#include "image_array.hpp"

namespace binding {

/// A training set, with the arrays that it borrows.
struct Examples {
    haarvest::TrainingSet set;
    haarvest::Size patchSize;  ///< of its .vec samples, if it has any
    std::vector<Pixels> arrays;
    std::deque<haarvest::Image> packed;
};

}  // namespace binding
