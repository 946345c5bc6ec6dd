#pragma once

// Tells a model file's format by its content, and reads it.

#include <haarvest/detection/channel_model.hpp>
#include <haarvest/io/any_cascade.hpp>
#include <haarvest/io/models/alt_tree.hpp>
#include <haarvest/io/models/model_checks.hpp>
#include <haarvest/io/models/model_text.hpp>
#include <haarvest/io/models/new_xml.hpp>
#include <haarvest/io/models/old_xml.hpp>
#include <haarvest/model/archive.hpp>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace haarvest::io::detail {

struct FormattedModel {
    AnyCascade model;
    CascadeFormat format;
};

/// Calls `read` on a stream of the text, and puts the file's name before any error.
template <class Read>
auto readStream(const ModelText& source, Read read) {
    std::istringstream in(source.text());
    try {
        return read(in);
    } catch (const Error& error) {
        fail(source.name(), ": ", error.what());
    }
}

inline haarvest::detail::ModelHeader readStreamHeader(const ModelText& source) {
    return detail::readStream(source,
                              [](std::istream& in) { return haarvest::detail::TokenReader(in).header(); });
}

/// Calls `read` on the text's tokens, which throw as soon as the model passes a limit.
template <class Read>
auto readTokens(const ModelText& source, Read read) {
    ModelBudget budget;
    const auto count = [&](haarvest::detail::ModelList list, std::size_t length) {
        list == haarvest::detail::ModelList::trees ? budget.addStage() : budget.addTree(length);
    };
    return detail::readStream(
        source, [&](std::istream& in) { return read(haarvest::detail::TokenReader(in, count)); });
}

template <class Model>
Model readWithinBudget(const ModelText& source) {
    return detail::readTokens(source, haarvest::detail::loadFrom<Model>);
}

template <class F>
ImageCascade<F> readOwnFormat(const ModelText& source) {
    auto model = detail::readWithinBudget<ImageCascade<F>>(source);
    refuseIf(source.name(), detail::faultOfWeights(model.cascade));
    return model;
}

inline bool isBuiltIn(const haarvest::detail::ModelHeader& header) {
    return header.model == ImageCascade<HaarFeature>::modelName &&
           (header.feature == HaarFeature::featureName || header.feature == LbpFeature::featureName ||
            header.feature == HogFeature::featureName);
}

inline AnyCascade readAnyOwnFormat(const ModelText& source) {
    const haarvest::detail::ModelHeader header = readStreamHeader(source);
    if (header.model == ChannelModel::modelName)
        fail(source.name(),
             ": is a channel model, where a cascade is needed; in C++, load it with io::loadModel");
    if (!isBuiltIn(header)) {
        fail(source.name(),
             ": is a model on custom features, which only a program that has their type can load");
    }
    if (header.feature == HaarFeature::featureName) return detail::readOwnFormat<HaarFeature>(source);
    if (header.feature == LbpFeature::featureName) return detail::readOwnFormat<LbpFeature>(source);
    return detail::readOwnFormat<HogFeature>(source);
}

inline FormattedModel readModel(ModelText source, const LoadOptions& options) {
    const std::string name = source.name();
    if (haarvest::detail::isModelStream(source.text()))
        return {readAnyOwnFormat(source), CascadeFormat::haarvest};
    const StorageReader file(std::move(source));
    const Element content = file.content();
    if (content.find("size") && content.find("stages"))
        return {readOldXml(name, content), CascadeFormat::openCvOld};
    if (!content.find("stages") && (content.name() == "params" || content.find("weakClassifiers"))) {
        fail(name, ": is only a part of an opencv_traincascade directory; give the directory instead");
    }
    if (!content.find("stages") && !content.find("stageType")) {
        fail(name, ": is not a cascade: it holds ", quotedWord(content.name()), ", which has no stages");
    }
    AnyCascade model = readNewXml(name, content);
    auto* haar = std::get_if<ImageCascade<HaarFeature>>(&model);
    if (haar != nullptr && options.restoreAltTree && !ourElement(content)) restoreAltTree(*haar);
    return {std::move(model), CascadeFormat::openCv};
}

}  // namespace haarvest::io::detail
