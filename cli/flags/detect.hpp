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
    command
        .add_option(
            "IMAGE", options->images,
            "Pictures, folders or lists of them, or streams of PNM or Y4M frames;\n- is standard input")
        ->required();
    command.add_option("--format", options->format, "json has a line for each picture; info is an info list")
        ->check(CLI::IsMember({"table", "json", "csv", "info"}))
        ->capture_default_str();
    command.add_option("--draw", options->drawFolder, "Write each picture to this folder, with its boxes")
        ->type_name("DIR");
    command.add_option("--min-score", options->search.minScore, "The least score (default: the model's own)");
    command.add_flag("--all", options->search.all, "Print the weaker boxes too");
    addSearchFlags(command, options->search);
    command.footer(
        "Examples:\n"
        "  haarvest detect faces.xml photos --min-size 40x40 --draw marked --format json\n"
        "  ffmpeg -i film.mp4 -f yuv4mpegpipe - | haarvest detect faces.xml - --format json");
    command.callback([options] { runDetect(*options); });
}

}  // namespace cli
