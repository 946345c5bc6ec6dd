#pragma once

// A checkpoint is a model in OpenCV's XML, followed by a comment that names its training.

#include <haarvest/io/cascade_file.hpp>
#include <haarvest/io/detail/files.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace haarvest::io::detail {

inline constexpr std::string_view checkpointMark = "<!-- haarvest checkpoint 1 ";

inline void saveCheckpoint(const fs::path& path, const AnyCascade& model, std::string_view fingerprint) {
    const std::string text =
        std::visit([](const auto& typed) { return detail::modelText(typed, CascadeFormat::openCv); }, model);
    writeFileAtomically(path, concat(text, checkpointMark, fingerprint, " -->\n"));
}

/// Nothing if there is no such file. Throws if it belongs to another training.
inline std::optional<AnyCascade> loadCheckpoint(const fs::path& path, std::string_view fingerprint) {
    if (!isPresent(path)) return std::nullopt;
    if (readFile(path, maxModelBytes).find(concat(checkpointMark, fingerprint)) == std::string::npos) {
        fail(textOf(path), ": is not a checkpoint of this training, as its data or settings differ; ",
             "delete it to start anew, or choose another --out");
    }
    return io::loadCascade(path);
}

}  // namespace haarvest::io::detail
