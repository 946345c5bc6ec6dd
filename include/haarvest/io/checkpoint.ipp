#pragma once

#include <haarvest/io/checkpoint.hpp>
#include <haarvest/io/detail/files.hpp>
#include <haarvest/io/model_file.hpp>
#include <haarvest/io/models/model_paths.hpp>
#include <haarvest/training/recipe.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace haarvest::io {
namespace detail {

inline constexpr std::string_view checkpointMark = "<!-- haarvest checkpoint 1 ";

inline std::string recipeMark() {
    return concat("<!-- haarvest recipe ", Recipe::version, " -->\n");
}

}  // namespace detail

HAARVEST_DECL void saveCheckpoint(const std::filesystem::path& path, const AnyModel& model,
                                  std::string_view fingerprint) {
    const std::string text = std::visit([](const auto& typed) { return detail::modelText(typed); }, model);
    detail::writeFileAtomically(
        path, detail::concat(text, detail::checkpointMark, fingerprint, " -->\n", detail::recipeMark()));
}

HAARVEST_DECL std::optional<AnyModel> loadCheckpoint(const std::filesystem::path& path,
                                                     std::string_view fingerprint) {
    if (!detail::isPresent(path)) return std::nullopt;
    const std::string text = detail::readFile(path, detail::maxModelBytes);
    if (text.find(detail::checkpointMark) != std::string::npos &&
        text.find(detail::recipeMark()) == std::string::npos) {
        detail::fail(detail::textOf(path),
                     ": was trained by the recipe of another release, which this one cannot continue. It is ",
                     "still a usable model: rename it to keep it, or delete it, and train anew");
    }
    if (text.find(detail::concat(detail::checkpointMark, fingerprint)) == std::string::npos) {
        detail::fail(detail::textOf(path),
                     ": is not a checkpoint of this training, as its data or settings differ; ",
                     "delete it to start anew, or choose another --out");
    }
    return io::loadModel(path);
}

}  // namespace haarvest::io
