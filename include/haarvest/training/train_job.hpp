#pragma once

// What `train` takes and gives.

#include <functional>
#include <haarvest/cascade/report.hpp>
#include <haarvest/detection/any_model.hpp>
#include <haarvest/training/detector_report.hpp>
#include <haarvest/training/training_options.hpp>
#include <optional>
#include <string>

namespace haarvest {

enum class FeatureKind {
    best,  ///< channels if there are marked scenes; from crops alone, Haar features do better
    channels,
    haar,
    lbp,
    hog
};

struct TrainJob {
    TrainingOptions options{};
    FeatureKind features = FeatureKind::best;
    /// Leaves out the tilted Haar features, which some readers of OpenCV's format lack.
    bool upright = false;
    /// A `checkpoint` of the same job on the same data. The result is that of an unbroken run.
    std::optional<AnyModel> resume{};
};

enum class TrainEvent {
    note,        ///< `text` tells of a choice that was made
    working,     ///< the status has changed; this comes many times a second
    checkpoint,  ///< the model has grown: the moment to save it. `text` has a line for each new stage
};

struct TrainProgress {
    TrainEvent event = TrainEvent::working;
    std::string text{};                    ///< for people to read
    double done = 0;                       ///< a guess at the share of the whole time that has passed
    const AnyModel* checkpoint = nullptr;  ///< for that event, and valid during the call
};

/// Is called on the caller's thread, and returns whether to go on.
using TrainObserver = std::function<bool(const TrainProgress&)>;

/// Fields will be added, so do not bind them by position.
struct TrainedModel {
    AnyModel model;  ///< if training was stopped, the latest checkpoint, which may have no stage
    DetectorReport report;
};

}  // namespace haarvest
