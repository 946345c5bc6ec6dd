#pragma once

// What the stage directories of opencv_traincascade and opencv_haartraining have in common.

#include <filesystem>
#include <haarvest/io/any_cascade.hpp>
#include <haarvest/io/boost_record.hpp>
#include <haarvest/io/detail/files.hpp>
#include <haarvest/io/models/model_checks.hpp>
#include <haarvest/io/models/storage_xml.hpp>
#include <haarvest/io/models/xml_parts.hpp>
#include <optional>
#include <string>
#include <system_error>
#include <variant>

namespace haarvest::io::detail {

struct StageDirectory {
    AnyCascade model;
    /// Stands for the data and settings of the training. Empty if OpenCV's program wrote the directory.
    std::string fingerprint{};
    BoostRecord boosting{};  ///< traincascade only
    int lineWeight = 3;      ///< traincascade only; see `LoadOptions`
    /// The first stage file after a gap in the numbers. Neither it nor a later one is in `model`.
    fs::path strayStage{};
};

inline int stageCount(const AnyCascade& any) {
    return std::visit([](const auto& model) { return model.cascade.size(); }, any);
}

/// Gives the path of a stage's file in a directory.
using StageFile = fs::path (*)(const fs::path& folder, int stage);

inline bool isPresent(const fs::path& path) {
    std::error_code unknown;
    return fs::exists(path, unknown);
}

/// The first stage file from number `stage` on; empty if there is none. A gap that training can leave is as
/// long as one level of a tree.
inline fs::path firstStageFrom(const fs::path& folder, StageFile fileOf, int stage) {
    constexpr int longestGap = 256;
    for (int later = stage; later <= stage + longestGap; ++later) {
        if (isPresent(fileOf(folder, later))) return fileOf(folder, later);
    }
    return {};
}

inline void writeOurRecord(pugi::xml_node content, const StageDirectory& directory) {
    const pugi::xml_node ours =
        std::visit([&](const auto& model) { return detail::writeExtras(content, model); }, directory.model);
    // Without the quotes, OpenCV takes a word that begins with a digit for a malformed number.
    put(ours, "fingerprint", '"' + directory.fingerprint + '"');
    put(ours, "lineWeight", directory.lineWeight);
}

inline void readOurRecord(const Element& content, StageDirectory& directory) {
    const std::optional<Element> ours = ourElement(content);
    if (!ours) return;
    std::visit([&](auto& model) { detail::readExtras(content, model); }, directory.model);
    directory.fingerprint = trimmed((*ours)["fingerprint"].word(), "\"");
    directory.lineWeight = (*ours)["lineWeight"].integer();
}

}  // namespace haarvest::io::detail
