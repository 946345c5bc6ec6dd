#pragma once

// The parts that OpenCV's old and new cascade XML share: features, and the element that haarvest adds.

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <haarvest/io/any_cascade.hpp>
#include <haarvest/io/models/storage_xml.hpp>
#include <optional>
#include <string>
#include <vector>

namespace haarvest::io::detail {

inline void readFeature(const Element& item, HaarFeature& feature) {
    const std::vector<Element> rects = item["rects"].items();
    if (rects.size() > feature.terms.size()) item.refuse("a Haar feature has more than three rectangles");
    for (std::size_t index = 0; index < rects.size(); ++index) {
        Words words = rects[index].words();
        feature.terms[index] = {words.rect(), static_cast<float>(words.real("a rectangle's weight"))};
        words.finish();
    }
    const std::optional<Element> tilted = item.find("tilted");
    feature.tilted = tilted && tilted->integer() != 0;
}

inline void readFeature(const Element& item, LbpFeature& feature) {
    Words words = item["rect"].words();
    feature.cell = words.rect();
    words.finish();
}

inline void readFeature(const Element& item, HogFeature& feature) {
    Words words = item["rect"].words();
    feature.cell = words.rect();
    feature.component = words.integer("a HOG feature's component");
    if (feature.component < 0 || feature.component >= HogFeature::components) {
        words.refuse(concat("a HOG feature's component must be 0 to ", HogFeature::components - 1));
    }
    words.finish();
}

inline std::size_t termCount(const HaarFeature& feature) {
    return feature.terms[2] == HaarFeature::Term{} ? 2 : 3;
}

inline void writeFeature(pugi::xml_node item, const HaarFeature& feature) {
    const pugi::xml_node rects = item.append_child("rects");
    for (std::size_t index = 0; index < termCount(feature); ++index) {
        put(rects, "_", rectText(feature.terms[index].rect) + " " + realText(feature.terms[index].weight));
    }
    put(item, "tilted", feature.tilted ? 1 : 0);
}

inline void writeFeature(pugi::xml_node item, const LbpFeature& feature) {
    put(item, "rect", rectText(feature.cell));
}

inline void writeFeature(pugi::xml_node item, const HogFeature& feature) {
    put(item, "rect", rectText(feature.cell) + " " + std::to_string(feature.component));
}

inline constexpr int xmlVersion = 1;

/// The <haarvest> child of `content`, which OpenCV ignores, if there is one.
inline std::optional<Element> ourElement(const Element& content) {
    const std::optional<Element> ours = content.find("haarvest");
    if (ours && (*ours)["version"].integer() > xmlVersion) {
        ours->refuse("the file comes from a later release of haarvest; upgrade to read it");
    }
    return ours;
}

inline pugi::xml_node addOurElement(pugi::xml_node content) {
    const pugi::xml_node ours = content.append_child("haarvest");
    put(ours, "version", xmlVersion);
    return ours;
}

/// How the thresholds and leaves of trees are read. OpenCV rounds them to single precision, and so do we,
/// unless the file says that its model had more.
class Precision {
public:
    Precision() = default;
    explicit Precision(const Element& content) {
        const std::optional<Element> ours = ourElement(content);
        isDouble_ = ours && ours->find("doublePrecision");
    }

    [[nodiscard]] double operator()(double value) const {
        return isDouble_ ? value : static_cast<float>(value);
    }

    /// Says so in `ours` if `stages` need double precision.
    template <class F>
    static void declare(pugi::xml_node ours, const std::vector<Stage<F>>& stages) {
        const auto isSingle = [](double value) { return Precision()(value) == value; };
        const auto isSingleTree = [&](const Tree<F>& tree) {
            return std::ranges::all_of(tree.leaves, isSingle) &&
                   std::ranges::all_of(tree.nodes, isSingle, &Node<F>::threshold);
        };
        const auto isSingleStage = [&](const Stage<F>& stage) {
            return std::ranges::all_of(stage.trees, isSingleTree);
        };
        if (!std::ranges::all_of(stages, isSingleStage)) put(ours, "doublePrecision", 1);
    }

private:
    bool isDouble_ = false;
};

/// Text as one word that OpenCV's parser takes for a string: quoted, with %XX for all but letters and digits.
inline std::string quotedText(const std::string& text) {
    std::string word = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool plain = ((byte | 32U) >= 'a' && (byte | 32U) <= 'z') || (byte >= '0' && byte <= '9');
        word += plain ? std::string{letter}
                      : std::string{'%', "0123456789ABCDEF"[byte / 16], "0123456789ABCDEF"[byte % 16]};
    }
    return word + '"';
}

inline std::string unquotedText(const Element& element) {
    const std::string word = element.word();
    std::string text;
    for (std::size_t at = 0; at < word.size(); ++at) {
        auto byte = static_cast<unsigned char>(word[at]);
        if (byte == '"') continue;
        if (byte == '%') {
            if (at + 3 > word.size() ||
                std::from_chars(&word[at + 1], &word[at + 3], byte, 16).ptr != &word[at + 3])
                element.refuse("a % must be followed by two hexadecimal digits");
            at += 2;
        }
        text += static_cast<char>(byte);
    }
    return text;
}

template <class F>
void readExtras(const Element& content, ImageCascade<F>& model) {
    const std::optional<Element> ours = ourElement(content);
    if (!ours) return;
    if (const std::optional<Element> box = ours->find("objectBox")) {
        Words words = box->words();
        model.objectBox = words.rect();
        words.finish();
    }
    if (const std::optional<Element> contrast = ours->find("minContrast"))
        model.minContrast = contrast->real();
    if (const std::optional<Element> label = ours->find("label")) model.label = unquotedText(*label);
    if (const std::optional<Element> score = ours->find("minScore")) model.minScore = score->real();
    if (const std::optional<Element> side = ours->find("usualSide")) model.usualSide = side->real();
}

template <class F>
pugi::xml_node writeExtras(pugi::xml_node content, const ImageCascade<F>& model) {
    const pugi::xml_node ours = addOurElement(content);
    if (model.objectBox != Rect{}) put(ours, "objectBox", rectText(model.objectBox));
    put(ours, "minContrast", model.minContrast);
    if (!model.label.empty()) put(ours, "label", quotedText(model.label));
    if (model.minScore != 0) put(ours, "minScore", model.minScore);
    if (model.usualSide != 0) put(ours, "usualSide", model.usualSide);
    Precision::declare(ours, model.cascade.stages());
    return ours;
}

}  // namespace haarvest::io::detail
