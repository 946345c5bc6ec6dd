#pragma once

// Flags that several commands share: which model, and how to search with it.

#include <CLI/CLI.hpp>
#include <haarvest/detection/detect_options.hpp>
#include <vector>

#include "../model_choice.hpp"
#include "common.hpp"

namespace cli {

inline void addLineWeightFlag(CLI::App& command, int& weight) {
    command
        .add_option(
            "--line-weight", weight,
            "For a traincascade directory: 3 if OpenCV 2.4 trained it, 2 if 3.4 (default: work it out)")
        ->default_str("")
        ->check(CLI::IsMember({2, 3}));
}

inline void addModelFlags(CLI::App& command, ModelChoice& choice) {
    command.add_option("MODEL", choice.path, "A model file, or a trainer's stage directory")->required();
    addSizeOption(command, "--window", choice.window,
                  "The window of a haartraining directory, which omits it");
    addLineWeightFlag(command, choice.lineWeight);
}

inline void addMinScoreOption(CLI::App& command, haarvest::DetectOptions& options) {
    command.add_option("--min-score", options.minScore, "The least score (default: the model's own)");
}

inline void addSearchFlags(CLI::App& command, haarvest::DetectOptions& options) {
    CLI::Option* factor =
        command.add_option("--scale-factor", options.scaleFactor, "The ratio of one object size to the last")
            ->capture_default_str();
    command
        .add_option("--min-neighbors", options.minNeighbors,
                    "A box needs more windows than this; 0 gives the windows ungrouped")
        ->capture_default_str();
    addSizeOption(command, "--min-size", options.minSize, "The smallest box");
    addSizeOption(command, "--max-size", options.maxSize, "The largest box");
    command.add_option("--scales", options.scales, "Search only these multiples of the model's size")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("S,S,...")
        ->excludes(factor);
    command.add_option("--step", options.step,
                       "Pixels between windows at each scale (default: by the scale)");
    const auto setRegion = [&options](const std::vector<int>& r) {
        if (r.size() != 4 || r[2] <= 0 || r[3] <= 0) {
            throw CLI::ValidationError("--region", "give X,Y,WIDTH,HEIGHT, such as 100,0,320,240");
        }
        options.region = {r[0], r[1], r[2], r[3]};
    };
    command
        .add_option_function<std::vector<int>>("--region", setRegion, "Search only this part of each picture")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("X,Y,W,H");
    command.add_flag("--mirror", options.mirror, "Also find the model's mirror image");
    command.add_option("--stages", options.stageLimit, "Run only the first so many stages (default: all)");
    command.add_flag("--opencv", options.openCv, "Give exactly the boxes of OpenCV's detectMultiScale");
    command.add_option_function<int>(
        "--threads", [&options](int count) { options.threads = count; },
        "The number of threads (default: all cores)");
}

}  // namespace cli
