// The only file that includes CLI11. flags/<command>.hpp declares a command's flags, and <command>.cpp runs
// it.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <exception>
#include <haarvest/core/version.hpp>
#include <haarvest/io/input_error.hpp>
#include <iostream>
#include <locale>
#include <new>
#include <string>
#include <vector>

#include "console.hpp"
#include "flags/convert.hpp"
#include "flags/createsamples.hpp"
#include "flags/detect.hpp"
#include "flags/eval.hpp"
#include "flags/haartraining.hpp"
#include "flags/info.hpp"
#include "flags/samples.hpp"
#include "flags/train.hpp"
#include "flags/traincascade.hpp"
#include "inputs.hpp"

namespace {

constexpr int failed = 1;
constexpr int misused = 2;

void addCommands(CLI::App& app) {
    cli::addTrain(app);
    cli::addDetect(app);
    cli::addEval(app);
    cli::addInfo(app);
    cli::addConvert(app);
    cli::addTraincascade(app);
    cli::addHaartraining(app);
    cli::addSamples(app);
    cli::addCreateSamples(app);
}

void addQuiet(CLI::App& command) {
    command.add_flag_callback("-q,--quiet", [] { cli::setQuiet(true); }, "Show no progress and no notes");
    for (CLI::App* inner : command.get_subcommands({})) addQuiet(*inner);
}

/// The arguments in reverse, as CLI11 takes them. OpenCV's tools, in which -h is the height, spell long flags
/// with one dash. CLI11 refuses that, so they get their second dash here; unknown ones too, or -weightTrim
/// would be read as -w eightTrim.
std::vector<std::string> argumentsFor(CLI::App& app, std::vector<std::string> words) {
    bool oneDash = false;
    for (std::string& word : words) {
        if (oneDash && word.size() > 2 && word[0] == '-' && std::isalpha(word[1], std::locale::classic()) &&
            std::isalpha(word[2], std::locale::classic())) {
            word.insert(0, "-");
        }
        for (const CLI::App* command : app.get_subcommands({})) {
            oneDash = oneDash || (command->check_name(word) && command->get_option_no_throw("-w") != nullptr);
        }
    }
    std::ranges::reverse(words);
    return words;
}

int reportMisuse(const CLI::App& app, const CLI::ParseError& error) {
    std::string path = app.get_name();
    const CLI::App* command = &app;
    while (!command->get_subcommands().empty()) {
        command = command->get_subcommands()[0];
        path += ' ' + command->get_name();
    }
    // A misspelt word also leaves something required missing, but it is the cause.
    const std::vector<std::string> unknown = app.remaining(true);
    cli::reportError((unknown.empty() ? error.what() : "'" + unknown[0] + "' was not expected") + "; see '" +
                     path + " --help'");
    return misused;
}

}  // namespace

int main(int argc, char** argv) {
#ifdef SIGXFSZ
    // A file past the size quota is then an error like a full disk, and is cleaned up.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    CLI::App app("Train and run boosted cascade detectors.", "haarvest");
    app.set_version_flag("--version", "haarvest " + std::string(haarvest::version));
    app.require_subcommand(1);
    addCommands(app);
    addQuiet(app);
    app.footer(
        "Example:\n"
        "  haarvest train --pos crops --neg backgrounds --out model.xml\n"
        "  haarvest detect model.xml photo.jpg\n\n"
        "'haarvest COMMAND --help' describes a command.");
    try {
        if (argc < 2) {
            app.exit(CLI::CallForHelp(), std::cerr);
            return misused;
        }
        app.parse(argumentsFor(app, {argv + 1, argv + argc}));
        cli::reportSkipped();
        return 0;
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        return reportMisuse(app, error);
    } catch (const cli::AlreadyReported&) {
        return failed;
    } catch (const haarvest::io::InputError& error) {
        for (const std::string& problem : error.problems()) cli::reportError(problem);
    } catch (const std::bad_alloc&) {
        cli::reportError("there is not enough memory for this job");
    } catch (const std::exception& error) {
        cli::reportError(error.what());
    }
    return failed;
}
