// The only file that includes CLI11. flags/<command>.hpp declares a command's flags, and <command>.cpp runs
// it.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <exception>
#include <haarvest/core/version.hpp>
#include <haarvest/io/input_error.hpp>
#include <iostream>
#include <new>
#include <string>
#include <vector>

#include "console.hpp"
#include "flags/compatible.hpp"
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

/// CLI11 would read 010 as octal.
void readAsDecimal(CLI::App& command) {
    for (CLI::Option* flag : command.get_options()) {
        const std::string type = flag->get_type_name();
        const std::string name = type.substr(0, type.find(':'));
        if (name != "INT" && name != "UINT" && name != "N" && name != "X,Y,W,H") continue;
        flag->transform([](std::string text) {
            const std::size_t first = text.find_first_not_of(" +-");
            while (first < text.size() && text[first] == '0' &&
                   text.find_first_of("0123456789", first + 1) == first + 1)
                text.erase(first, 1);
            return text;
        });
    }
    for (CLI::App* inner : command.get_subcommands({})) readAsDecimal(*inner);
}

/// The arguments in reverse, as CLI11 takes them.
std::vector<std::string> argumentsFor(CLI::App& app, std::vector<std::string> words) {
    const auto name =
        std::ranges::find_if(words, [](const std::string& word) { return !word.starts_with('-'); });
    for (const CLI::App* command : app.get_subcommands({})) {
        if (name == words.end() || !command->check_name(*name) || !cli::isCompatibleCommand(*command))
            continue;
        const std::vector<std::string> rest = cli::CompatibleWords(*command).rewrite({name + 1, words.end()});
        words.erase(name + 1, words.end());
        words.insert(words.end(), rest.begin(), rest.end());
        break;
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
    readAsDecimal(app);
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
