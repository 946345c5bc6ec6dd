#pragma once

#include <haarvest/detection/detector.hpp>
#include <haarvest/training/train_job.hpp>

namespace binding {

/// A model, and its compiled form. Neither changes, so threads share them without a lock.
struct Model {
    explicit Model(haarvest::AnyModel model);

    haarvest::AnyModel source;
    haarvest::Detector detector;
};

}  // namespace binding
