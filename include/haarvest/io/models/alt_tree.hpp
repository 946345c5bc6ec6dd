#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <haarvest/io/any_cascade.hpp>
#include <utility>

namespace haarvest::io::detail {

/// haarcascade_frontalface_alt_tree.xml is a tree of stages, but OpenCV ships it in a format without links.
/// Recognises it by its shape and first threshold, and puts them back: a trunk of five stages, then two
/// branches whose stages alternate until the first one ends.
inline void restoreAltTree(ImageCascade<HaarFeature>& model) {
    static constexpr std::array<std::size_t, 47> treeCounts = {
        3,   9,   16,  29,  36,  7,   50,  25,  53,  44,  72,  54,  100, 71,  94,  82,
        112, 99,  139, 106, 157, 127, 178, 143, 193, 157, 210, 189, 248, 208, 240, 199,
        268, 238, 293, 243, 350, 249, 368, 243, 394, 394, 396, 399, 385, 392, 406};
    const auto treeCount = [](const Stage<HaarFeature>& stage) { return stage.trees.size(); };
    if (!std::ranges::equal(model.cascade.stages(), treeCounts, {}, treeCount) ||
        model.window != Size{20, 20} || model.cascade[0].threshold != -1.34425199F) {
        return;
    }
    Cascade<HaarFeature> tree;
    for (int index = 0; index < model.cascade.size(); ++index) {
        const bool alternates = index >= 6 && index <= 40;
        tree.add(model.cascade[index], index - (alternates ? 2 : 1));
    }
    model.cascade = std::move(tree);
}

}  // namespace haarvest::io::detail
