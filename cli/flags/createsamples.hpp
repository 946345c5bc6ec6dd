#pragma once

#include <CLI/CLI.hpp>
#include <memory>

#include "../createsamples.hpp"

namespace cli {

inline void addCreateSamples(CLI::App& app) {
    const auto options = std::make_shared<CreateSamplesOptions>();
    auto& synthesis = options->synthesis;
    auto& distortion = synthesis.distortion;
    CLI::App& command =
        *app.add_subcommand("createsamples", "Make samples, with the flags of opencv_createsamples");
    command.set_help_flag("--help", "Print this help message and exit");
    command.option_defaults()->take_last();
    command.add_option("--img", options->image, "A picture of the object, to be distorted");
    command.add_option("--info", options->info, "Marked pictures to read or, with -img, the list to write");
    command.add_option("--vec", options->vec, "The .vec file to write or, alone, to show");
    command.add_option("--bg", options->backgrounds, "A list or folder of backgrounds");
    command.add_option("--label", options->label, "The class to take from -info");
    command.option_defaults()->always_capture_default();
    command.add_option("--num", synthesis.count, "The most samples to make")
        ->check(CLI::Range(1, 1'000'000'000));
    command.add_option("-w", synthesis.window.width, "The width of a sample");
    command.add_option("-h", synthesis.window.height, "The height of a sample");
    command
        .add_option("--bgcolor", distortion.backgroundColor,
                    "The grey that is transparent, if -img has no alpha")
        ->check(CLI::Range(0, 255));
    command.add_option("--bgthresh", distortion.backgroundThreshold,
                       "Greys this near to it are transparent too");
    command.add_option("--maxxangle", distortion.maxXAngle, "The largest tilt up or down, in radians");
    command.add_option("--maxyangle", distortion.maxYAngle, "The largest turn left or right, less the tilt");
    command.add_option("--maxzangle", distortion.maxZAngle, "The largest rotation in the picture");
    command.add_option("--maxidev", distortion.maxIntensityDeviation, "The largest change of brightness")
        ->check(CLI::Range(0, 1000));
    command
        .add_option("--maxscale", synthesis.maxScale,
                    "The largest object in a test picture, in windows; -1 fits it")
        ->check(CLI::Range(-1e6, 1e6));
    command.add_option("--rngseed", synthesis.seed, "The seed of the random numbers");
    command.add_flag_callback(
        "--inv", [options] { options->synthesis.distortion.inverted = 1; }, "Invert the object");
    command.add_flag_callback(
        "--randinv", [options] { options->synthesis.distortion.inverted = 0.5; },
        "Invert half of the copies");
    command.add_option("--show", options->show, "Draw the samples, at this zoom, on a sheet named VEC.png")
        ->expected(0, 1)
        ->default_str("4")
        ->check(CLI::Range(0.0, 64.0));
    command.footer(
        "Flags take one dash or two.\n\n"
        "Examples:\n"
        "  haarvest createsamples -info marked.txt -vec faces.vec -num 5000 -w 24 -h 24\n"
        "  haarvest createsamples -img logo.png -bg bg.txt -vec logo.vec -num 2000\n"
        "  haarvest createsamples -img logo.png -bg bg.txt -info test/info.txt -num 100");
    command.callback([options] { createSamples(*options); });
}

}  // namespace cli
