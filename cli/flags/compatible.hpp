#pragma once

// The command lines of OpenCV's tools: long flags have one dash, and what is not understood is passed over.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cctype>
#include <cstddef>
#include <numeric>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../console.hpp"

namespace cli {

/// Only OpenCV's tools have -w.
inline bool isCompatibleCommand(const CLI::App& command) {
    return command.get_option_no_throw("-w") != nullptr;
}

inline std::string lettersOf(std::string_view word) {
    std::string letters;
    for (const char byte : word) {
        const auto letter = static_cast<unsigned char>(byte);
        if (std::isalnum(letter) != 0) letters += static_cast<char>(std::tolower(letter));
    }
    return letters;
}

inline std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t at = 1; at < row.size(); ++at) {
            const std::size_t cost =
                std::min({row[at] + 1, row[at - 1] + 1, diagonal + (letter == b[at - 1] ? 0 : 1)});
            diagonal = std::exchange(row[at], cost);
        }
    }
    return row.back();
}

/// Such as "; did you mean -numPos?", or nothing if no choice is near.
inline std::string suggestionFor(std::string_view word, std::span<const std::string> choices) {
    const std::string typed = lettersOf(word);
    std::string suggestion;
    // A word without a dash is more often a value than a flag, so it must be nearer.
    std::size_t nearest =
        1 + (word.starts_with('-') ? std::min<std::size_t>(typed.size() / 2, 3) : typed.size() / 6);
    for (const std::string& choice : choices) {
        const std::string letters = lettersOf(choice);
        const bool isStart =
            word.starts_with('-') &&
            (letters.size() == 1 ? typed == "width" || typed == "height" : typed.size() > 3) &&
            (typed.starts_with(letters) || letters.starts_with(typed));
        const std::size_t distance = std::min(editDistance(typed, letters), isStart ? 1 : typed.size());
        if (distance >= nearest || typed.empty()) continue;
        nearest = distance;
        suggestion = fmt::format("; did you mean {}?", choice);
    }
    return suggestion;
}

/// Rewrites the words that follow such a command as CLI11 takes them, and warns of each that it leaves out.
class CompatibleWords {
public:
    explicit CompatibleWords(const CLI::App& command) : command_(command) {
        for (const CLI::Option* flag : command.get_options()) {
            for (const std::string& name : flag->get_snames()) flags_.push_back('-' + name);
            for (const std::string& name : flag->get_lnames()) flags_.push_back('-' + name);
        }
    }

    [[nodiscard]] std::vector<std::string> rewrite(std::span<const std::string> words) const {
        std::vector<std::string> kept;
        for (std::size_t at = 0; at < words.size(); ++at) {
            const std::string& word = words[at];
            const std::size_t equals = word.find('=');
            const std::string name = spellingOf(word.substr(0, equals));
            const CLI::Option* flag = name.empty() ? nullptr : command_.get_option_no_throw(name);
            if (flag == nullptr) {
                warn(fmt::format("'{}' is no flag of {}, and is passed over{}", word, command_.get_name(),
                                 suggestionFor(word, flags_)));
            } else if (equals != word.npos && name.size() > 2) {
                kept.push_back(name + word.substr(equals));
            } else if (equals != word.npos) {
                addValue(*flag, name, word.substr(equals + 1), kept);
            } else if (at + 1 < words.size() && takes(*flag, words[at + 1])) {
                addValue(*flag, name, words[++at], kept);
            } else {
                kept.push_back(name);
            }
        }
        return kept;
    }

private:
    /// Empty for a word without a dash.
    static std::string spellingOf(const std::string& word) {
        if (word.size() < 2 || word[0] != '-') return {};
        return word.size() == 2 || word[1] == '-' ? word : '-' + word;
    }

    static bool takes(const CLI::Option& flag, const std::string& next) {
        if (flag.get_items_expected_max() == 0) return false;
        return flag.get_expected_min() > 0 || next.find_first_of("0123456789.") == 0;
    }

    /// The names in a type such as "TEXT:{HAAR,LBP,HOG}".
    static std::vector<std::string> choicesOf(const CLI::Option& flag) {
        const std::string type = flag.get_type_name();
        std::vector<std::string> choices;
        if (!type.starts_with("TEXT:{")) return choices;
        std::istringstream list(type.substr(6, type.size() - 7));
        for (std::string choice; std::getline(list, choice, ',');) choices.push_back(choice);
        return choices;
    }

    static void addValue(const CLI::Option& flag, const std::string& name, std::string value,
                         std::vector<std::string>& kept) {
        const std::string shown = '-' + flag.get_single_name();
        const std::vector<std::string> choices = choicesOf(flag);
        if (!choices.empty() && std::ranges::find(choices, value) == choices.end()) {
            // opencv_haartraining takes any criterion that it does not know for this one.
            const std::string used = shown == "-err" ? "entropy" : flag.get_default_str();
            warn(fmt::format("'{}' is no value of {}, and is passed over for {}{}", value, shown, used,
                             suggestionFor(value, choices)));
            if (shown != "-err") return;
            value = used;
        }
        // A count that a script worked out has a fraction, and a line of a script from Windows ends in CR.
        const std::string type = flag.get_type_name();
        const bool isWhole = type.starts_with("INT") || type.starts_with("UINT");
        const std::size_t end = value.find_first_not_of(isWhole ? "+-0123456789" : "+-0123456789.eE");
        if ((isWhole || type.starts_with("FLOAT")) && end != value.npos && end > 0) {
            const std::string rest = value.substr(end);
            const bool isFraction = rest[0] == '.' && rest.find_first_not_of("0123456789\r", 1) == rest.npos;
            if (isFraction || rest.find_first_of("0123456789") == rest.npos) {
                warn(fmt::format("{} '{}' is read as {}", shown, value, value.substr(0, end)));
                value.resize(end);
            }
        }
        kept.insert(kept.end(), {name, value});
    }

    const CLI::App& command_;
    std::vector<std::string> flags_;
};

}  // namespace cli
