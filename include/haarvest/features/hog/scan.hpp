#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/features/detail/node_tests.hpp>
#include <haarvest/features/tile.hpp>
#include <haarvest/imaging/gradient_integrals.hpp>
#include <haarvest/simd/lane_ops.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

struct HogTest {
    Rect part;
    Rect block;
    int bin = 0;
    float threshold = 0;
};

struct HogTile {
    GradientIntegrals gradients;  ///< of the tile with its margin
    int step = 1;
};

}  // namespace haarvest::detail

#define HAARVEST_KERNEL "haarvest/features/hog/scan_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

namespace haarvest::detail {

/// The `Scan` of `HogFeature`.
template <class Hog>
class HogScan {
public:
    using Tile = HogTile;

    HogScan(Size /*window*/, std::span<const std::span<const Tree<Hog>>> stages) : stages_(stages.size()) {
        for (std::size_t stage = 0; stage < stages.size(); ++stage) {
            detail::forEachNode(stages[stage], [&](const Node<Hog>& node, std::uint32_t /*index*/) {
                const Hog& feature = node.feature;
                stages_[stage].push_back(
                    {feature.part(), feature.block(), feature.bin(), detail::floatThreshold(node.threshold)});
            });
        }
    }

    void prepare(const TileView& view, std::span<WindowRun> /*runs*/, Tile& tile) const {
        tile.gradients.assign(view.withMargin());
        tile.step = view.step;
    }

    void decide(const Tile& tile, std::size_t stage, std::span<const WindowRun> runs,
                std::span<std::uint32_t> left) const {
        HAARVEST_DISPATCH(tiled::decideHog(stages_[stage], Hog::damping, tile, runs, left.data()));
    }

private:
    std::vector<std::vector<HogTest>> stages_;
};

}  // namespace haarvest::detail
