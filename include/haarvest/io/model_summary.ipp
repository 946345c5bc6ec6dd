#pragma once

#include <cstddef>
#include <filesystem>
#include <haarvest/io/model_summary.hpp>
#include <haarvest/io/models/model_paths.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <variant>

namespace haarvest::io {
namespace detail {

template <class F>
void countTrees(const std::vector<Tree<F>>& trees, ModelCounts& counts) {
    counts.trees += trees.size();
    for (const Tree<F>& tree : trees) counts.nodes += tree.nodes.size();
}

template <class F>
ModelSummary summaryOf(std::string kind, std::string format, const ImageCascade<F>& model) {
    ModelCounts counts{.stages = model.cascade.size(),
                       .branches = static_cast<int>(model.cascade.leaves().size())};
    for (const Stage<F>& stage : model.cascade.stages()) detail::countTrees(stage.trees, counts);
    ModelSummary summary{std::move(kind), std::move(format), std::string(F::featureName), model.window,
                         counts};
    if (!model.label.empty()) summary.classes = {model.label};
    summary.minScore = model.minScore;
    return summary;
}

inline ModelSummary summaryOf(const std::string& kind, const std::string& format, const AnyCascade& any) {
    return std::visit([&](const auto& model) { return detail::summaryOf(kind, format, model); }, any);
}

inline ModelSummary summaryOf(const ChannelModel& model) {
    ModelSummary summary = detail::summaryOf("channel-model", "haarvest", model.proposals);
    for (const ChannelTrees& trees : model.look.edges) detail::countTrees(trees, *summary.counts);
    detail::countTrees(model.look.object, *summary.counts);
    for (const ObjectClass& kind : model.classes) {
        detail::countTrees(kind.trees, *summary.counts);
        summary.classes.push_back(kind.name);
    }
    summary.minScore = model.minScore;
    summary.sizes = {model.leastSize, model.mostSize};
    return summary;
}

/// Whether a file that begins so is meant as a model, even in a form that we refuse.
inline bool looksLikeModel(const fs::path& path, std::string start) {
    if (start.starts_with(gzipSignature)) {
        if (textOf(path).ends_with("ml.gz")) return true;
        start = detail::gunzip(start, 1U << 18U).bytes;
    }
    // Enough to find ASCII words in UTF-16 too.
    std::erase(start, '\0');
    const auto has = [&](std::string_view word) { return start.find(word) != std::string::npos; };
    return has("<opencv_storage") || has("%YAML:") || has("\"stageType\"") ||
           start.find(haarvest::detail::modelSignature) <= 3;
}

inline std::optional<ModelSummary> summaryAt(const std::filesystem::path& path, const LoadOptions& options) {
    std::error_code unknown;
    if (std::filesystem::is_directory(path, unknown)) {
        const bool isTraincascade = isTraincascadeDirectory(path);
        if (!isTraincascade && !isHaartrainingDirectory(path)) return std::nullopt;
        return summaryOf(isTraincascade ? "traincascade-directory" : "haartraining-directory", "",
                         readStageDirectory(path, options).model);
    }
    constexpr std::size_t longestPreamble = 1U << 18U;
    if (!looksLikeModel(path, readStart(path, longestPreamble))) return std::nullopt;
    ModelText source(path);
    if (haarvest::detail::isModelStream(source.text())) {
        const haarvest::detail::ModelHeader header = readStreamHeader(source);
        if (header.model == ChannelModel::modelName)
            return summaryOf(detail::readWithinBudget<ChannelModel>(source));
        if (!isBuiltIn(header)) return ModelSummary{"model", "haarvest", header.feature};
    }
    const auto [model, format] = readModel(std::move(source), options);
    return summaryOf("cascade",
                     format == CascadeFormat::openCv      ? "opencv"
                     : format == CascadeFormat::openCvOld ? "opencv-old"
                                                          : "haarvest",
                     model);
}

}  // namespace detail

HAARVEST_DECL std::optional<ModelSummary> describeModel(const std::filesystem::path& path,
                                                        const LoadOptions& options) {
    return detail::summaryAt(path, options);
}

}  // namespace haarvest::io
