#pragma once

// Chooses the format of a model file, and gives its text.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <haarvest/io/any_cascade.hpp>
#include <haarvest/io/models/model_checks.hpp>
#include <haarvest/io/models/new_xml.hpp>
#include <haarvest/io/models/old_xml.hpp>
#include <haarvest/model/archive.hpp>
#include <limits>
#include <sstream>
#include <stdexcept>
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
    if (!BuiltInFeature<F>) return "OpenCV's formats hold no custom features";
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
    const std::string refusal = "the model cannot be saved";
    ModelBudget<std::invalid_argument>(refusal).add(model.cascade);
    std::string fault = haarvest::detail::faultOf(model);
    if (fault.empty()) fault = detail::faultOfWeights(model.cascade);
    if (fault.empty()) fault = detail::obstacleTo(format, model);
    haarvest::detail::require(fault.empty(), refusal, ": ", fault);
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

}  // namespace haarvest::io::detail
