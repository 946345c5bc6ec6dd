#pragma once

#include <filesystem>
#include <haarvest/detection/any_model.hpp>
#include <haarvest/io/cascade_file.hpp>
#include <haarvest/io/model_file.hpp>
#include <haarvest/io/models/model_paths.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <variant>

namespace haarvest::io {
namespace detail {

inline AnyModel toAnyModel(AnyCascade cascade) {
    return std::visit([](auto& typed) { return AnyModel(std::move(typed)); }, cascade);
}

inline bool holdsChannelModel(const ModelText& source) {
    return haarvest::detail::isModelStream(source.text()) &&
           readStreamHeader(source).model == ChannelModel::modelName;
}

inline AnyModel loadAnyText(ModelText source, const LoadOptions& options) {
    if (!holdsChannelModel(source)) return toAnyModel(loadText(std::move(source), options));
    ChannelModel model = detail::readWithinBudget<ChannelModel>(source);
    detail::settleWindow(source.name(), model.proposals, options.window);
    return model;
}

}  // namespace detail

HAARVEST_DECL AnyModel loadModel(const std::filesystem::path& path, const LoadOptions& options) {
    std::error_code unknown;
    if (std::filesystem::is_directory(path, unknown))
        return detail::toAnyModel(io::loadCascade(path, options));
    return detail::loadAnyText(detail::ModelText(path), options);
}

HAARVEST_DECL AnyModel parseModel(std::string_view bytes, const LoadOptions& options) {
    return detail::loadAnyText(detail::textOfBytes(bytes), options);
}

HAARVEST_DECL CascadeFormat saveModel(const std::filesystem::path& path, const AnyModel& model,
                                      std::optional<CascadeFormat> format) {
    const auto write = [&]<class Model>(const Model& typed) {
        if constexpr (std::same_as<Model, ChannelModel>) {
            haarvest::detail::require(format.value_or(CascadeFormat::haarvest) == CascadeFormat::haarvest &&
                                          !detail::namesXml(path),
                                      detail::textOf(path),
                                      ": OpenCV's XML cannot hold a channel model; end the name in "
                                      ".haarvest, or train a cascade for OpenCV");
            detail::writeModelFile(path, detail::modelText(typed));
            return CascadeFormat::haarvest;
        } else {
            return io::saveCascade(path, typed, format);
        }
    };
    return std::visit(write, model);
}

}  // namespace haarvest::io
