#pragma once

// All that the program shows. Results go to standard output and the rest to standard error.

#include <chrono>
#include <cstddef>
#include <haarvest/core/geometry.hpp>
#include <string>
#include <string_view>

namespace cli {

/// Ends a command with a failing status and no further message.
struct AlreadyReported {};

/// Hides notes and progress. Results, warnings and errors remain.
void setQuiet(bool quiet);

/// Writes a result as it is. Throws if standard output does not take it.
void print(std::string_view text);

// Each of these writes one line, with any control character in it escaped.
void note(std::string_view line);
void warn(std::string_view line);
void reportError(std::string_view line);

/// `text` with its control characters escaped, so that a file's name cannot break a line or steer a terminal.
std::string printable(std::string_view text);

/// Such as "1 picture" or "2 pictures".
std::string counted(std::size_t count, std::string_view noun);

/// Reads "24x32". `flag` names the option in the message for anything else.
haarvest::Size parseSize(std::string_view text, std::string_view flag);

/// Such as "4.2 s", "3 min 05 s" or "1 h 20 min".
std::string formatDuration(double seconds);

/// Shows how far a long job has come. Use one at a time, from one thread at a time.
class Progress {
public:
    Progress() = default;
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// On a terminal, redraws the bar with `status` and the time left; elsewhere does nothing. `fraction` is
    /// the share of the whole time that has passed, from 0 to 1. Cheap enough to call often.
    void update(double fraction, std::string_view status);

    /// A line that stays: above the bar on a terminal, plain elsewhere.
    void line(std::string_view text);

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point start_ = Clock::now();
    Clock::time_point drawn_;
    std::string bar_;
};

}  // namespace cli
