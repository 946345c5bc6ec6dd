#pragma once

#include <CLI/CLI.hpp>
#include <memory>

#include "stage_flags.hpp"

namespace cli {

inline void addHaartraining(CLI::App& app) {
    const auto options = std::make_shared<haarvest::io::HaartrainingJob>();
    CLI::App& command = addStageCommand(
        app, "haartraining", options->flags,
        {"--npos", "--nneg", "--nstages", "--minhitrate", "--maxfalsealarm", "--weighttrimming"});
    command.add_option("--nsplits", options->splits, "The nodes of a tree")->check(atLeast(1));
    command.add_option("--err", options->error, "The split criterion of DAB and RAB")
        ->check(CLI::IsMember({"misclass", "gini", "entropy"}));
    command.add_option("--maxtreesplits", options->maxTreeSplits,
                       "Branches beyond the first; -1 sets no limit");
    command.add_option("--minpos", options->minPos, "The fewest positives that may found a branch")
        ->check(atLeast(1));
    command.add_option("--mem", options->memoryMiB, "The memory budget in MiB")->check(atLeast(0));
    command.add_flag("--sym,!--nonsym", options->symmetric,
                     "Whether the object looks the same in a mirror (default: it does)");
    command.add_flag("--eqw", options->equalWeights,
                     "Start each sample, not each class, with the same weight");
    command.add_flag("--bg-vecfile", options->backgroundsAreVec, "-bg is a .vec file of negatives");
    command.footer(
        "Flags take one dash or two. The model is written beside the directory, as out.xml here. Example:\n"
        "  haarvest haartraining -data out -vec faces.vec -bg bg.txt -npos 3000 -nneg 3000 -w 24 -h 24");
    command.callback([options] { runHaartraining(*options); });
}

}  // namespace cli
