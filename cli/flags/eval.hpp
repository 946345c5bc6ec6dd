#pragma once

#include <CLI/CLI.hpp>
#include <memory>

#include "../eval.hpp"
#include "common.hpp"
#include "model.hpp"

namespace cli {

inline void addEval(CLI::App& app) {
    const auto options = std::make_shared<EvalOptions>();
    CLI::App& command = *app.add_subcommand("eval", "Score a model against marked pictures");
    addModelFlags(command, options->model);
    command.add_option("TRUTH", options->truth, "Annotations, or a data set, whose test split is taken")
        ->required();
    command
        .add_option("--label", options->labels,
                    "A class to score; repeat it for more (default: the model's).\n"
                    "'*' scores all boxes as one class")
        ->allow_extra_args(false);
    command
        .add_option("--report", options->report,
                    "Write a web page with the curves, and the errors by their causes")
        ->type_name("FILE.html");
    addFormatOption(command, options->format);
    command.add_option("--iou", options->overlap, "The intersection over union that makes a hit")
        ->capture_default_str();
    addMinScoreOption(command, options->search);
    addSearchFlags(command, options->search);
    command.footer("Example:\n  haarvest eval signs.haarvest test.json --report report.html");
    command.callback([options] { runEval(*options); });
}

}  // namespace cli
