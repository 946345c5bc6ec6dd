#pragma once

#include <CLI/CLI.hpp>
#include <memory>

#include "../train.hpp"
#include "common.hpp"

namespace cli {

inline void addTrain(CLI::App& app) {
    const auto options = std::make_shared<TrainCommand>();
    CLI::App& command = *app.add_subcommand("train", "Train a detector, choosing what is not given");
    command
        .add_option("--pos", options->positives,
                    "The objects: a folder of crops, .vec files, annotations (COCO, YOLO,\n"
                    "VOC, LabelMe, CVAT, ...) or a data set, whose splits are followed")
        ->required()
        ->type_name("PATH");
    command
        .add_option("--neg", options->backgrounds,
                    "Folders or lists of pictures without the object;\nnot needed with annotated scenes")
        ->type_name("PATH");
    command
        .add_option("-o,--out", options->out,
                    "The model to write: a cascade that OpenCV runs if it ends in .xml,\nor else the best "
                    "that can be made")
        ->type_name("FILE")
        ->capture_default_str();
    command
        .add_option("--label", options->labels,
                    "A class to learn, by name or number; repeat it for more (default: all)")
        ->allow_extra_args(false);
    addSizeOption(command, "--window", options->window,
                  "The smallest object to find, and the shape of .vec samples");
    command.add_option("--stages", options->stages, "The most stages")->check(CLI::Range(1, 1000));
    command
        .add_option("--validation", options->validation,
                    "Objects like --pos that are not learnt, but measure the model")
        ->type_name("PATH");
    command
        .add_option("--features", options->features,
                    "OpenCV 4 runs haar and lbp; only channels see colour and classes")
        ->check(CLI::IsMember({"channels", "haar", "lbp", "hog"}));
    command.add_flag("--stumps", options->stumps,
                     "One split a tree, which is all that scikit-image and OpenMV read");
    command.add_flag("--upright", options->upright, "No tilted Haar features");
    command.add_option("--boosting", options->boosting, "The kind of boosting")
        ->check(CLI::IsMember({"gentle", "real", "logit", "discrete"}))
        ->capture_default_str();
    command
        .add_option("--branches", options->branches,
                    "The most branches of a tree of stages; OpenCV runs only 1")
        ->check(CLI::Range(1, 64))
        ->capture_default_str();
    command.add_flag_function(
        "--mirror,!--no-mirror", [options](std::int64_t count) { options->mirror = count > 0; },
        "Whether an object's mirror image is an object too");
    command.add_flag_function(
        "--turns,!--no-turns", [options](std::int64_t count) { options->turns = count > 0; },
        "For channels: whether an object may be turned any way");
    command
        .add_option("--least-size", options->leastSize,
                    "For channels: the smallest object to find, as the side of a square")
        ->check(CLI::Range(4.0, 1e6));
    command.add_option("--most-size", options->mostSize, "And the largest")->check(CLI::Range(4.0, 1e6));
    command
        .add_option("--max-size", options->maxSizeKiB,
                    "For channels on a microcontroller: the most flash for the model")
        ->type_name("KIB")
        ->check(CLI::Range(1, 1 << 20));
    command
        .add_option("--stage-positives", options->stagePositives, "Variants of the objects for each stage")
        ->check(CLI::Range(10, 10'000'000));
    command.add_option("--stage-negatives", options->stageNegatives, "Negatives for each stage")
        ->check(CLI::Range(10, 10'000'000));
    command.add_option("--seed", options->seed, "Another seed gives another model")
        ->check(CLI::NonNegativeNumber);
    command.add_option("--threads", options->threads, "0 for all cores")->check(CLI::Range(0, 1024));
    command.add_option("--memory", options->memoryMiB, "The budget in MiB")
        ->check(CLI::Range(16, 1 << 24))
        ->capture_default_str();
    addFormatOption(command, options->format);
    command.footer(
        "Progress is saved in OUT.checkpoint, which is itself a model. Run the same command again to "
        "resume.\n\n"
        "Examples:\n"
        "  haarvest train --pos train.json --out cones.haarvest\n"
        "  haarvest train --pos crops --neg backgrounds\n"
        "  haarvest train --pos annotations.json --label cat --out cats.xml\n"
        "  haarvest train --pos faces.vec --neg bg.txt --window 24x24 --stages 18 --out faces.xml");
    command.callback([options] { runTrain(*options); });
}

}  // namespace cli
