#pragma once

#include <haarvest/detection/any_model.hpp>
#include <haarvest/detection/detector.hpp>
#include <vector>

#include "image_array.hpp"

namespace binding {

/// A model, and its compiled form. Neither changes, so threads share them without a lock.
struct Model {
    explicit Model(haarvest::AnyModel model);

    /// Call it with the interpreter's lock, which it gives up meanwhile.
    [[nodiscard]] std::vector<haarvest::LabeledDetection> search(
        const Pixels& pixels, bool bgr, const haarvest::DetectOptions& options) const;

    haarvest::AnyModel source;
    haarvest::Detector detector;
};

/// From the keyword arguments of Python's `detect`.
haarvest::DetectOptions detectOptionsOf(const nb::dict& arguments);

}  // namespace binding
