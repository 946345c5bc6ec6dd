#pragma once

#include <CLI/CLI.hpp>
#include <memory>

#include "../convert.hpp"
#include "model.hpp"

namespace cli {

inline void addConvert(CLI::App& app) {
    const auto options = std::make_shared<ConvertCommand>();
    CLI::App& command = *app.add_subcommand("convert", "Write a model in another format");
    addModelFlags(command, options->model);
    command.add_option("OUT,-o,--out", options->out, "The file to write")->required();
    command
        .add_option("--format", options->format,
                    "new, old: OpenCV's XML formats\n"
                    "branches: OUT-1, OUT-2, ... in the new format, one for each branch of a tree\n"
                    "header: C++ that embeds the model\n"
                    "haarvest: our own, which holds any model\n"
                    "Default: header for .hpp and .h; otherwise new, or haarvest for a tree")
        ->check(CLI::IsMember({"new", "old", "branches", "header", "haarvest"}));
    command
        .add_option("--function", options->function,
                    "The header's function (default: loadFaces for faces.hpp)")
        ->type_name("NAME");
    command.footer(
        "Examples:\n"
        "  haarvest convert stages faces.xml --window 20x20\n"
        "  haarvest convert faces.xml faces.hpp");
    command.callback([options] { runConvert(*options); });
}

}  // namespace cli
