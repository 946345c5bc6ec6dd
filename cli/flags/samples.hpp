#pragma once

#include <CLI/CLI.hpp>
#include <memory>
#include <string>

#include "../samples.hpp"
#include "common.hpp"

namespace cli {

inline void addSamples(CLI::App& app) {
    const auto options = std::make_shared<SamplesOptions>();
    CLI::App& samples =
        *app.add_subcommand("samples", "Merge samples, extract them, or draw a contact sheet");
    samples.require_subcommand(1);
    std::string examples;
    const auto addAction = [&](const std::string& name, const char* description, const char* out,
                               const char* example, void (*run)(const SamplesOptions&)) {
        CLI::App* action = samples.add_subcommand(name, description);
        action->add_option("INPUT", options->inputs, ".vec files, crops or annotations, as for 'train --pos'")
            ->required();
        action->add_option("-o,--out", options->out, out)->required();
        addSizeOption(*action, "--window", options->window, "The size of a sample");
        addLabelOption(*action, options->label);
        const std::string line = "\n  haarvest samples " + name + ' ' + example;
        action->footer("Example:" + line);
        examples += line;
        action->callback([options, run] { run(*options); });
        return action;
    };
    addAction("merge", "Put samples into one .vec file", "The .vec file to write",
              "a.vec b.vec crops --window 24x24 --out all.vec", mergeSamples);
    addAction("extract", "Write each sample as a PNG file", "The folder to write to",
              "labels.json --label cat --out cats", extractSamples);
    CLI::App* sheet = addAction("sheet", "Draw samples side by side", "The picture to write",
                                "faces.vec --out faces.png", drawSamples);
    sheet->add_option("--count", options->count, "The most samples to show, evenly spread")
        ->check(CLI::Range(1, 1'000'000))
        ->capture_default_str();
    sheet->add_option("--zoom", options->zoom, "Enlarge each sample")
        ->check(CLI::Range(1, 64))
        ->capture_default_str();
    samples.footer("Examples:" + examples);
}

}  // namespace cli
