#pragma once

#include <CLI/CLI.hpp>
#include <memory>

#include "model.hpp"
#include "stage_flags.hpp"

namespace cli {

inline void addTraincascade(CLI::App& app) {
    const auto options = std::make_shared<haarvest::io::TraincascadeJob>();
    CLI::App& command = addStageCommand(
        app, "traincascade", options->flags,
        {"--numPos", "--numNeg", "--numStages", "--minHitRate", "--maxFalseAlarmRate", "--weightTrimRate"});
    command.add_option("--featureType", options->featureType, "The kind of feature")
        ->check(CLI::IsMember({"HAAR", "LBP", "HOG"}));
    command.add_option("--stageType", "The kind of stage")
        ->default_str("BOOST")
        ->check(CLI::IsMember({"BOOST"}));
    command.add_option("--maxDepth", options->flags.boosting.maxDepth, "The levels of a tree");
    command.add_option("--maxWeakCount", options->flags.boosting.maxWeakCount, "The most trees in a stage")
        ->check(atLeast(1));
    command.add_option("--acceptanceRatioBreakValue", options->acceptanceRatioBreak,
                       "Stop when no more than this share of all negatives pass");
    command
        .add_option("--precalcValBufSize", options->valueCacheMiB, "MiB; with the next, the memory budget")
        ->check(atLeast(0));
    command.add_option("--precalcIdxBufSize", options->indexCacheMiB, "MiB")->check(atLeast(0));
    command.add_flag("--baseFormatSave", options->oldFormat, "Write cascade.xml in the old format");
    addLineWeightFlag(command, options->lineWeight);
    command.footer(
        "Flags take one dash or two. Example:\n"
        "  haarvest traincascade -data out -vec faces.vec -bg bg.txt -numPos 3000 -numNeg 3000 -w 24 -h 24");
    command.callback([options, &command] {
        for (const CLI::Option* flag : command.parse_order()) options->given.insert(flag->get_single_name());
        runTraincascade(*options);
    });
}

}  // namespace cli
