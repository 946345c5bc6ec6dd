#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <haarvest/core/geometry.hpp>
#include <haarvest/io/detail/files.hpp>
#include <haarvest/io/detail/text.hpp>
#include <haarvest/io/models/gzip.hpp>
#include <haarvest/io/models/model_checks.hpp>
#include <haarvest/model/detail/token_stream.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace haarvest::io::detail {

/// A model file's text and its name in messages. The other forms that OpenCV stores are refused by name.
class ModelText {
public:
    ModelText(std::string name, std::string bytes) : name_(std::move(name)) {
        if (bytes.starts_with(gzipSignature)) bytes = unpacked(bytes);
        std::optional<std::string> decoded = decodeText(std::move(bytes));
        if (!decoded) fail(name_, ": is not a cascade: it is not text in UTF-8 or UTF-16");
        text_ = std::move(*decoded);
        const std::string_view start = trimmed(text_);
        if (start.empty()) fail(name_, ": is empty");
        const bool isYaml = start.starts_with("%YAML") || start.starts_with("---");
        if (isYaml || start.starts_with('{')) {
            fail(name_, ": is ", isYaml ? "YAML" : "JSON",
                 ", but only the XML form of OpenCV's cascades is read");
        }
    }

    explicit ModelText(const fs::path& path) : ModelText(textOf(path), readFile(path, maxModelBytes)) {}

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::string& text() const { return text_; }

    [[noreturn]] void refuse(std::size_t offset, const std::string& cause) const {
        fail(name_, ": line ", LineCounter(text_).lineAt(offset), ": ", cause);
    }

private:
    [[nodiscard]] std::string unpacked(std::string_view packed) const {
        Unpacked content = detail::gunzip(packed, maxModelBytes + 1);
        if (content.bytes.size() > maxModelBytes)
            fail(name_, ": unpacks to more than the limit of ", maxModelBytes >> 20U, " MiB");
        if (!content.isWhole) fail(name_, ": is a gzip file that is damaged or cut short");
        return std::move(content.bytes);
    }

    std::string name_;
    std::string text_;
};

inline std::string quotedWord(std::string_view word) {
    return "'" + haarvest::detail::printable(word) + "'";
}

/// Reads blank-separated words and numbers from a part of a `ModelText` that begins at `offset`.
class Words {
public:
    Words(const ModelText& source, std::size_t offset, std::string part)
        : source_(&source), offset_(offset), part_(std::move(part)) {}

    [[nodiscard]] bool atEnd() const { return startOfNext() == part_.size(); }

    std::string_view word(std::string_view meaning) {
        if (atEnd()) refuse(concat(meaning, " is missing"));
        const std::size_t start = startOfNext();
        for (position_ = start; position_ < part_.size() && !isBlank(part_[position_]);) ++position_;
        return std::string_view(part_).substr(start, position_ - start);
    }

    template <class Integer = int>
    Integer integer(std::string_view meaning) {
        return number<Integer>(meaning, "a whole number in range");
    }

    /// A number that single precision can hold, not yet rounded to it.
    double real(std::string_view meaning) {
        const auto value = number<double>(meaning, "a number such as -1.5");
        if (!(std::abs(value) < roundsToInfinity)) refuse(concat(meaning, " is not finite"));
        return value;
    }

    Rect rect() {
        return {integer("a rectangle's x"), integer("a rectangle's y"), integer("a rectangle's width"),
                integer("a rectangle's height")};
    }

    void finish() {
        if (!atEnd()) refuse(concat("there is a surplus value, ", quotedWord(word("a value"))));
    }

    [[noreturn]] void refuse(const std::string& cause) const { source_->refuse(offset_ + position_, cause); }

private:
    static constexpr double roundsToInfinity = 0x1.ffffffp127;

    static bool isBlank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

    [[nodiscard]] std::size_t startOfNext() const {
        std::size_t start = position_;
        while (start < part_.size() && isBlank(part_[start])) ++start;
        return start;
    }

    template <class Number>
    Number number(std::string_view meaning, std::string_view expected) {
        const std::string_view text = word(meaning);
        const char* last = text.data() + text.size();
        Number value{};
        const auto [end, error] = std::from_chars(text.data() + (text.front() == '+' ? 1 : 0), last, value);
        if (error != std::errc{} || end != last) {
            refuse(concat(meaning, " is ", quotedWord(text), ", where ", expected, " was expected"));
        }
        return value;
    }

    const ModelText* source_;
    std::size_t offset_;
    std::string part_;
    std::size_t position_ = 0;
};

/// The shortest text that reads back as `value`. OpenCV takes text without a point or exponent as an int.
inline std::string realText(double value) {
    std::array<char, 32> buffer{};
    std::string text(buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr);
    return text.find_first_of(".e") == std::string::npos ? text + "." : text;
}

inline std::string rectText(Rect rect) {
    return std::to_string(rect.x) + " " + std::to_string(rect.y) + " " + std::to_string(rect.width) + " " +
           std::to_string(rect.height);
}

}  // namespace haarvest::io::detail
