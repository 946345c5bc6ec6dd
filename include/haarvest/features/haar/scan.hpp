#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/features/detail/node_tests.hpp>
#include <haarvest/features/haar/forms.hpp>
#include <haarvest/features/image_feature.hpp>
#include <haarvest/features/sums/sum_tile.hpp>
#include <haarvest/imaging/integrals.hpp>
#include <limits>
#include <span>
#include <vector>

namespace haarvest::detail {

struct NarrowHaarTest {
    std::array<OffsetPair, 5> offsets{};  ///< of the form's corners, and then of the node's word
    std::uint32_t weights = 0;  ///< the 16-bit weight twice, as 32-bit lanes are cheaper to broadcast
    float threshold = 0;
};

struct WideHaarTest {
    std::array<Strips, 3> rects{};
    std::array<float, 3> weights{};
    std::size_t terms = 0;
    float threshold = 0;
    std::uint32_t node = 0;
};

/// The nodes of one stage in one layout, sorted by form so that no loop branches on it.
struct HaarTests {
    std::array<std::vector<NarrowHaarTest>, haarFormCount> narrow;
    std::vector<WideHaarTest> wide;
    std::size_t nodes = 0;
};

struct HaarTile {
    SumTile sums;
    ScratchArray<float> gains;  ///< of window (x, y) at y * gainPitch + x
    int gainPitch = 0;
    ScratchArray<std::uint32_t> squares;  ///< the memory of a `SquareBand`
};

/// What measuring the contrast of a tile's windows needs to know.
struct ContrastGate {
    Size inner;  ///< the window without its border
    Strips strips;
    float maxGain = 0;  ///< the least that is refused
};

}  // namespace haarvest::detail

#define HAARVEST_KERNEL "haarvest/features/haar/contrast_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>
#define HAARVEST_KERNEL "haarvest/features/haar/scan_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

namespace haarvest::detail {

/// The `Scan` of `HaarFeature`.
template <class Haar>
class HaarScan {
public:
    using Tile = HaarTile;

    HaarScan(Size window, std::span<const std::span<const Tree<Haar>>> stages)
        : window_(window), tables_(window, anyTilted(stages)), stages_(stages.size()) {
        for (std::size_t stage = 0; stage < stages.size(); ++stage) {
            detail::forEachNode(stages[stage], [&](const Node<Haar>& node, std::uint32_t index) {
                add(node, index, stages_[stage]);
            });
        }
    }

    void prepare(const TileView& view, std::span<WindowRun> runs, Tile& tile) const {
        const Rect inner{1, 1, window_.width - 2, window_.height - 2};
        tables_.build(view, tile.sums);
        tile.gainPitch = detail::roundUp(view.grid.width, WindowRun::length);
        tile.gains.require(static_cast<std::size_t>(Size{tile.gainPitch, view.grid.height}.area()));
        if (inner.empty()) {
            for (WindowRun& run : runs) run.live = 0;
            return;
        }
        const SumLayout& layout = tables_.layouts()[tile.sums.layout];
        const ContrastGate gate{inner.size(), Strips(inner, false, layout), maxGain(view.minContrast)};
        if (view.step == 2 && inner.width % 2 == 0) {
            HAARVEST_DISPATCH(tiled::measureContrast<2>(view, gate, layout, runs, tile));
        } else {
            HAARVEST_DISPATCH(tiled::measureContrast<1>(view, gate, layout, runs, tile));
        }
    }

    void decide(const Tile& tile, std::size_t stage, std::span<const WindowRun> runs,
                std::span<std::uint32_t> left) const {
        const std::size_t layout = tile.sums.layout;
        HAARVEST_DISPATCH(
            tiled::decideHaar(stages_[stage][layout], tile, tables_.layouts()[layout], runs, left.data()));
    }

    void pack(const Tile& tile, std::span<const GridPoint> windows, Tile& packed) const {
        tables_.pack(tile.sums, windows, packed.sums);
        packed.gains.require(WindowRun::length);
        std::ranges::transform(windows, packed.gains.data(), [&](GridPoint window) {
            return *(tile.gains.data() + window.y * tile.gainPitch + window.x);
        });
    }

    [[nodiscard]] double packCost() const { return tables_.packCost() / 8; }

private:
    using Layouts = std::array<HaarTests, SumTables::layoutCount>;

    [[nodiscard]] static bool anyTilted(std::span<const std::span<const Tree<Haar>>> stages) {
        bool tilted = false;
        for (const auto trees : stages) {
            detail::forEachNode(trees, [&](const Node<Haar>& node, auto) { tilted |= node.feature.tilted; });
        }
        return tilted;
    }

    void add(const Node<Haar>& node, std::uint32_t index, Layouts& stage) const {
        const std::optional<NarrowHaar> narrow = detail::narrowFormOf(node.feature);
        const float threshold = detail::floatThreshold(node.threshold);
        for (std::size_t i = 0; i < stage.size(); ++i) {
            const SumLayout& layout = tables_.layouts()[i];
            ++stage[i].nodes;
            if (narrow) {
                std::array<std::int32_t, 10> offsets{};
                std::ranges::transform(narrow->corners, offsets.begin(),
                                       [&](Corner corner) { return layout.offset(corner); });
                offsets[detail::cornerCount(narrow->form)] = static_cast<std::int32_t>(index);
                NarrowHaarTest test{{}, static_cast<std::uint16_t>(narrow->weight) * 0x10001U, threshold};
                for (std::size_t pair = 0; pair < 5; ++pair)
                    test.offsets[pair] = {offsets[2 * pair], offsets[2 * pair + 1]};
                stage[i].narrow[static_cast<std::size_t>(narrow->form)].push_back(test);
            } else {
                WideHaarTest test{.terms = node.feature.terms[2].weight == 0 ? 2U : 3U,
                                  .threshold = threshold,
                                  .node = index};
                for (std::size_t term = 0; term < 3; ++term) {
                    test.rects[term] = Strips(node.feature.terms[term].rect, node.feature.tilted, layout);
                    test.weights[term] = node.feature.terms[term].weight;
                }
                stage[i].wide.push_back(test);
            }
        }
    }

    /// The least gain for which `HaarWindow::hasContrast` is false.
    [[nodiscard]] float maxGain(double minContrast) const {
        constexpr float unbounded = std::numeric_limits<float>::infinity();
        HaarWindow window;
        window.size = window_;
        const auto area = static_cast<double>(Size{window_.width - 2, window_.height - 2}.area());
        // The estimate is off by at most one float.
        window.gain = std::nextafter(detail::floatThreshold(1 / minContrast / area), 0.0F);
        while (window.hasContrast(minContrast)) window.gain = std::nextafter(window.gain, unbounded);
        // No window has a gain above 1, but the scan gives one to those that are flat.
        return (std::min)(window.gain, 1.25F);
    }

    Size window_;
    SumTables tables_;
    std::vector<Layouts> stages_;
};

}  // namespace haarvest::detail
