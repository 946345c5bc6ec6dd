#pragma once

#include <cstddef>
#include <cstdint>
#include <haarvest/core/geometry.hpp>
#include <haarvest/core/threads.hpp>
#include <haarvest/learning/any_updater.hpp>
#include <haarvest/training/recipe.hpp>
#include <haarvest/training/training_set.hpp>
#include <optional>
#include <string>

namespace haarvest {

/// What is left at 0 or unset is chosen from the data.
struct TrainingOptions {
    /// Unset, it follows the boxes' shapes and sizes, and takes in a margin if they have surroundings.
    Size window{};
    /// The most stages. Training also ends when false alarms are rare enough or more stages cannot help.
    int stages = 0;
    /// Whether an object's mirror image is an object too.
    std::optional<bool> mirror{};
    /// Pictures that are never learnt, on which the model is measured and its threshold chosen. If it is
    /// empty, some are held out of the training set.
    TrainingSet validation{};
    Threads threads{};
    /// In bytes. Beyond what a stage's samples need it changes the speed, and never the model.
    std::size_t memory = std::size_t{2} << 30U;
    /// How many variants of the objects, and how many negatives, each stage learns from.
    std::size_t positives = 0;
    std::size_t negatives = 0;
    std::uint64_t seed = 0;
    AnyUpdater updater = GentleBoost{};
    /// How many branches there may be beyond the first: 0 makes a chain, and -1 sets no limit.
    int maxTreeSplits = 0;
    /// Gives every tree one split. Some readers of OpenCV's format take only the root of each.
    bool stumps = false;
    /// The model's class name. Unset, it is that of the boxes, if they all have the same.
    std::string label{};
    Recipe recipe{};
    /// For colour features: whether an object that is turned by a right angle is an object too.
    std::optional<bool> turns{};
    /// The sizes that a `ChannelModel` searches by default, as roots of boxes' areas.
    double leastSize = 0;
    double mostSize = 0;
    /// Fits a `ChannelModel` to a microcontroller: the most bytes of its embedded tables. 0 sets no limit.
    std::size_t maxSize = 0;
};

}  // namespace haarvest
