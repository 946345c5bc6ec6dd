#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <haarvest/core/detail/random.hpp>
#include <string>
#include <string_view>

namespace fuzz {

/// A small whole number, or one at the edge of a type or a limit.
inline std::string anyNumber(haarvest::detail::Random& random) {
    constexpr std::array edges = {"255",   "256",   "257",        "4097",       "32768",       "65535",
                                  "65537", "1e9",   "2147483647", "4294967296", "-2147483648", "0.5",
                                  "-0",    "1e-45", "1e-320",     "1e-7",       "16777217",    "3.4e38",
                                  "-3e38", "1e308", "-1e308",     "inf",        "-inf",        "nan"};
    return random.below(2) == 0 ? std::to_string(random.between(-3, 20)) : edges[random.below(edges.size())];
}

/// Replaces a number, or repeats or drops a line. Unlike a changed byte, that tends to keep the syntax, and
/// so reaches the checks behind it.
inline void mutateText(std::string& text, haarvest::detail::Random& random) {
    constexpr std::string_view digits = "0123456789";
    constexpr std::string_view inNumber = "0123456789.e+-";
    const std::size_t from = random.below(text.size() + 1);
    const std::size_t digit = text.find_first_of(digits, from);
    if (digit != text.npos && random.below(5) > 0) {
        const std::size_t start = text.find_last_not_of(inNumber, digit) + 1;
        text.replace(start, text.find_first_not_of(inNumber, digit) - start, anyNumber(random));
        return;
    }
    const std::size_t start = text.rfind('\n', from) + 1;
    const std::string line = text.substr(start, (std::min)(text.find('\n', start), text.size()) + 1 - start);
    text.replace(start, line.size(), random.below(2) == 0 ? "" : line + line);
}

}  // namespace fuzz
