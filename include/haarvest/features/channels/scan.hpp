#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/features/channels/cells.hpp>
#include <haarvest/features/detail/node_tests.hpp>
#include <haarvest/features/tile.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

/// The least whole number that is not below a threshold, within what a channel feature can be.
[[nodiscard]] inline int wholeThreshold(double threshold) {
    return static_cast<int>(std::ceil(std::clamp(threshold, -255.0, 256.0)));
}

/// A node in unsigned bytes: whether `larger` exceeds `smaller` by no more than `most`.
struct ChannelTest {
    CellSquare larger;
    CellSquare smaller;
    std::uint8_t counted = 0;  ///< a mask for `smaller`
    std::uint8_t most = 0;
    std::uint32_t flip = 0;  ///< all ones if those that do go right

    template <class F>
    explicit ChannelTest(const Node<F>& node)
        : larger(node.feature.first), smaller(node.feature.second), counted(node.feature.paired() ? 255 : 0) {
        const bool paired = node.feature.paired();
        const int bound = detail::wholeThreshold(node.threshold);
        most = static_cast<std::uint8_t>(bound > 0 ? bound - 1 : paired ? -bound : 255);
        if (bound > 0) return;
        flip = ~0U;
        if (paired) std::swap(larger, smaller);
    }
};

}  // namespace haarvest::detail

#define HAARVEST_KERNEL "haarvest/features/channels/scan_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

namespace haarvest::detail {

/// The `Scan` of `ChannelFeature`.
template <class F>
class ChannelScan {
public:
    using Tile = Channels;

    ChannelScan(Size /*window*/, std::span<const std::span<const Tree<F>>> stages) : stages_(stages.size()) {
        for (std::size_t stage = 0; stage < stages.size(); ++stage) {
            detail::forEachNode(stages[stage], [&](const Node<F>& node, std::uint32_t /*index*/) {
                stages_[stage].emplace_back(node);
            });
        }
    }

    void prepare(const TileView& view, std::span<WindowRun> /*runs*/, Tile& tile) const {
        tile.assign({view.planesWithMargin()});
    }

    void decide(const Tile& tile, std::size_t stage, std::span<const WindowRun> runs,
                std::span<std::uint32_t> left) const {
        const ChannelWindow first = tile.window({Channels::margin, Channels::margin});
        HAARVEST_DISPATCH(tiled::decideChannels(stages_[stage], first, runs, left.data()));
    }

private:
    std::vector<std::vector<ChannelTest>> stages_;
};

}  // namespace haarvest::detail
