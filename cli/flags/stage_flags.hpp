#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "../stage_training.hpp"

namespace cli {

inline CLI::Validator atLeast(int least) {
    return CLI::Range(least, 100'000'000).description("");
}

/// How one of OpenCV's trainers spells the flags that both have.
struct StageSpelling {
    std::string positives;
    std::string negatives;
    std::string stages;
    std::string minHitRate;
    std::string maxFalseAlarm;
    std::string trimming;
};

/// Adds a command that follows OpenCV's conventions: -h is the height, and the last of a repeated flag
/// counts.
inline CLI::App& addStageCommand(CLI::App& app, const std::string& name, haarvest::io::StageFlags& flags,
                                 const StageSpelling& spelling) {
    CLI::App& command = *app.add_subcommand(name, "Train, with the flags and files of opencv_" + name);
    command.set_help_flag("--help", "Print this help message and exit");
    command.option_defaults()->take_last();
    command.add_option("--data", flags.data, "The directory for the stages; a rerun resumes it")->required();
    command.add_option("--vec", flags.vec, "The positives")->required();
    command.add_option("--bg", flags.backgrounds, "A list or folder of pictures without the object")
        ->required();
    command.add_option("--numThreads", flags.threads, "The number of threads (default: all cores)");
    command.add_flag("--exact", flags.exact, "Try every threshold of every feature, which is far slower");
    command.option_defaults()->always_capture_default();
    command.add_option(spelling.positives, flags.positives, "Positives for each stage")->check(atLeast(1));
    command.add_option(spelling.negatives, flags.negatives, "Negatives for each stage")->check(atLeast(1));
    command.add_option(spelling.stages, flags.stages, "The most stages")->check(atLeast(1));
    command.add_option("-w", flags.window.width, "The width of the samples");
    command.add_option("-h", flags.window.height, "The height of the samples");
    command.add_option("--bt", flags.boosting.boostType, "Discrete, Real, Logit or Gentle boosting")
        ->check(CLI::IsMember({"DAB", "RAB", "LB", "GAB"}));
    command.add_option(spelling.minHitRate, flags.boosting.minHitRate,
                       "The share of positives that a stage keeps");
    command.add_option(spelling.maxFalseAlarm, flags.boosting.maxFalseAlarm,
                       "The share of negatives that it may pass");
    command.add_option(spelling.trimming, flags.boosting.weightTrimRate,
                       "The share of the weight that a tree learns from");
    command.add_option("--mode", flags.boosting.mode, "The set of Haar features")
        ->check(CLI::IsMember({"BASIC", "CORE", "ALL"}));
    return command;
}

}  // namespace cli
