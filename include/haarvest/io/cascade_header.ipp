#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <filesystem>
#include <haarvest/io/any_cascade.hpp>
#include <haarvest/io/cascade_header.hpp>
#include <haarvest/io/detail/cpp_names.hpp>
#include <haarvest/io/detail/files.hpp>
#include <haarvest/io/models/model_writing.hpp>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace haarvest::io {
namespace detail {

/// One literal for each line of a model's text, which has nothing else to escape. Compilers limit a literal's
/// length, so a long line is cut.
inline std::string stringLiterals(std::string_view text) {
    constexpr std::size_t longest = 2000;
    std::string literals;
    while (!text.empty()) {
        std::string_view piece = text.substr(0, (std::min)(text.find('\n'), longest - 1) + 1);
        text.remove_prefix(piece.size());
        const bool endsLine = piece.ends_with('\n');
        if (endsLine) piece.remove_suffix(1);
        literals.append("        \"").append(piece).append(endsLine ? "\\n\",\n" : "\",\n");
    }
    return literals;
}

template <BuiltInFeature F>
std::string headerText(const ImageCascade<F>& model, std::string_view function) {
    const char* feature = std::same_as<F, HaarFeature> ? "Haar" : std::same_as<F, LbpFeature> ? "Lbp" : "Hog";
    const std::string type = concat("haarvest::ImageCascade<haarvest::", feature, "Feature>");
    std::ostringstream out;
    out << "// A cascade, embedded by haarvest.\n"
        << "// clang-format off\n"
        << "#pragma once\n\n"
        << "#include <haarvest/haarvest.hpp>\n"
        << "#include <sstream>\n\n"
        << "inline " << type << ' ' << function << "() {\n"
        << "    static constexpr const char* pieces[] = {\n"
        << stringLiterals(detail::modelText(model, CascadeFormat::haarvest)) << "    };\n"
        << "    std::stringstream text;\n"
        << "    for (const char* piece : pieces) text << piece;\n"
        << "    return haarvest::load<" << type << ">(text);\n"
        << "}\n";
    return std::move(out).str();
}

}  // namespace detail

HAARVEST_DECL void saveCascadeHeader(const std::filesystem::path& path, const AnyCascade& model,
                                     std::string_view function) {
    haarvest::detail::require(detail::isIdentifier(function), "the function's name, ",
                              detail::quotedWord(function), ", is not a C++ identifier");
    haarvest::detail::require(!detail::isReserved(function), "the function's name, ",
                              detail::quotedWord(function), ", is reserved in C++; choose another");
    const auto text = [&](const auto& typed) { return detail::headerText(typed, function); };
    detail::writeFileAtomically(path, std::visit(text, model));
}

}  // namespace haarvest::io
