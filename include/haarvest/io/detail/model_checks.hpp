#pragma once

// What every model in a file must satisfy, so that running it reads nothing outside its window and ends.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/io/any_cascade.hpp>
#include <haarvest/io/detail/model_text.hpp>
#include <limits>
#include <string>
#include <vector>

namespace haarvest::io::detail {

inline constexpr std::size_t maxModelBytes = std::size_t{256} << 20U;
inline constexpr int maxStages = 4096;
inline constexpr std::size_t maxNodesInTree = 65536;
inline constexpr std::size_t maxNodesInModel = std::size_t{1} << 20U;
inline constexpr int minWindowSide = 3;

/// Whether a grid of `cells` by `cells` rectangles, of which `first` is the top-left one, is in the window.
inline bool gridFits(Rect first, std::int64_t cells, Size window) {
    return first.x >= 0 && first.y >= 0 && first.width >= 0 && first.height >= 0 &&
           first.x + cells * first.width <= window.width && first.y + cells * first.height <= window.height;
}

inline bool fits(const HaarFeature& feature, Size window) {
    return std::ranges::all_of(feature.terms, [&](const HaarFeature::Term& term) {
        const Rect r = term.rect;
        const bool tiltedFits = r.x >= r.height && r.bottom() + r.width <= window.height;
        return gridFits(r, 0, window) && r.right() <= window.width && std::isfinite(term.weight) &&
               (feature.tilted ? tiltedFits : r.bottom() <= window.height);
    });
}

inline bool fits(const LbpFeature& feature, Size window) {
    return gridFits(feature.cell, 3, window);
}

inline bool fits(const HogFeature& feature, Size window) {
    return gridFits(feature.cell, 2, window) && feature.component >= 0 &&
           feature.component < HogFeature::components;
}

/// A custom feature answers for itself.
template <class F>
bool fits(const F& /*feature*/, Size /*window*/) {
    return true;
}

inline bool isInFloatRange(double value) {
    return std::abs(value) <= (std::numeric_limits<float>::max)();
}

// Each `faultOf` gives the first fault in words, or nothing.

inline std::string faultOf(Size window) {
    const auto isSide = [](int side) { return side >= minWindowSide && side <= maxWindowSide; };
    if (isSide(window.width) && isSide(window.height)) return {};
    return concat("the window is ", window.width, "x", window.height, ", but each side must be ",
                  minWindowSide, " to ", maxWindowSide);
}

template <class F>
std::string faultOf(const Tree<F>& tree, Size window) {
    if (tree.nodes.size() > maxNodesInTree)
        return concat("it passes the limit of ", maxNodesInTree, " nodes");
    const auto nodes = static_cast<int>(tree.nodes.size());
    if (tree.leaves.size() != tree.nodes.size() + 1) {
        return concat("it has ", tree.leaves.size(), " leaf values, but its nodes need ", nodes + 1);
    }
    if (!std::ranges::all_of(tree.leaves, isInFloatRange)) return "a leaf value is not finite";
    std::vector<bool> reached(2 * tree.nodes.size());
    int index = 0;
    for (const Node<F>& node : tree.nodes) {
        if (std::isnan(node.threshold)) return "a threshold is not a number";
        if (!detail::fits(node.feature, window)) {
            return concat("a feature does not fit the ", window.width, "x", window.height, " window");
        }
        for (const int child : {node.left, node.right}) {
            if (child < -nodes || child >= nodes || (child > 0 && child <= index)) {
                return concat("node ", index, " has the child ", child,
                              ", which is neither a later node nor a leaf");
            }
            const int slot = child + nodes;
            if (reached[static_cast<std::size_t>(slot)]) return concat("the child ", child, " is used twice");
            reached[static_cast<std::size_t>(slot)] = true;
        }
        ++index;
    }
    return {};
}

template <class F>
std::string faultOf(const ImageCascade<F>& model) {
    if (std::string fault = detail::faultOf(model.window); !fault.empty()) return fault;
    if (!gridFits(model.objectBox, 1, model.window)) return "the object box does not fit the window";
    if (!(model.minContrast >= 0 && model.minContrast <= 255)) return "the least contrast must be 0 to 255";
    if (model.cascade.size() > maxStages)
        return concat("the model passes the limit of ", maxStages, " stages");
    std::size_t nodes = 0;
    for (int index = 0; index < model.cascade.size(); ++index) {
        const Stage<F>& stage = model.cascade[index];
        if (!std::isfinite(stage.threshold)) return concat("stage ", index, ": its threshold is not finite");
        for (std::size_t tree = 0; tree < stage.trees.size(); ++tree) {
            const std::string fault = detail::faultOf(stage.trees[tree], model.window);
            if (!fault.empty()) return concat("stage ", index, ", tree ", tree, ": ", fault);
            nodes += stage.trees[tree].nodes.size();
        }
    }
    return nodes > maxNodesInModel ? concat("the model passes the limit of ", maxNodesInModel, " nodes") : "";
}

/// Throws unless the model that was read from `name` is sound.
template <class F>
void checkLoaded(const std::string& name, const ImageCascade<F>& model) {
    const std::string fault = detail::faultOf(model);
    if (!fault.empty()) fail(name, ": ", fault);
}

}  // namespace haarvest::io::detail
