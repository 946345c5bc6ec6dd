#pragma once

#include <filesystem>
#include <haarvest/core/detail/compiled.hpp>
#include <haarvest/core/detail/function_ref.hpp>
#include <haarvest/io/any_cascade.hpp>
#include <haarvest/io/models/model_checks.hpp>
#include <haarvest/model/archive.hpp>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace haarvest::io {
namespace detail {

/// Gives `read` the tokens of a file in our own format.
HAARVEST_DECL void readModelTokens(const fs::path& path,
                                   haarvest::detail::FunctionRef<void(haarvest::detail::TokenReader)> read);

/// With `mayWrap`, the text is put inside an XML element if the name ends in .xml.
HAARVEST_DECL void saveModelText(const fs::path& path, std::string text, bool mayWrap);

}  // namespace detail

/// Loads a model file in any `CascadeFormat`, whatever its name, or the stage directory of
/// opencv_traincascade or opencv_haartraining. Throws `Error`, with the file and the cause, for anything that
/// is damaged or could not be run safely.
[[nodiscard]] HAARVEST_DECL AnyCascade loadCascade(const std::filesystem::path& path,
                                                   const LoadOptions& options = {});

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
        ImageCascade<F> model;
        detail::readModelTokens(path, [&](haarvest::detail::TokenReader tokens) {
            model = haarvest::detail::loadFrom<ImageCascade<F>>(std::move(tokens));
        });
        detail::settleWindow(detail::textOf(path), model, options.window);
        return model;
    }
}

/// `loadCascade` on the bytes of a model file.
[[nodiscard]] HAARVEST_DECL AnyCascade parseCascade(std::string_view bytes, const LoadOptions& options = {});

/// Saves atomically, and returns the format. Unless `format` is given, that is OpenCV's new one if it can
/// hold the model faithfully, and otherwise ours, inside an XML element if the name ends in .xml. Loading
/// then gives the same model, bit for bit. Throws `std::invalid_argument` if the model is unsound or `format`
/// cannot hold it, and `Error` if writing fails.
HAARVEST_DECL CascadeFormat saveCascade(const std::filesystem::path& path, const AnyCascade& model,
                                        std::optional<CascadeFormat> format = {});

/// The same for a model on any one feature, which may be a custom one.
template <SerializableFeature F>
CascadeFormat saveCascade(const std::filesystem::path& path, const ImageCascade<F>& model,
                          std::optional<CascadeFormat> format = {}) {
    if constexpr (detail::BuiltInFeature<F>) {
        return io::saveCascade(path, AnyCascade(model), format);
    } else {
        const bool isOurs = format.value_or(CascadeFormat::haarvest) == CascadeFormat::haarvest;
        detail::requireSavable(model, isOurs ? "" : detail::customObstacle);
        std::ostringstream text;
        haarvest::save(text, model);
        detail::saveModelText(path, std::move(text).str(), !format);
        return CascadeFormat::haarvest;
    }
}

/// Why `format` cannot hold `model`, or an empty string.
[[nodiscard]] HAARVEST_DECL std::string formatObstacle(CascadeFormat format, const AnyCascade& model);

}  // namespace haarvest::io

#ifndef HAARVEST_COMPILED
#include <haarvest/io/cascade_file.ipp>
#endif
