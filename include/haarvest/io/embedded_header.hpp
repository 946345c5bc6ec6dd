#pragma once

// It compiles the desktop's planning of a search, so <haarvest/io.hpp> leaves it out.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <haarvest/embedded/embedded_model.hpp>
#include <haarvest/io/detail/cpp_names.hpp>
#include <haarvest/io/detail/files.hpp>
#include <iomanip>
#include <locale>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>

namespace haarvest::io {
namespace detail {

/// Writes tables as C++ constants. Each list becomes an array, which is defined before whatever points to it.
class TableWriter {
public:
    explicit TableWriter(std::string_view name) : name_(name) {}

    template <embedded::Tables Model>
    [[nodiscard]] std::string header(const Model& model) {
        const char* type = std::same_as<Model, embedded::ChannelTables> ? "Channel"
                           : std::same_as<Model, embedded::HaarTables>  ? "Haar"
                                                                        : "Lbp";
        const std::string whole = text(model);
        return concat("// A model for frames of ", model.plan.frame,
                      ", written by haarvest.\n// clang-format off\n#pragma once\n\n",
                      "#include <haarvest/embedded.hpp>\n\nstatic_assert(haarvest::embedded::tableFormat == ",
                      embedded::tableFormat,
                      ", \"convert the model again with this version of haarvest\");\n\nnamespace "
                      "haarvest::embedded::detail::lists_",
                      name_, " {\n", lists_, "}\n\ninline constexpr haarvest::embedded::", type, "Tables ",
                      name_, " = [] {\n", "    using namespace haarvest::embedded::detail::lists_", name_,
                      ";\n    return haarvest::embedded::", type, "Tables", whole, ";\n}();\n");
    }

private:
    template <class... Field>
    std::string braced(const Field&... fields) {
        std::string all;
        ((all += (all.empty() ? "" : ","), all += text(fields)), ...);
        return '{' + all + '}';
    }

    /// The array's name. `type` names its elements inside the namespace of the lists.
    template <class T>
    std::string list(std::span<const T> items, std::string_view type) {
        constexpr std::size_t lineLength = 100;
        if (items.empty()) return "{}";
        std::string body;
        std::size_t lineEnd = 0;
        for (const T& item : items) {
            if (body.size() >= lineEnd) lineEnd = body.append("\n    ").size() + lineLength;
            body += text(item) + ',';
        }
        std::string name = concat(name_, "List", count_++);
        lists_ += concat("inline constexpr ", type, ' ', name, "[] = {", body, "\n};\n");
        return name;
    }

    template <class T>
        requires std::integral<T> || std::floating_point<T>
    static std::string text(T value) {
        std::ostringstream out;
        out.imbue(std::locale::classic());
        out << std::hexfloat << std::boolalpha << value << (std::same_as<T, float> ? "F" : "");
        return std::move(out).str();
    }

    /// Bytes that could end the literal, or that a compiler could convert, are written in octal.
    static std::string text(const char* label) {
        std::string literal = "\"";
        for (const char letter : std::string_view(label)) {
            const auto byte = static_cast<unsigned char>(letter);
            const bool isPlain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?';
            literal += isPlain ? std::string{letter} : concat('\\', byte / 64, byte / 8 % 8, byte % 8);
        }
        return literal + '"';
    }

    template <class T, std::size_t Count>
    std::string text(const std::array<T, Count>& items) {
        return '{' + std::apply([this](const auto&... item) { return this->braced(item...); }, items) + '}';
    }

    template <class T>
    std::string text(std::span<const T> items) {
        return list(items, typeName<T>());
    }

    template <class T>
    static constexpr std::string_view typeName() {
        namespace tables = embedded::detail;
        if (std::same_as<T, const char*>) return "const char*";
        if (std::same_as<T, float>) return "float";
        if (std::same_as<T, std::int16_t>) return "std::int16_t";
        if (std::same_as<T, std::int32_t>) return "std::int32_t";
        if (std::same_as<T, tables::List<float>>) return "List<float>";
        if (std::same_as<T, haarvest::detail::Layer>) return "shared::Layer";
        if (std::same_as<T, haarvest::detail::ForestTest>) return "shared::ForestTest";
        if (std::same_as<T, haarvest::detail::ForestView>) return "shared::ForestView";
        if (std::same_as<T, tables::SoftStage>) return "SoftStage";
        if (std::same_as<T, tables::HaarNode>) return "HaarNode";
        if (std::same_as<T, tables::LbpNode>) return "LbpNode";
        return std::same_as<T, tables::HardStage<tables::HaarNode>> ? "HardStage<HaarNode>"
                                                                    : "HardStage<LbpNode>";
    }

    std::string text(Size s) { return braced(s.width, s.height); }
    std::string text(Rect r) { return braced(r.x, r.y, r.width, r.height); }
    std::string text(const haarvest::detail::Layer& l) { return braced(l.scale, l.size, l.corners, l.step); }
    std::string text(haarvest::detail::StageMargin m) { return braced(m.mark, m.spread); }
    std::string text(haarvest::detail::ForestTest t) { return braced(t.first, t.second, t.counted, t.bound); }
    std::string text(embedded::detail::Links l) { return braced(l.parent, l.onPass, l.onFail); }
    std::string text(embedded::detail::Branches b) { return braced(b.left, b.right, b.nodes); }
    std::string text(embedded::detail::Corners c) { return braced(c.first, c.across, c.down); }
    std::string text(const embedded::detail::SoftStage& s) { return braced(s.trees, s.links); }
    std::string text(const embedded::detail::HaarNode& n) {
        return braced(n.branches, n.rects, n.weights, n.threshold);
    }
    std::string text(const embedded::detail::LbpNode& n) { return braced(n.branches, n.cell, n.subset); }

    std::string text(const haarvest::detail::ForestView& f) {
        return braced(std::span(f.tests, f.count << f.depth), std::span(f.leaves, f.count << f.depth),
                      f.count, f.depth);
    }

    std::string text(const embedded::detail::Plan& p) {
        return braced(p.frame, p.labels, p.window, p.objectBox, p.layers, p.maxWindows, p.minScore);
    }

    template <class Node>
    std::string text(const embedded::detail::HardStage<Node>& s) {
        return braced(s.nodes, s.leaves, s.rests, s.mark, s.margin, s.links, s.depth, s.makesSeeds);
    }

    template <class Node>
    std::string text(const embedded::detail::CascadeTables<Node>& t) {
        return braced(t.plan, t.stages, t.planes, t.maxGain, t.refines, t.minNeighbors, t.needsSupport,
                      t.usualSide);
    }

    /// Bound by position, so that a field which is added to the shared rules cannot be forgotten here.
    std::string text(const decltype(embedded::ChannelTables::look)& look) {
        const auto& [window, objectBox, least, most, slope, offset, edges, object, classes, odds] = look;
        return braced(window, objectBox, least, most, slope, offset, edges, object, classes, odds);
    }

    std::string text(const embedded::ChannelTables& t) {
        return braced(t.plan, t.stages, t.marks, t.look, t.maxBoxes, t.minSize, t.maxSize);
    }

    std::string name_;
    std::string lists_;
    int count_ = 0;
};

}  // namespace detail

/// Writes a C++ header with the model's tables as a constant called `name`, for `embedded::detect`.
inline void saveEmbeddedHeader(const std::filesystem::path& path, const embedded::EmbeddedModel& model,
                               std::string_view name) {
    haarvest::detail::require(detail::isIdentifier(name) && !detail::isReserved(name), "the model's name, ",
                              std::quoted(name), ", is not a C++ identifier, or is reserved; choose another");
    const auto text = [&](const auto& tables) { return detail::TableWriter(name).header(tables); };
    detail::writeFileAtomically(path, std::visit(text, model.tables()));
}

}  // namespace haarvest::io
