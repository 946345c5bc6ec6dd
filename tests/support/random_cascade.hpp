#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/detection/image_cascade.hpp>
#include <type_traits>
#include <vector>

namespace support {

struct CascadeShape {
    haarvest::Size window;
    int stages = 6;
    int trees = 12;      ///< at most, in a stage
    int nodes = 1;       ///< at most, in a tree
    bool forks = false;  ///< whether the stages form a tree
};

/// A cascade of features from `draw()` whose thresholds are values that windows of `image` take, so that ties
/// occur and every stage passes some windows and rejects others.
template <class Draw, class F = std::invoke_result_t<Draw>>
haarvest::ImageCascade<F> randomCascade(CascadeShape shape, haarvest::GrayView image, Draw draw,
                                        haarvest::detail::Random& random) {
    haarvest::PreparationOf<F> prepared;
    prepared.assign(image);
    const auto anyWindow = [&] {
        return prepared.window({random.between(0, image.width - shape.window.width),
                                random.between(0, image.height - shape.window.height), shape.window.width,
                                shape.window.height});
    };
    const auto anyTree = [&] {
        haarvest::Tree<F> tree;
        for (int index = 0, count = random.between(1, shape.nodes); index < count; ++index) {
            haarvest::Node<F> node{draw()};
            node.threshold = node.feature(anyWindow());
            for (auto& word : node.subset.words) word = static_cast<std::uint32_t>(random.next());
            // The new node takes the place of a leaf, which moves below it.
            const int leaf = -random.between(0, index);
            for (haarvest::Node<F>& above : tree.nodes) {
                if (above.left == leaf) above.left = index;
                if (above.right == leaf) above.right = index;
            }
            node.left = leaf;
            node.right = -index - 1;
            tree.nodes.push_back(node);
        }
        tree.leaves.resize(tree.nodes.size() + 1);
        for (double& leaf : tree.leaves) leaf = static_cast<float>(random.uniform(-1, 1));
        return tree;
    };
    haarvest::ImageCascade<F> model{{}, shape.window};
    for (int index = 0; index < shape.stages; ++index) {
        haarvest::Stage<F> stage;
        for (int left = random.between(1, shape.trees); left > 0; --left) stage.trees.push_back(anyTree());
        std::vector<double> scores(21);
        for (double& score : scores) score = stage.score(anyWindow());
        std::ranges::sort(scores);
        stage.threshold = static_cast<float>(scores[static_cast<std::size_t>(random.between(6, 14))]);
        model.cascade.add(stage,
                          shape.forks ? random.between((std::max)(-1, index - 3), index - 1) : index - 1);
    }
    return model;
}

}  // namespace support
