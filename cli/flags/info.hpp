#pragma once

#include <CLI/CLI.hpp>
#include <memory>

#include "../info.hpp"
#include "common.hpp"

namespace cli {

inline void addInfo(CLI::App& app) {
    const auto options = std::make_shared<InfoOptions>();
    CLI::App& command = *app.add_subcommand("info", "Say what a file or folder is and what it holds");
    command
        .add_option("PATH", options->path, "A model, stage directory, .vec file, list, annotations or folder")
        ->required();
    addFormatOption(command, options->format);
    command.add_flag("--check", options->check, "Also check each picture and box, as training would");
    command.footer("Example:\n  haarvest info annotations.json --format json");
    command.callback([options] { runInfo(*options); });
}

}  // namespace cli
