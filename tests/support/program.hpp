#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <support/temp_dir.hpp>
#include <vector>

namespace support {

struct Outcome {
    int status = 0;  ///< 128 or more after a signal
    std::string out;
    std::string err;
};

inline std::string shellQuoted(const std::string& word) {
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return quoted + "'";
}

/// Runs the haarvest program in `folder`. `environment` holds shell assignments, such as "NO_COLOR=1".
inline Outcome runProgram(const std::vector<std::string>& arguments,
                          const std::filesystem::path& folder = ".", const std::string& environment = "") {
    const TempDir capture;
    std::string command =
        "cd " + shellQuoted(folder) + " && " + environment + " " + shellQuoted(HAARVEST_PROGRAM);
    for (const std::string& argument : arguments) command += " " + shellQuoted(argument);
    command += " >" + shellQuoted(capture / "out") + " 2>" + shellQuoted(capture / "err");
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), readFile(capture / "out"),
            readFile(capture / "err")};
}

}  // namespace support
