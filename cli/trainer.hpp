#pragma once

// Training for every command, with its progress shown. The trainer is compiled once, in trainer.cpp.

#include <cstddef>
#include <functional>
#include <haarvest/cascade/options.hpp>
#include <haarvest/cascade/report.hpp>
#include <haarvest/io/any_cascade.hpp>
#include <haarvest/io/image_files.hpp>
#include <haarvest/learning/any_updater.hpp>
#include <haarvest/training/train_job.hpp>
#include <optional>
#include <vector>

#include "feature_choice.hpp"

namespace cli {

/// `haarvest::train` as it is, for the Python module.
haarvest::TrainedModel compiledTrain(const haarvest::TrainingSet& set, const haarvest::TrainJob& job,
                                     const haarvest::TrainObserver& observer);

/// What a training in the manner of OpenCV is told, and what it leaves.
struct Training {
    FeatureChoice features{};
    /// The stages to go on from, on the same kind of feature; afterwards, the result, which may have no
    /// stage.
    std::optional<haarvest::io::AnyCascade> model{};
    /// Is called with the whole model each time that it has grown by a level.
    std::function<void(const haarvest::io::AnyCascade&)> save{};
};

/// The samples and settings of OpenCV's trainers.
struct FixedSamples {
    std::vector<haarvest::GrayImage> positives{};  ///< all of the window's size, and at least one
    haarvest::io::ImageFiles backgrounds{};
    std::vector<haarvest::GrayImage> negatives{};  ///< ready windows, used if there are no backgrounds
    haarvest::CascadeOptions options{};
    bool strengthensLateStages = false;
    std::size_t memory = std::size_t{2} << 30U;
};

haarvest::CascadeReport train(Training& training, FixedSamples samples, const haarvest::AnyUpdater& updater);

/// `save` is called with each checkpoint.
haarvest::TrainedModel train(const haarvest::TrainingSet& set, const haarvest::TrainJob& job,
                             const std::function<void(const haarvest::AnyModel&)>& save);

}  // namespace cli
