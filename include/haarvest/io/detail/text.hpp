#pragma once

#include <utf8.h>
#include <haarvest/core/detail/float_bits.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <haarvest/io/detail/files.hpp>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace haarvest::io::detail {

inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

inline bool hasUtf16Mark(std::string_view bytes) {
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

/// UTF-8 without a byte order mark, from UTF-8 or from UTF-16 that has one. Empty for anything else that
/// holds a zero byte, and so is not text.
inline std::optional<std::string> decodeText(std::string bytes) {
    if (hasUtf16Mark(bytes)) {
        const bool little = bytes[0] == '\xFF';
        std::u16string units(bytes.size() / 2, u'\0');
        for (std::size_t at = 0; at < units.size(); ++at) {
            const auto byte = [&](bool second) { return static_cast<unsigned char>(bytes[2 * at + second]); };
            units[at] = static_cast<char16_t>(byte(little) * 256 + byte(!little));
        }
        bytes.clear();
        try {
            utf8::utf16to8(units.begin(), units.end(), std::back_inserter(bytes));
        } catch (const utf8::exception&) {
            return {};
        }
    }
    if (bytes.find('\0') != std::string::npos) return {};
    if (bytes.starts_with(byteOrderMark)) bytes.erase(0, byteOrderMark.size());
    return bytes;
}

/// The text in `bytes`, which were read from `path`.
inline std::string textIn(const fs::path& path, std::string bytes) {
    std::optional<std::string> text = decodeText(std::move(bytes));
    if (!text)
        fail(textOf(path), ": is not text in UTF-8, or in UTF-16 with a byte order mark; save it as UTF-8");
    return std::move(*text);
}

inline std::string readText(const fs::path& path) {
    return textIn(path, readFile(path));
}

/// With the end-of-file mark that `copy` appends on Windows.
inline constexpr std::string_view blanks = " \t\r\n\v\f\x1A";

inline std::string_view trimmed(std::string_view text, std::string_view unwanted = blanks) {
    text.remove_prefix((std::min)(text.find_first_not_of(unwanted), text.size()));
    return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

/// Takes the first word off `text`; empty if there is none.
inline std::string_view takeWord(std::string_view& text, std::string_view separators = blanks) {
    text.remove_prefix((std::min)(text.find_first_not_of(separators), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(word.size());
    return word;
}

struct Line {
    std::string_view text;
    std::size_t number = 0;
};

/// The trimmed lines that are neither blank nor # comments. LF, CRLF and CR all end a line.
inline std::vector<Line> linesOf(std::string_view text) {
    std::vector<Line> lines;
    for (std::size_t number = 1; !text.empty(); ++number) {
        std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
        // Files that were joined have a mark at each seam.
        if (line.starts_with(byteOrderMark)) line.remove_prefix(byteOrderMark.size());
        line = trimmed(line);
        if (!line.empty() && line[0] != '#') lines.push_back({line, number});
    }
    return lines;
}

/// Gives the line of an offset in a text, in linear time for all if the offsets ascend.
class LineCounter {
public:
    explicit LineCounter(std::string_view text) : text_(text) {}

    std::size_t lineAt(std::size_t offset) {
        if (offset < offset_) *this = LineCounter(text_);
        for (; offset_ < (std::min)(offset, text_.size()); ++offset_) {
            if (text_[offset_] == '\n' || (text_[offset_] == '\r' && text_.substr(offset_, 2) != "\r\n"))
                ++line_;
        }
        return line_;
    }

private:
    std::string_view text_;
    std::size_t offset_ = 0;
    std::size_t line_ = 1;
};

/// A finite number with a decimal point or a decimal comma.
inline std::optional<double> numberOf(std::string_view word) {
    std::string plain(word.starts_with('+') ? word.substr(1) : word);
    std::ranges::replace(plain, ',', '.');
    double value = 0;
    const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
    if (error != std::errc() || end != plain.data() + plain.size() || !haarvest::detail::isFinite(value))
        return {};
    return value;
}

/// A word from a file, shortened and in quotes for a message.
inline std::string inQuotes(std::string_view word) {
    constexpr std::size_t longest = 240;
    return "'" + std::string(word.substr(0, longest)) + (word.size() > longest ? "...'" : "'");
}

/// Such as "1 picture" or "2 pictures".
inline std::string counted(std::size_t count, std::string_view noun) {
    return concat(count, ' ', noun,
                  count == 1                                   ? ""
                  : noun.ends_with('x') || noun.ends_with('s') ? "es"
                                                               : "s");
}

}  // namespace haarvest::io::detail
