#pragma once

// A model and its search, as constants. They are written by `EmbeddedModel`, and only `plan.frame` and
// `plan.labels` are meant to be read by a program.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/detection/look/look_rules.hpp>
#include <haarvest/detection/scan/layer.hpp>
#include <haarvest/detection/scan/stage_margin.hpp>
#include <span>

namespace haarvest::embedded {

/// Is raised whenever the tables' meaning changes. A written header checks it.
inline constexpr int tableFormat = 1;

namespace detail {

namespace shared = haarvest::detail;

template <class T>
using List = std::span<const T>;

struct Plan {
    Size frame;
    List<const char*> labels;
    Size window;
    Rect objectBox;
    List<shared::Layer> layers;
    std::size_t maxWindows;  ///< that are accepted in one frame
    double minScore;

    /// The pixels that the windows of a layer cover.
    [[nodiscard]] constexpr Rect regionOf(const shared::Layer& layer) const {
        return {layer.corners.x, layer.corners.y, layer.corners.width - 1 + window.width,
                layer.corners.height - 1 + window.height};
    }

    [[nodiscard]] constexpr Size largestRegion() const {
        Size most = window;
        for (const shared::Layer& layer : layers)
            most = {(std::max)(most.width, regionOf(layer).width),
                    (std::max)(most.height, regionOf(layer).height)};
        return most;
    }
};

/// The numbers of other stages, or -1: no parent, acceptance and rejection.
struct Links {
    int parent;
    int onPass;
    int onFail;
};

/// Follows the links while `passes` judges stages. Returns the one that accepts the window, or -1.
template <class Stage, class Passes>
HAARVEST_INLINE int walk(List<Stage> stages, Passes passes) {
    for (int index = 0; index >= 0;) {
        const Stage& stage = stages.data()[index];
        const bool passed = passes(stage, index);
        if (passed && stage.links.onPass < 0) return index;
        index = passed ? stage.links.onPass : stage.links.onFail;
    }
    return -1;
}

struct SoftStage {
    shared::ForestView trees;
    Links links;
};

/// A tree's nodes follow each other, and so do its leaves, which are one more. Children are as in a `Node`.
struct Branches {
    std::int16_t left;
    std::int16_t right;
    std::int16_t nodes;  ///< of the whole tree
};

/// A rectangle in a `SumStream`: the offset of one corner, and those from there along its two sides.
struct Corners {
    std::int16_t first;
    std::int16_t across;
    std::int16_t down;
};

struct HaarNode {
    Branches branches;
    std::array<Corners, 3> rects;
    std::array<float, 3> weights;
    float threshold;
};

struct LbpNode {
    Branches branches;
    Corners cell;
    std::array<std::uint32_t, 8> subset;
};

/// Leaves are the whole numbers of a `StageJudge`. With what those lack, their sum has 45 bits.
template <class Node>
struct HardStage {
    static constexpr int restsPerUnit = 1 << 16;

    List<Node> nodes;
    List<std::int32_t> leaves;
    List<std::int16_t> rests;
    std::int64_t mark;  ///< the least sum that passes, in rests
    shared::StageMargin margin;
    Links links;
    int depth;
    bool makesSeeds;  ///< whether the neighbours of a window that passes are searched too
};

template <class Node>
struct CascadeTables {
    Plan plan;
    List<HardStage<Node>> stages;
    int planes;     ///< of sums: upright ones, those of squares, and tilted ones
    float maxGain;  ///< from which a Haar window is too flat
    bool refines;   ///< around seeds, in layers whose step is 2
    int minNeighbors;
    bool needsSupport;  ///< as it has no threshold
    double usualSide;
};

}  // namespace detail

struct ChannelTables {
    detail::Plan plan;
    detail::List<detail::SoftStage> stages;
    detail::List<std::int32_t> marks;  ///< the least sum that passes, for each layer and in it each stage
    detail::shared::LookRules<detail::shared::ForestView, detail::List> look;
    std::size_t maxBoxes;  ///< that get a second look
    Size minSize;
    Size maxSize;
};

using HaarTables = detail::CascadeTables<detail::HaarNode>;
using LbpTables = detail::CascadeTables<detail::LbpNode>;

}  // namespace haarvest::embedded
