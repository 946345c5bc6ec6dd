#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <filesystem>
#include <haarvest/io/any_cascade.hpp>
#include <haarvest/io/cascade_header.hpp>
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

inline bool isIdentifier(std::string_view name) {
    constexpr std::string_view letters = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return !name.empty() && name.find_first_not_of(letters) == name.npos && name.front() > '9';
}

/// The keywords of C++, the names that it keeps for itself, and those that the header needs.
inline bool isReserved(std::string_view name) {
    constexpr std::string_view taken =
        " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
        "char32_t"
        " class compl concept const consteval constexpr constinit const_cast continue co_await co_return"
        " co_yield decltype default delete do double dynamic_cast else enum explicit export extern false "
        "float"
        " for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or"
        " or_eq private protected public register reinterpret_cast requires return short signed sizeof static"
        " static_assert static_cast struct switch template this thread_local throw true try typedef typeid"
        " typename union unsigned using virtual void volatile wchar_t while xor xor_eq"
        " main std haarvest assert errno NULL EOF stdin stdout stderr size_t ";
    return name.starts_with('_') || name.find("__") != name.npos ||
           taken.find(concat(' ', name, ' ')) != taken.npos;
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
