#pragma once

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

namespace haarvest::io {
namespace detail {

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

/// Gives `model` the window that the caller states, or checks that it has it.
template <class F>
void settleWindow(const std::string& name, ImageCascade<F>& model, Size stated) {
    if (model.window == Size{}) {
        if (stated == Size{}) {
            fail(name,
                 ": an opencv_haartraining directory does not record its window; give the -w and -h of ",
                 "its training as the window (--window WxH)");
        }
        model.window = stated;
    }
    if (stated != Size{} && stated != model.window) {
        fail(name, ": its window is ", model.window.width, "x", model.window.height, ", not the ",
             stated.width, "x", stated.height, " that was given");
    }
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

}  // namespace detail

/// Loads a model file in any `CascadeFormat`, whatever its name, or the stage directory of
/// opencv_traincascade or opencv_haartraining. Throws `Error`, with the file and the cause, for anything that
/// is damaged or could not be run safely.
[[nodiscard]] inline AnyCascade loadCascade(const std::filesystem::path& path,
                                            const LoadOptions& options = {}) {
    std::error_code unknown;
    if (std::filesystem::is_directory(path, unknown)) return detail::loadDirectory(path, options);
    return detail::loadText(detail::ModelText(path), options);
}

/// The same for a model that must be on the feature `F`, which may be a custom one.
template <ImageFeature F>
    requires SerializableFeature<F>
[[nodiscard]] ImageCascade<F> loadCascade(const std::filesystem::path& path,
                                          const LoadOptions& options = {}) {
    if constexpr (detail::BuiltInFeature<F>) {
        AnyCascade any = io::loadCascade(path, options);
        if (auto* model = std::get_if<ImageCascade<F>>(&any)) return std::move(*model);
        detail::fail(detail::textOf(path), ": has ", detail::featureTypeOf(any), " features, not ",
                     detail::featureTypeName<F>);
    } else {
        ImageCascade<F> model = detail::readOwnFormat<F>(detail::ModelText(path));
        detail::settleWindow(detail::textOf(path), model, options.window);
        return model;
    }
}

/// `loadCascade` on the bytes of a model file.
[[nodiscard]] inline AnyCascade parseCascade(std::string_view bytes, const LoadOptions& options = {}) {
    return detail::loadText(detail::textOfBytes(bytes), options);
}

/// Saves atomically, and returns the format. Unless `format` is given, that is OpenCV's new one if it can
/// hold the model faithfully, and otherwise ours, inside an XML element if the name ends in .xml. Loading
/// then gives the same model, bit for bit. Throws `std::invalid_argument` if the model is unsound or `format`
/// cannot hold it, and `Error` if writing fails.
template <SerializableFeature F>
CascadeFormat saveCascade(const std::filesystem::path& path, const ImageCascade<F>& model,
                          std::optional<CascadeFormat> format = {}) {
    const CascadeFormat chosen = format ? *format : detail::bestFormatFor(model);
    std::string text = detail::modelText(model, chosen);
    if (!format && chosen == CascadeFormat::haarvest && detail::namesXml(path))
        text = detail::concat(haarvest::detail::xmlOpening, text, haarvest::detail::xmlClosing);
    detail::writeModelFile(path, text);
    return chosen;
}

inline CascadeFormat saveCascade(const std::filesystem::path& path, const AnyCascade& model,
                                 std::optional<CascadeFormat> format = {}) {
    return std::visit([&](const auto& typed) { return io::saveCascade(path, typed, format); }, model);
}

}  // namespace haarvest::io
