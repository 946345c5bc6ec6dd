#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/features/scan_feature.hpp>
#include <haarvest/model/any_of.hpp>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace haarvest::detail {

/// Decides those nodes of an `AnyOf` model that are of one of its types. `ScanOf` names a feature's scan.
template <class F, template <class> class ScanOf>
class PartScan {
    /// Without a scan of its own, the feature must have its values rounded as `AnyOf` does.
    using Scanned = std::conditional_t<ScanFeature<F>, F, AnyOf<F>>;

public:
    using Scan = ScanOf<Scanned>;

    struct Tile {
        typename Scan::Tile own;
        mutable std::vector<std::uint32_t> left;
    };

    template <std::size_t Index, class Any>
    PartScan(std::in_place_index_t<Index> type, Size window,
             std::span<const std::span<const Tree<Any>>> stages)
        : scan_(compile(type, window, stages)) {}

    void prepare(const TileView& view, std::span<WindowRun> runs, Tile& tile) const {
        if (used_ || ContrastGated<WindowOf<F>>) scan_.prepare(view, runs, tile.own);
    }

    void decide(const Tile& tile, std::size_t stage, std::span<const WindowRun> runs,
                std::span<std::uint32_t> left) const {
        const std::vector<std::size_t>& places = places_[stage];
        if (places.empty() || runs.empty()) return;
        const std::size_t nodes = left.size() / runs.size();
        if (places.size() == nodes) return scan_.decide(tile.own, stage, runs, left);
        if (tile.left.size() < left.size()) tile.left.resize(left.size());
        scan_.decide(tile.own, stage, runs, std::span(tile.left).first(runs.size() * places.size()));
        const std::uint32_t* word = tile.left.data();
        for (std::size_t run = 0; run < runs.size(); ++run) {
            for (const std::size_t place : places) left[run * nodes + place] = *word++;
        }
    }

    void pack(const Tile& tile, std::span<const GridPoint> windows, Tile& packed) const {
        if (used_) scan_.pack(tile.own, windows, packed.own);
    }

    [[nodiscard]] double packCost() const { return used_ ? scan_.packCost() : 0; }

private:
    /// Gives the feature's scan each of its nodes as a stump, and notes where they came from.
    template <std::size_t Index, class Any>
    Scan compile(std::in_place_index_t<Index> /*type*/, Size window,
                 std::span<const std::span<const Tree<Any>>> stages) {
        std::vector<std::vector<Tree<Scanned>>> stumps;
        for (const std::span<const Tree<Any>> trees : stages) {
            stumps.emplace_back();
            places_.emplace_back();
            std::size_t place = 0;
            for (const Tree<Any>& tree : trees) {
                for (const Node<Any>& node : tree.nodes) {
                    if (const F* feature = std::get_if<Index>(&node.feature.feature)) {
                        stumps.back().push_back(
                            {{Node<Scanned>{Scanned{*feature}, node.threshold, node.subset}}, {0, 0}});
                        places_.back().push_back(place);
                        used_ = true;
                    }
                    ++place;
                }
            }
        }
        const std::vector<std::span<const Tree<Scanned>>> views(stumps.begin(), stumps.end());
        return Scan(window, std::span(views));
    }

    std::vector<std::vector<std::size_t>> places_;  ///< for each stage, this type's nodes among all
    bool used_ = false;
    Scan scan_;
};

/// The `Scan` of `AnyOf<Fs...>`: each type decides its own nodes, at its own speed.
template <template <class> class ScanOf, class... Fs>
class JoinedScan {
    using Stages = std::span<const std::span<const Tree<AnyOf<Fs...>>>>;
    static constexpr bool packs = (PackingScan<typename PartScan<Fs, ScanOf>::Scan> && ...);

public:
    using Tile = std::tuple<typename PartScan<Fs, ScanOf>::Tile...>;

    JoinedScan(Size window, Stages stages) : JoinedScan(window, stages, std::index_sequence_for<Fs...>{}) {}

    void prepare(const TileView& view, std::span<WindowRun> runs, Tile& tile) const {
        forEachPart([&](const auto& part, auto index) { part.prepare(view, runs, std::get<index>(tile)); });
    }

    void decide(const Tile& tile, std::size_t stage, std::span<const WindowRun> runs,
                std::span<std::uint32_t> left) const {
        forEachPart(
            [&](const auto& part, auto index) { part.decide(std::get<index>(tile), stage, runs, left); });
    }

    void pack(const Tile& tile, std::span<const GridPoint> windows, Tile& packed) const
        requires packs
    {
        forEachPart([&](const auto& part, auto index) {
            part.pack(std::get<index>(tile), windows, std::get<index>(packed));
        });
    }

    [[nodiscard]] double packCost() const
        requires packs
    {
        double cost = 0;
        forEachPart([&](const auto& part, auto) { cost = (std::max)(cost, part.packCost()); });
        return cost;
    }

private:
    template <std::size_t... Index>
    JoinedScan(Size window, Stages stages, std::index_sequence<Index...> /*types*/)
        : parts_(PartScan<Fs, ScanOf>(std::in_place_index<Index>, window, stages)...) {}

    template <class Body>
    void forEachPart(const Body& body) const {
        detail::forEachIndex<sizeof...(Fs)>([&](auto index) { body(std::get<index>(parts_), index); });
    }

    std::tuple<PartScan<Fs, ScanOf>...> parts_;
};

}  // namespace haarvest::detail
