#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <haarvest/core/detail/float_bits.hpp>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/detection/look/forest.hpp>
#include <haarvest/detection/look/look_rules.hpp>
#include <haarvest/features/channels.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace haarvest {

/// Trees whose leaves are added up, in 4096ths. Each has at most 8 levels, and leaves between -7 and 7.
using ChannelTrees = std::vector<Tree<ChannelFeature>>;

/// What is asked of a window that was cut around a box.
struct SecondLook {
    Size window;
    Rect objectBox;  ///< where the box lies in the window
    /// How far the left, top, right and bottom edge must move, as shares of the box's width or height.
    std::array<ChannelTrees, 4> edges{};
    ChannelTrees object{};  ///< the log odds that the box fits an object

    template <class Archive>
    void serialize(Archive& archive) {
        archive(window, objectBox, edges, object);
    }

    friend bool operator==(const SecondLook&, const SecondLook&) = default;
};

struct ObjectClass {
    std::string name{};
    ChannelTrees trees{};  ///< the log odds that a box shows this class; none if it is the only one
    /// What is added to the log odds of a box of each of the model's sizes, from -7 to 7.
    std::vector<float> sizeOdds{};

    template <class Archive>
    void serialize(Archive& archive) {
        archive(name, sizeOdds, trees);
    }

    friend bool operator==(const ObjectClass&, const ObjectClass&) = default;
};

/// A detector of several classes on colour and gradient channels. A soft cascade proposes windows. A second
/// look at each fits its box, and another at that box scores it and names its class.
struct ChannelModel {
    using FeatureType = ChannelFeature;
    static constexpr std::string_view modelName = "channel-detector";
    static constexpr int sizesPerOctave = detail::sizesPerOctave;
    static constexpr std::size_t maxClasses = detail::maxClasses;

    ImageCascade<ChannelFeature> proposals{};
    SecondLook look{};
    std::vector<ObjectClass> classes{};
    /// The sizes that are searched by default, as roots of boxes' areas, with `sizesPerOctave` steps to a
    /// doubling.
    double leastSize = 0;
    double mostSize = 0;
    /// Turn a box's log odds into those of its score.
    double slope = 1;
    double offset = 0;
    double minScore = 0;  ///< detections that score less are left out by default

    template <class Archive>
    void serialize(Archive& archive);

    friend bool operator==(const ChannelModel&, const ChannelModel&) = default;
};

namespace detail {

[[nodiscard]] inline std::string faultOfLookTrees(const ChannelTrees& trees, Size window) {
    const auto isSmall = [](double leaf) {
        return detail::isWithin(leaf, -Forest::maxLeaf, Forest::maxLeaf);
    };
    for (const Tree<ChannelFeature>& tree : trees) {
        if (std::string fault = detail::faultOf(tree); !fault.empty()) return fault;
        if (Forest::depthOf(tree) > Forest::maxDepth || !std::ranges::all_of(tree.leaves, isSmall))
            return "a tree of the second look is too deep, or has too large a leaf";
        for (const Node<ChannelFeature>& node : tree.nodes) {
            if (!node.feature.fits(window))
                return detail::concat("a feature does not fit the ", window, " window of the second look");
        }
    }
    return {};
}

/// Why `model` cannot be run, or an empty string.
[[nodiscard]] inline std::string faultOf(const ChannelModel& model) {
    constexpr std::size_t maxTrees = 100'000;
    const SecondLook& look = model.look;
    if (std::string fault = detail::faultOf(model.proposals); !fault.empty()) return fault;
    if (!model.proposals.cascade.carriesScore || model.proposals.objectBox.empty())
        return "the proposals need a carried score and an object's box";
    if (!Forest::reaches(look.window) || look.objectBox.empty() ||
        haarvest::intersection(look.objectBox, {0, 0, look.window.width, look.window.height}) !=
            look.objectBox)
        return detail::concat("the second look's window, ", look.window,
                              ", is too large or does not hold the object's box");
    if (model.classes.empty() || model.classes.size() > ChannelModel::maxClasses)
        return detail::concat("it has ", model.classes.size(), " classes, but must have 1 to ",
                              ChannelModel::maxClasses);
    if (!detail::isWithin(model.leastSize, 2, 1e6) ||
        !detail::isWithin(model.mostSize, model.leastSize, 1e9) ||
        !detail::isWithin(model.slope, 1e-3, 1e3) || !detail::isWithin(model.offset, -1e3, 1e3) ||
        !detail::isWithin(model.minScore, 0, 1))
        return "its sizes, its slope, its offset or its least score are out of range";
    std::vector<const ChannelTrees*> forests = {&look.object};
    for (const ChannelTrees& edge : look.edges) forests.push_back(&edge);
    for (const ObjectClass& kind : model.classes) {
        if (kind.name.size() > maxLabelBytes)
            return detail::concat("a class's name is over ", maxLabelBytes, " bytes long");
        if (kind.sizeOdds.empty() || !std::ranges::all_of(kind.sizeOdds, [](float odds) {
                return detail::isWithin(odds, -Forest::maxLeaf, Forest::maxLeaf);
            }))
            return "a class's odds of sizes are missing or out of range";
        forests.push_back(&kind.trees);
    }
    std::size_t trees = 0;
    for (const ChannelTrees* forest : forests) {
        trees += forest->size();
        if (trees > maxTrees) return detail::concat("the second look has over ", maxTrees, " trees");
        if (std::string fault = detail::faultOfLookTrees(*forest, look.window); !fault.empty()) return fault;
    }
    return {};
}

}  // namespace detail

template <class Archive>
void ChannelModel::serialize(Archive& archive) {
    archive(leastSize, mostSize, slope, offset, minScore, proposals, look, classes);
    archive.refuseIf(detail::faultOf(*this));
}

}  // namespace haarvest
