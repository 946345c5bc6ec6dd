#pragma once

// The conventions of OpenCV's XML files: one element under <opencv_storage>, sequences of <_>, lists as text.

#include <concepts>
#include <cstddef>
#include <haarvest/io/models/model_text.hpp>
#include <new>
#include <optional>
#include <pugixml.hpp>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace haarvest::io::detail {

/// An element that is being read. Whatever is missing or malformed is refused with its line.
class Element {
public:
    Element(const ModelText& source, pugi::xml_node node) : source_(&source), node_(node) {}

    [[nodiscard]] std::string_view name() const { return node_.name(); }

    [[nodiscard]] std::optional<Element> find(const char* child) const {
        const pugi::xml_node found = node_.child(child);
        return found ? std::optional(Element(*source_, found)) : std::nullopt;
    }

    [[nodiscard]] Element operator[](const char* child) const {
        const std::optional<Element> found = find(child);
        if (!found) refuse(concat("<", name(), "> has no <", child, ">"));
        return *found;
    }

    /// The child elements, of which there must be some.
    [[nodiscard]] std::vector<Element> items() const {
        std::vector<Element> found;
        for (const pugi::xml_node child : node_.children()) {
            if (child.type() == pugi::node_element) found.emplace_back(*source_, child);
        }
        if (found.empty()) refuse(concat("<", name(), "> is empty"));
        return found;
    }

    /// The text, which comments may interrupt.
    [[nodiscard]] Words words() const {
        std::string text;
        for (const pugi::xml_node child : node_.children()) text.append(child.value()).push_back(' ');
        return {*source_, offset(), std::move(text)};
    }

    [[nodiscard]] int integer() const {
        return only([](Words& text, std::string_view meaning) { return text.integer(meaning); });
    }
    [[nodiscard]] double real() const {
        return only([](Words& text, std::string_view meaning) { return text.real(meaning); });
    }
    [[nodiscard]] std::string word() const {
        return only([](Words& text, std::string_view meaning) { return std::string(text.word(meaning)); });
    }

    [[noreturn]] void refuse(const std::string& cause) const { source_->refuse(offset(), cause); }

private:
    [[nodiscard]] std::size_t offset() const { return static_cast<std::size_t>(node_.offset_debug()); }

    template <class Read>
    [[nodiscard]] std::invoke_result_t<Read, Words&, std::string_view> only(Read read) const {
        Words text = words();
        auto value = read(text, name());
        text.finish();
        return value;
    }

    const ModelText* source_;
    pugi::xml_node node_;
};

/// Each takes up to 128 bytes in memory, however few it has in the file.
inline constexpr std::size_t maxXmlMarkup = std::size_t{1} << 23U;

/// At least the number of elements and attributes, if the text is long enough for that to matter.
inline std::size_t markupIn(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = 1; text.size() > maxXmlMarkup && at < text.size(); ++at)
        count += text[at] == '=' || (text[at - 1] == '<' && text[at] != '/') ? 1U : 0U;
    return count;
}

class StorageReader {
public:
    explicit StorageReader(ModelText source) : source_(std::move(source)) {
        if (detail::markupIn(source_.text()) > maxXmlMarkup)
            fail(source_.name(), ": it is past the limit of ", maxXmlMarkup, " XML elements and attributes");
        const pugi::xml_parse_result result = document_.load_buffer(
            source_.text().data(), source_.text().size(), pugi::parse_cdata, pugi::encoding_utf8);
        if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
        if (result.status == pugi::status_no_document_element) {
            fail(source_.name(), ": is not a cascade: it holds no XML");
        }
        const std::string_view root = document_.document_element().name();
        if (!root.empty() && root != "opencv_storage") {
            fail(source_.name(), ": is not a cascade: its root element is ", quotedWord(root),
                 root == "html" ? "; this is a web page, so download the raw file instead"
                                : ", not 'opencv_storage'");
        }
        if (!result) {
            source_.refuse(static_cast<std::size_t>(result.offset),
                           concat("the XML is damaged or cut short: ", result.description()));
        }
    }

    explicit StorageReader(const fs::path& path) : StorageReader(ModelText(path)) {}

    /// The root's first child, whatever its name.
    [[nodiscard]] Element content() const {
        return Element(source_, document_.document_element()).items().front();
    }

private:
    ModelText source_;
    pugi::xml_document document_;
};

/// A file that is being written.
class StorageWriter {
public:
    explicit StorageWriter(const std::string& name)
        : content_(document_.append_child("opencv_storage").append_child(name.c_str())) {}

    [[nodiscard]] pugi::xml_node content() const { return content_; }

    [[nodiscard]] std::string text() const {
        std::ostringstream out;
        document_.save(out, "  ");
        return std::move(out).str();
    }

private:
    pugi::xml_document document_;
    pugi::xml_node content_;
};

inline void put(pugi::xml_node parent, const char* name, const std::string& text) {
    parent.append_child(name).text().set(text.c_str());
}

template <std::integral Integer>
void put(pugi::xml_node parent, const char* name, Integer value) {
    detail::put(parent, name, std::to_string(value));
}

inline void put(pugi::xml_node parent, const char* name, double value) {
    detail::put(parent, name, realText(value));
}

}  // namespace haarvest::io::detail
