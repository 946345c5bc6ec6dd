#pragma once

// Reads the model in a file or a stage directory, and writes a model file.

#include <filesystem>
#include <haarvest/io/any_cascade.hpp>
#include <haarvest/io/checkpoints/haartraining_directory.hpp>
#include <haarvest/io/checkpoints/traincascade_directory.hpp>
#include <haarvest/io/detail/files.hpp>
#include <haarvest/io/models/model_bytes.hpp>
#include <haarvest/io/models/model_writing.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <variant>

namespace haarvest::io::detail {

inline bool isTraincascadeDirectory(const fs::path& folder) {
    return isPresent(traincascadeParamsFile(folder)) || isPresent(traincascadeStageFile(folder, 0));
}

inline bool isHaartrainingDirectory(const fs::path& folder) {
    return isPresent(haartrainingStageFile(folder, 0)) || isPresent(haartrainingRecordFile(folder));
}

/// A directory of either trainer. It may have no stages yet, and no window.
inline StageDirectory readStages(const fs::path& folder, const LoadOptions& options) {
    if (!isTraincascadeDirectory(folder) && !isHaartrainingDirectory(folder)) {
        fail(textOf(folder), ": is a folder without params.xml or 0/AdaBoostCARTHaarClassifier.txt; ",
             "give a model file or a trainer's stage directory");
    }
    return isTraincascadeDirectory(folder) ? readTraincascadeDirectory(folder, options)
                                           : readHaartrainingDirectory(folder);
}

/// Likewise, for describing it: a gap in the stages is only noted.
inline StageDirectory readStageDirectory(const fs::path& folder, const LoadOptions& options) {
    StageDirectory directory = readStages(folder, options);
    if (!directory.strayStage.empty() && options.note) {
        options.note(
            concat(textOf(directory.strayStage), ": is passed over, because an earlier stage is missing"));
    }
    return directory;
}

inline ModelText textOfBytes(std::string_view bytes) {
    const std::string name = "the model";
    if (bytes.size() > maxModelBytes)
        fail(name, ": is larger than the limit of ", maxModelBytes >> 20U, " MiB");
    refuseLfsPointer(name, bytes);
    return {name, std::string(bytes)};
}

inline bool namesXml(const fs::path& path) {
    return path.extension() == ".xml" || path.extension() == ".XML";
}

inline void writeModelFile(const fs::path& path, const std::string& text) {
    haarvest::detail::require(text.size() <= maxModelBytes,
                              "the model cannot be saved: its file would pass the limit of ",
                              maxModelBytes >> 20U, " MiB");
    writeFileAtomically(path, text);
}

inline AnyCascade loadText(ModelText source, const LoadOptions& options) {
    const std::string name = source.name();
    AnyCascade any = readModel(std::move(source), options).model;
    std::visit([&](auto& model) { detail::settleWindow(name, model, options.window); }, any);
    return any;
}

inline AnyCascade loadDirectory(const fs::path& folder, const LoadOptions& options) {
    haarvest::detail::require(options.lineWeight == 0 || options.lineWeight == 2 || options.lineWeight == 3,
                              "the line weight must be 2, 3 or 0 (unknown), not ", options.lineWeight);
    StageDirectory directory = readStages(folder, options);
    if (!directory.strayStage.empty()) {
        fail(textOf(directory.strayStage),
             ": follows a stage that is missing; restore that one, or remove the later ones to load the "
             "first ",
             stageCount(directory.model));
    }
    AnyCascade& any = directory.model;
    const auto finish = [&, name = textOf(folder)](auto& model) {
        if (model.cascade.empty()) fail(name, ": holds no finished first stage");
        detail::settleWindow(name, model, options.window);
        refuseIf(name, haarvest::detail::faultOf(model));
    };
    std::visit(finish, any);
    return std::move(any);
}

}  // namespace haarvest::io::detail
