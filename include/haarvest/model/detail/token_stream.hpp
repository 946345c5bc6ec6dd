#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <haarvest/core/detail/parse_real.hpp>
#include <haarvest/core/error.hpp>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

// The words of the model format: numbers, texts and brackets, in printable ASCII.
namespace haarvest::detail {

inline constexpr std::string_view modelSignature = "haarvest model ";
/// A stream may stand between these, for a file that must be XML. No stream has "]]>" in it.
inline constexpr std::string_view xmlOpening = R"(<?xml version="1.0"?><haarvest_model><![CDATA[)";
inline constexpr std::string_view xmlClosing = "]]></haarvest_model>\n";
inline constexpr int modelVersion = 2;
inline constexpr int maxModelNesting = 64;
inline constexpr char textMark = '\'';

/// What the first two lines of a model stream say.
struct ModelHeader {
    std::string model;    ///< "tree", "boosted", "cascade" or "image-cascade"
    std::string feature;  ///< see `storedNameOf`
};

[[nodiscard]] constexpr std::string_view withoutByteOrderMark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

/// Whether bytes that begin with `start` are meant as a model stream, of any version.
[[nodiscard]] constexpr bool isModelStream(std::string_view start) {
    start = detail::withoutByteOrderMark(start);
    return start.substr(start.starts_with(xmlOpening) ? xmlOpening.size() : 0).starts_with(modelSignature);
}

/// FNV-1a of the words after the signature, so that white space does not count.
struct WordHash {
    std::uint32_t value = 2166136261U;

    void add(std::string_view word) {
        for (const char letter : word) value = (value ^ static_cast<unsigned char>(letter)) * 16777619U;
        value = (value ^ std::uint32_t{' '}) * 16777619U;
    }
};

/// The start of a word from a stream, fit for a one-line message.
[[nodiscard]] inline std::string printable(std::string_view word) {
    std::string shown(word.substr(0, 40));
    std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
    return shown;
}

class TokenWriter {
public:
    explicit TokenWriter(const ModelHeader& header) : text_(modelSignature) {
        number(modelVersion);
        newLine();
        word(header.model);
        text(header.feature);
        newLine();
    }

    [[nodiscard]] static int version() { return modelVersion; }

    /// The shortest digits that read back as the same value.
    template <class Number>
    void number(Number value) {
        std::array<char, 64> digits{};
        word({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr});
    }

    void text(std::string_view value) {
        constexpr std::string_view hex = "0123456789ABCDEF";
        constexpr std::string_view reserved = "%[]\"\\?";
        std::string escaped(1, textMark);
        for (const char letter : value) {
            const auto byte = static_cast<unsigned char>(letter);
            if (byte > ' ' && byte <= '~' && reserved.find(letter) == std::string_view::npos) {
                escaped += letter;
            } else {
                escaped += {'%', hex[byte / 16], hex[byte % 16]};
            }
        }
        word(escaped);
    }

    void open() {
        detail::require(++depth_ <= maxModelNesting, "a model may be nested at most ", maxModelNesting,
                        " deep");
        word("[");
    }

    void close() {
        --depth_;
        text_ += ']';
        hash_.add("]");
    }

    void newLine() {
        if (text_.back() != '\n') text_ += '\n';
    }

    [[nodiscard]] std::string finish(bool withChecksum) && {
        if (withChecksum) text_ += "\nchecksum " + std::to_string(hash_.value);
        return std::move(text_) + "\nend\n";
    }

private:
    void word(std::string_view letters) {
        if (text_.back() != '\n' && text_.back() != '[' && text_.back() != ' ') text_ += ' ';
        text_ += letters;
        hash_.add(letters);
    }

    std::string text_;
    WordHash hash_;
    int depth_ = 0;
};

/// The lists that make a model large: the trees of a stage, and the nodes of a tree.
enum class ModelList { trees, nodes };

/// Is told a list's length before its items are read, and may throw.
using ListWatcher = std::function<void(ModelList, std::size_t)>;

/// Reads no further than the end of the model's last line. Faults throw `Error`, with the line's number.
class TokenReader {
public:
    explicit TokenReader(std::istream& in, ListWatcher watcher = {}) : in_(in), watcher_(std::move(watcher)) {
        if (!in_) detail::fail("the stream is not open, or has already failed");
        std::string start;
        while (!detail::isModelStream(start) && peek() != endOfStream) {
            const std::string_view seen = detail::withoutByteOrderMark(start);
            if (seen.size() >= modelSignature.size() + (seen.starts_with('<') ? xmlOpening.size() : 0)) break;
            start += take();
        }
        if (!detail::isModelStream(start)) {
            detail::fail("not a haarvest model: it does not begin with \"", modelSignature, modelVersion,
                         '"');
        }
        version_ = number<int>();
        if (version_ < 1 || version_ > modelVersion) {
            detail::fail("the model has format version ", version_, ", and this release reads versions 1 to ",
                         modelVersion, "; use a newer haarvest");
        }
        header_.model = word();
        header_.feature = text();
    }

    [[nodiscard]] const ModelHeader& header() const { return header_; }
    [[nodiscard]] int version() const { return version_; }

    void announce(ModelList list, std::size_t length) const {
        if (watcher_) watcher_(list, length);
    }

    template <class Number>
    [[nodiscard]] Number number() {
        const std::string& digits = word();
        if constexpr (std::floating_point<Number>) {
            if (const std::optional<Number> value = detail::parseReal<Number>(digits)) return *value;
        } else {
            const char* end = digits.data() + digits.size();
            Number value{};
            const auto [stop, error] = std::from_chars(digits.data(), end, value);
            if (error == std::errc{} && stop == end) return value;
        }
        unexpected("a number that fits its field");
    }

    [[nodiscard]] std::string text() {
        const std::string& escaped = word();
        if (escaped.front() != textMark) unexpected("a text");
        std::string value;
        for (std::size_t at = 1; at < escaped.size(); ++at) {
            auto byte = static_cast<unsigned char>(escaped[at]);
            if (byte == '%') {
                const char* digits = escaped.data() + at + 1;
                at += 2;
                if (at >= escaped.size() || std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) {
                    unexpected("two hexadecimal digits after each %");
                }
            }
            value += static_cast<char>(byte);
        }
        return value;
    }

    void open() {
        if (++depth_ > maxModelNesting) fail("the model is nested more than ", maxModelNesting, " deep");
        expect("[");
    }

    void close() {
        --depth_;
        expect("]");
    }

    void finish() {
        const std::uint32_t hash = hash_.value;
        if (word() == "checksum") {
            if (number<std::uint32_t>() != hash) {
                fail(
                    "the model is damaged: it does not match its checksum. If it was edited on purpose, "
                    "delete this line");
            }
            word();
        }
        if (word_ != "end") unexpected("\"end\"");
        if (peek() == '\r') take();
        if (peek() == '\n') take();
    }

    template <class... Parts>
    [[noreturn]] void fail(const Parts&... parts) const {
        detail::fail("line ", line_, ": ", parts...);
    }

private:
    static constexpr int endOfStream = std::istream::traits_type::eof();
    static constexpr std::size_t longestNumber = 1024;

    static bool isSpace(int byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }
    static bool isBracket(int byte) { return byte == '[' || byte == ']'; }

    // Asking a stream twice at its end would set its failbit.
    int peek() {
        if (in_.good() && in_.rdbuf()->in_avail() > 0) return in_.rdbuf()->sgetc();
        const int byte = in_.eof() ? endOfStream : in_.peek();
        if (in_.bad()) fail("the stream cannot be read");
        return byte;
    }

    char take() {
        const auto letter = static_cast<char>(in_.rdbuf()->sbumpc());
        if (letter == '\n') ++line_;
        return letter;
    }

    const std::string& word() {
        while (isSpace(peek())) take();
        if (peek() == endOfStream) fail("the model is cut short");
        word_.assign(1, take());
        const bool bracket = isBracket(word_.front());
        for (int next = bracket ? endOfStream : peek();
             next != endOfStream && !isSpace(next) && !isBracket(next); next = peek()) {
            word_ += take();
            if (word_.size() > longestNumber && word_.front() != textMark) unexpected("a shorter word");
        }
        hash_.add(word_);
        return word_;
    }

    void expect(std::string_view wanted) {
        if (word() != wanted) unexpected(detail::concat('"', wanted, '"'));
    }

    [[noreturn]] void unexpected(std::string_view wanted) {
        if (peek() == endOfStream) fail("the model is cut short");
        fail("expected ", wanted, " but found \"", detail::printable(word_),
             "\"; the model is damaged, or was saved with another feature type");
    }

    std::istream& in_;
    ListWatcher watcher_;
    ModelHeader header_;
    int version_ = 0;
    std::string word_;
    WordHash hash_;
    std::size_t line_ = 1;
    int depth_ = 0;
};

}  // namespace haarvest::detail
