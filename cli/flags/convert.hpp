#pragma once

#include <CLI/CLI.hpp>
#include <memory>
#include <vector>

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
                    "embedded: constant tables for a microcontroller\n"
                    "haarvest: our own, which holds any model\n"
                    "Default: header for .hpp and .h; otherwise new, or haarvest for a tree")
        ->check(CLI::IsMember({"new", "old", "branches", "header", "embedded", "haarvest"}));
    command
        .add_option("--function", options->function,
                    "The header's function (default: loadFaces for faces.hpp)")
        ->type_name("NAME");
    haarvest::DetectOptions& search = options->search;
    const std::vector<CLI::Option*> embedded = {
        addSizeOption(command, "--frame", options->frame, "The size of the frames (default: 96x96)"),
        command.add_option("--name", options->name, "The constant's name (default: faces for faces.hpp)")
            ->type_name("NAME"),
        addSizeOption(command, "--min-size", search.minSize,
                      "The smallest box; small ones take the most time and RAM"),
        addSizeOption(command, "--max-size", search.maxSize, "The largest box"),
        command.add_option("--min-score", search.minScore, "The least score (default: the model's own)"),
        command.add_option("--scale-factor", search.scaleFactor, "For Haar and LBP, as in detect")
            ->capture_default_str(),
        command.add_option("--min-neighbors", search.minNeighbors, "Likewise")->capture_default_str(),
        command.add_option("--step", search.step,
                           "Pixels between windows at each scale (default: 4 for channels)"),
        command
            .add_option("--max-windows", options->maxWindows,
                        "Room for accepted windows (default: 256, or 64 from step 4)")
            ->check(CLI::Range(1, 1'000'000)),
        command
            .add_option("--max-boxes", options->maxBoxes,
                        "The most boxes that get a second look (default: 32)")
            ->check(CLI::Range(1, 1'000'000))};
    for (CLI::Option* flag : embedded) flag->group("For --format embedded");
    command.footer(
        "Examples:\n"
        "  haarvest convert stages faces.xml --window 20x20\n"
        "  haarvest convert faces.xml faces.hpp\n"
        "  haarvest convert cones.haarvest cones.hpp --format embedded --frame 160x120");
    command.callback([options, embedded] {
        for (const CLI::Option* flag : embedded) {
            if (flag->count() > 0 && options->format != "embedded")
                throw CLI::ValidationError(flag->get_name(), "applies only to --format embedded");
        }
        runConvert(*options);
    });
}

}  // namespace cli
