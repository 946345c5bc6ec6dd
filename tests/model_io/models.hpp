#pragma once

#include <cmath>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/io/any_cascade.hpp>
#include <haarvest/model/feature.hpp>
#include <string>
#include <string_view>
#include <support/catch.hpp>
#include <utility>
#include <vector>

namespace models {

/// A chain of trees with 1 to `mostNodes` nodes. Its numbers are single precision, of many magnitudes.
template <haarvest::FeaturePool Pool>
auto randomChain(const Pool& pool, haarvest::Size window, std::uint64_t seed, int mostNodes = 4) {
    using F = haarvest::FeatureOf<Pool>;
    haarvest::detail::Random random(seed);
    const auto real = [&] {
        return static_cast<float>(std::ldexp(random.uniform(-1, 1), random.between(-30, 30)));
    };
    haarvest::ImageCascade<F> model{{}, window};
    while (model.cascade.size() < 4) {
        haarvest::Stage<F> stage{std::vector<haarvest::Tree<F>>(1 + random.below(4)), real()};
        for (haarvest::Tree<F>& tree : stage.trees) {
            const int nodes = random.between(1, mostNodes);
            for (int index = 0; index < nodes; ++index) {
                haarvest::Node<F> node{.feature = pool[random.below(pool.size())],
                                       .left = -index,
                                       .right = index + 1 < nodes ? index + 1 : -nodes};
                if constexpr (haarvest::CategoricalFeature<F>) {
                    for (std::uint32_t& word : node.subset.words)
                        word = static_cast<std::uint32_t>(random.next());
                } else {
                    node.threshold = real();
                }
                tree.nodes.push_back(node);
                tree.leaves.push_back(real());
            }
            tree.leaves.push_back(real());
        }
        model.cascade.add(stage);
    }
    return model;
}

/// The four stages of `model` as a trunk of one and two branches.
template <class F>
haarvest::ImageCascade<F> forked(haarvest::ImageCascade<F> model) {
    const haarvest::Cascade<F> chain = std::exchange(model.cascade, {});
    for (const int parent : {-1, 0, 0, 1}) model.cascade.add(chain[model.cascade.size()], parent);
    return model;
}

inline std::string replaced(std::string text, std::string_view old, std::string_view with) {
    const std::size_t at = text.find(old);
    REQUIRE(at != std::string::npos);
    return text.replace(at, old.size(), with);
}

}  // namespace models
