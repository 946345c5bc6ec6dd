#pragma once

#include <CLI/CLI.hpp>
#include <memory>

#include "../detect.hpp"
#include "model.hpp"

namespace cli {

inline void addDetect(CLI::App& app) {
    const auto options = std::make_shared<DetectCommand>();
    CLI::App& command = *app.add_subcommand("detect", "Find objects in pictures");
    addModelFlags(command, options->model);
    command.add_option("IMAGE", options->images, "Pictures, or folders of them")->required();
    command.add_option("--format", options->format, "json has a line for each picture; info is an info list")
        ->check(CLI::IsMember({"table", "json", "csv", "info"}))
        ->capture_default_str();
    command.add_option("--draw", options->drawFolder, "Write each picture to this folder, with its boxes")
        ->type_name("DIR");
    command.add_option("--min-score", options->search.minScore, "The least score (default: the model's own)");
    command.add_flag("--all", options->search.all, "Print the weaker boxes too");
    addSearchFlags(command, options->search);
    command.footer(
        "Example:\n"
        "  haarvest detect faces.xml photos --min-size 40x40 --draw marked --format json");
    command.callback([options] { runDetect(*options); });
}

}  // namespace cli
