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
    const CLI::Option* format =
        command
            .add_option(
                "--format", options->format,
                "json has a line for each picture; coco and info are\nannotations to correct and train on")
            ->check(CLI::IsMember({"table", "json", "csv", "coco", "info"}))
            ->capture_default_str();
    command
        .add_option("-o,--out", options->cocoFile,
                    "Write COCO to this file, which names the pictures from its folder")
        ->type_name("FILE.json");
    command.add_option("--draw", options->drawFolder, "Write each picture to this folder, with its boxes")
        ->type_name("DIR");
    addMinScoreOption(command, options->search);
    command.add_flag("--all", options->search.all, "Print the weaker boxes too");
    addSearchFlags(command, options->search);
    command.footer(
        "Examples:\n"
        "  haarvest detect faces.xml photos --min-size 40x40 --draw marked --format json\n"
        "  haarvest detect signs.haarvest photos --format coco --out photos/labels.json\n"
        "  ffmpeg -i film.mp4 -f yuv4mpegpipe - | haarvest detect faces.xml - --format json");
    command.callback([options, format] {
        if (!options->cocoFile.empty()) {
            if (format->count() > 0 && options->format != "coco")
                throw CLI::ValidationError("--out", "writes only COCO; redirect the other formats with >");
            options->format = "coco";
        }
        runDetect(*options);
    });
}

}  // namespace cli
