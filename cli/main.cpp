// The only file that includes CLI11. flags/<command>.hpp declares a command's flags, and <command>.cpp runs
// it.

#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>
#include <haarvest/core/version.hpp>
#include <string>

int main(int argc, char** argv) {
    CLI::App app("Train and run boosted cascade detectors.", "haarvest");
    app.set_version_flag("--version", "haarvest " + std::string(haarvest::version));
    app.require_subcommand(1);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "haarvest: %s\n", error.what());
        return 1;
    }
}
