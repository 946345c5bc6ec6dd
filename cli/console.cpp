#include "console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <haarvest/core/error.hpp>
#include <stdexcept>
#include <system_error>

#if __has_include(<sys/ioctl.h>)
#include <sys/ioctl.h>
#include <unistd.h>
#endif

namespace cli {
namespace {

bool isQuiet = false;
bool barIsShown = false;

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

/// The width of the terminal on standard error, or 0 if there is none that can redraw a line.
std::size_t terminalColumns() {
#ifdef TIOCGWINSZ
    winsize size{};
    if (environment("TERM") != "dumb" && ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0) {
        return size.ws_col > 0 ? size.ws_col : 80;
    }
#endif
    return 0;
}

enum class Color { red = 31, green = 32, yellow = 33 };

std::string painted(std::string_view text, Color color) {
    if (terminalColumns() == 0 || !environment("NO_COLOR").empty()) return std::string(text);
    return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(color), text);
}

/// Writes over the bar, if one is shown. Blanks erase it, so that NO_COLOR means no escape sequence at all.
void show(const std::string& text) {
    std::string erase;
    if (barIsShown) erase = '\r' + std::string(std::max<std::size_t>(terminalColumns(), 1) - 1, ' ') + '\r';
    barIsShown = false;
    std::fputs((erase + text).c_str(), stderr);
}

void showBar(const std::string& bar) {
    show(bar);
    barIsShown = !bar.empty();
}

}  // namespace

void setQuiet(bool quiet) {
    isQuiet = quiet;
}

void print(std::string_view text) {
    if (barIsShown) show("");
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw haarvest::Error("standard output cannot be written: " + std::generic_category().message(errno));
    }
}

std::string printable(std::string_view text) {
    std::string safe;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto code = static_cast<unsigned char>(text[at]);
        // UTF-8 has a second set of control characters, from C2 80 to C2 9F.
        const auto next = static_cast<unsigned char>(at + 1 < text.size() ? text[at + 1] : 0);
        if (code == 0xC2 && next >= 0x80 && next < 0xA0) {
            safe += fmt::format("\\u{:04x}", next);
            ++at;
        } else if (code < ' ' || code == 0x7F) {
            safe += fmt::format("\\x{:02x}", code);
        } else {
            safe += text[at];
        }
    }
    return safe;
}

void note(std::string_view line) {
    if (!isQuiet) show(printable(line) + '\n');
}

void warn(std::string_view line) {
    show(fmt::format("haarvest: {} {}\n", painted("warning:", Color::yellow), printable(line)));
}

void reportError(std::string_view line) {
    show(fmt::format("{} {}\n", painted("haarvest:", Color::red), printable(line)));
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

haarvest::Size parseSize(std::string_view text, std::string_view flag) {
    const auto side = [](std::string_view digits) {
        int value = 0;
        const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), value).ptr;
        return end == digits.data() + digits.size() ? value : 0;
    };
    const std::size_t cross = text.find_first_of("xX");
    const haarvest::Size size{side(text.substr(0, cross)),
                              cross == text.npos ? 0 : side(text.substr(cross + 1))};
    if (size.empty())
        throw std::invalid_argument(
            fmt::format("{} takes a width and a height, such as 24x24, not '{}'", flag, text));
    return size;
}

std::string formatDuration(double seconds) {
    if (seconds < 9.95) return fmt::format("{:.1f} s", seconds);
    const long whole = std::lround(seconds);
    if (whole < 60) return fmt::format("{} s", whole);
    if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
    return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

Progress::~Progress() {
    show("");
}

void Progress::update(double fraction, std::string_view status) {
    const Clock::time_point now = Clock::now();
    if (isQuiet || now - drawn_ < std::chrono::milliseconds(80)) return;
    drawn_ = now;
    const std::size_t columns = terminalColumns();
    constexpr std::size_t cells = 16;
    if (columns < 2 * cells) return;

    fraction = fraction > 0 ? std::min(fraction, 1.0) : 0;
    const double elapsed = std::chrono::duration<double>(now - start_).count();
    const std::string left =
        fraction < 0.01 ? "" : fmt::format("  {} left", formatDuration(elapsed * (1 - fraction) / fraction));
    // A line that wraps cannot be redrawn, so the status gives way.
    const std::size_t room = columns - cells - 4;
    std::string text = printable(status).substr(0, room - std::min(room, left.size())) + left;
    text.resize(std::min(text.size(), room));
    const auto done = static_cast<std::size_t>(fraction * cells);
    bar_ = fmt::format("[{}{}] {}", painted(std::string(done, '#'), Color::green),
                       std::string(cells - done, '-'), text);
    showBar(bar_);
}

void Progress::line(std::string_view text) {
    note(text);
    showBar(bar_);
}

}  // namespace cli
