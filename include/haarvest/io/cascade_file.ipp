#pragma once

#include <haarvest/io/cascade_file.hpp>
#include <haarvest/io/models/model_paths.hpp>
#include <string>
#include <system_error>
#include <utility>
#include <variant>

namespace haarvest::io {

HAARVEST_DECL void detail::readModelTokens(
    const fs::path& path, haarvest::detail::FunctionRef<void(haarvest::detail::TokenReader)> read) {
    detail::readTokens(ModelText(path), read);
}

HAARVEST_DECL void detail::saveModelText(const fs::path& path, std::string text, bool mayWrap) {
    if (mayWrap && detail::namesXml(path))
        text = detail::concat(haarvest::detail::xmlOpening, text, haarvest::detail::xmlClosing);
    detail::writeModelFile(path, text);
}

HAARVEST_DECL AnyCascade loadCascade(const std::filesystem::path& path, const LoadOptions& options) {
    std::error_code unknown;
    if (std::filesystem::is_directory(path, unknown)) return detail::loadDirectory(path, options);
    return detail::loadText(detail::ModelText(path), options);
}

HAARVEST_DECL AnyCascade parseCascade(std::string_view bytes, const LoadOptions& options) {
    return detail::loadText(detail::textOfBytes(bytes), options);
}

HAARVEST_DECL CascadeFormat saveCascade(const std::filesystem::path& path, const AnyCascade& model,
                                        std::optional<CascadeFormat> format) {
    const auto save = [&](const auto& typed) {
        const CascadeFormat chosen = format ? *format : detail::bestFormatFor(typed);
        detail::saveModelText(path, detail::modelText(typed, chosen),
                              !format && chosen == CascadeFormat::haarvest);
        return chosen;
    };
    return std::visit(save, model);
}

HAARVEST_DECL std::string formatObstacle(CascadeFormat format, const AnyCascade& model) {
    return std::visit([&](const auto& typed) { return detail::obstacleTo(format, typed); }, model);
}

}  // namespace haarvest::io
