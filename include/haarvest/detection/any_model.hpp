#pragma once

#include <haarvest/detection/channel_model.hpp>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/features/haar.hpp>
#include <haarvest/features/hog.hpp>
#include <haarvest/features/lbp.hpp>
#include <string>
#include <variant>
#include <vector>

namespace haarvest {

/// A model of any built-in kind. A `Detector` can be made from it directly.
using AnyModel =
    std::variant<ImageCascade<HaarFeature>, ImageCascade<LbpFeature>, ImageCascade<HogFeature>, ChannelModel>;

/// The cascade that scans the picture.
template <ImageFeature F>
[[nodiscard]] const ImageCascade<F>& cascadeOf(const ImageCascade<F>& model) {
    return model;  // NOLINT(bugprone-return-const-ref-from-parameter): it stands in for its argument
}

[[nodiscard]] inline const ImageCascade<ChannelFeature>& cascadeOf(const ChannelModel& model) {
    return model.proposals;
}

/// The names of a model's classes, as `Detector::labels` gives them.
[[nodiscard]] inline std::vector<std::string> labelsOf(const AnyModel& model) {
    const auto* channels = std::get_if<ChannelModel>(&model);
    if (channels == nullptr)
        return {std::visit([](const auto& typed) { return haarvest::cascadeOf(typed).label; }, model)};
    std::vector<std::string> names;
    names.reserve(channels->classes.size());
    for (const ObjectClass& kind : channels->classes) names.push_back(kind.name);
    return names;
}

}  // namespace haarvest
