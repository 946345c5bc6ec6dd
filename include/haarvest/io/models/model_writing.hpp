#pragma once

// Chooses the format of a model file, and gives its text.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <haarvest/detection/channel_model.hpp>
#include <haarvest/io/any_cascade.hpp>
#include <haarvest/io/models/model_checks.hpp>
#include <haarvest/io/models/new_xml.hpp>
#include <haarvest/io/models/old_xml.hpp>
#include <haarvest/model/archive.hpp>
#include <limits>
#include <sstream>
#include <string>
#include <utility>

namespace haarvest::io::detail {

/// Why `format` cannot hold `model`, or an empty string.
template <class F>
std::string obstacleTo(CascadeFormat format, const ImageCascade<F>& model) {
    if (format == CascadeFormat::haarvest) return {};
    const Cascade<F>& cascade = model.cascade;
    const auto fitsFloat = [](double value) {
        return std::abs(value) <= (std::numeric_limits<float>::max)();
    };
    const auto hasFloatRange = [&](const Tree<F>& tree) {
        return std::ranges::all_of(tree.leaves, fitsFloat) &&
               std::ranges::all_of(tree.nodes, fitsFloat, &Node<F>::threshold);
    };
    if (!BuiltInFeature<F>) return std::string(customObstacle);
    if (cascade.empty() || std::ranges::any_of(cascade.stages(), std::ranges::empty, &Stage<F>::trees) ||
        !detail::allTrees(cascade, [](const Tree<F>& tree) { return !tree.nodes.empty(); })) {
        return "OpenCV's formats hold no empty cascade, stage or tree";
    }
    if (!detail::allTrees(cascade, hasFloatRange))
        return "OpenCV's formats hold no number past single precision";
    if (format == CascadeFormat::openCvOld) {
        return std::same_as<F, HaarFeature> ? "" : "OpenCV's old format holds only Haar features";
    }
    if (!cascade.isChain()) return "OpenCV's new format holds no tree of stages";
    return detail::linksAreMisread(cascade) ? "OpenCV would misread stumps whose leaves are swapped" : "";
}

template <class F>
CascadeFormat bestFormatFor(const ImageCascade<F>& model) {
    return detail::obstacleTo(CascadeFormat::openCv, model).empty() ? CascadeFormat::openCv
                                                                    : CascadeFormat::haarvest;
}

template <class F>
std::string modelText(const ImageCascade<F>& model, CascadeFormat format) {
    detail::requireSavable(model, detail::obstacleTo(format, model));
    if constexpr (BuiltInFeature<F>) {
        if (format == CascadeFormat::openCv) return detail::newXmlText(model);
    }
    if constexpr (std::same_as<F, HaarFeature>) {
        if (format == CascadeFormat::openCvOld) return oldXmlText(model);
    }
    std::ostringstream out;
    haarvest::save(out, model);
    return std::move(out).str();
}

/// In the format that holds it best.
template <class F>
std::string modelText(const ImageCascade<F>& model) {
    return detail::modelText(model, detail::bestFormatFor(model));
}

inline std::string modelText(const ChannelModel& model) {
    std::ostringstream out;
    haarvest::save(out, model);
    return std::move(out).str();
}

}  // namespace haarvest::io::detail
