#pragma once

// A checkpoint is a model file, followed by comments that name its training and its recipe.

#include <haarvest/io/detail/files.hpp>
#include <haarvest/io/model_file.hpp>
#include <haarvest/training/recipe.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace haarvest::io::detail {

inline constexpr std::string_view checkpointMark = "<!-- haarvest checkpoint 1 ";

inline std::string recipeMark() {
    return concat("<!-- haarvest recipe ", Recipe::version, " -->\n");
}

inline void saveCheckpoint(const fs::path& path, const AnyModel& model, std::string_view fingerprint) {
    const std::string text = std::visit([](const auto& typed) { return detail::modelText(typed); }, model);
    writeFileAtomically(path, concat(text, checkpointMark, fingerprint, " -->\n", recipeMark()));
}

/// Nothing if there is no such file. Throws if it belongs to another training or recipe.
inline std::optional<AnyModel> loadCheckpoint(const fs::path& path, std::string_view fingerprint) {
    if (!isPresent(path)) return std::nullopt;
    const std::string text = readFile(path, maxModelBytes);
    if (text.find(checkpointMark) != std::string::npos && text.find(recipeMark()) == std::string::npos) {
        fail(textOf(path),
             ": was trained by the recipe of another release, which this one cannot continue. It is ",
             "still a usable model: rename it to keep it, or delete it, and train anew");
    }
    if (text.find(concat(checkpointMark, fingerprint)) == std::string::npos) {
        fail(textOf(path), ": is not a checkpoint of this training, as its data or settings differ; ",
             "delete it to start anew, or choose another --out");
    }
    return io::loadModel(path);
}

}  // namespace haarvest::io::detail
