#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <functional>
#include <haarvest/core/error.hpp>
#include <istream>
#include <string>
#include <string_view>
#include <utility>

// The words of the model format: numbers, texts and brackets, in printable ASCII.
namespace haarvest::detail {

inline constexpr std::string_view modelSignature = "haarvest model ";
inline constexpr int modelVersion = 2;
inline constexpr int maxModelNesting = 64;
inline constexpr char textMark = '\'';

/// What the first two lines of a model stream say.
struct ModelHeader {
    std::string model;    ///< "tree", "boosted", "cascade" or "image-cascade"
    std::string feature;  ///< the feature's `featureName`; empty if it has none
};

[[nodiscard]] constexpr std::string_view withoutByteOrderMark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

/// Whether bytes that begin with `start` are meant as a model stream, of any version.
[[nodiscard]] constexpr bool isModelStream(std::string_view start) {
    return detail::withoutByteOrderMark(start).starts_with(modelSignature);
}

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
    }

    void newLine() {
        if (text_.back() != '\n') text_ += '\n';
    }

    [[nodiscard]] std::string finish() && { return std::move(text_) + "\nend\n"; }

private:
    void word(std::string_view letters) {
        if (text_.back() != '\n' && text_.back() != '[' && text_.back() != ' ') text_ += ' ';
        text_ += letters;
    }

    std::string text_;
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
        while (detail::withoutByteOrderMark(start).size() < modelSignature.size() && peek() != endOfStream) {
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
        const char* end = digits.data() + digits.size();
        Number value{};
        const auto [stop, error] = std::from_chars(digits.data(), end, value);
        if (error != std::errc{} || stop != end) unexpected("a number that fits its field");
        return value;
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
        expect("end");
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
        if (isBracket(word_.front())) return word_;
        for (int next = peek(); next != endOfStream && !isSpace(next) && !isBracket(next); next = peek()) {
            word_ += take();
            if (word_.size() > longestNumber && word_.front() != textMark) unexpected("a shorter word");
        }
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
    std::size_t line_ = 1;
    int depth_ = 0;
};

}  // namespace haarvest::detail
