#pragma once

// The steps of `Search`, one window at a time and in fixed memory.

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <haarvest/detection/detail/cascade_boxes.hpp>
#include <haarvest/embedded/detail/sum_stream.hpp>
#include <haarvest/embedded/tables.hpp>
#include <span>

namespace haarvest::embedded::detail {

template <class Node>
class CascadeScan {
public:
    constexpr CascadeScan(Arena& arena, const CascadeTables<Node>& model)
        : model_(model),
          sums_(arena, model.plan, model.planes),
          scores_(arena.take<std::int32_t>(model.stages.size())),
          seeds_(arena.take<std::uint8_t>(model.plan.largestRegion().width + 2)) {}

    void run(const Frame& frame, BestOf<Object>& found) {
        for (const shared::Layer& layer : model_.plan.layers) {
            sums_.aim(frame, layer.size, model_.plan.regionOf(layer));
            scan(layer, found);
        }
    }

private:
    void scan(const shared::Layer& layer, BestOf<Object>& found) {
        const auto [width, height] = layer.corners.size();
        const bool refines = model_.refines && layer.step == 2;
        // For each column, bit 0 tells of a seed in this row, and bit 1 of one in the row before.
        std::uint8_t* const seeds = seeds_ + 1;
        std::fill(seeds - 1, seeds + width + 1, std::uint8_t{0});
        for (int y = 0; y < height + (refines ? 1 : 0); y += layer.step) {
            sums_.makeRows((std::min)(y, height - 1) + model_.plan.window.height);
            for (int x = 0; x < width; x += layer.step)
                seeds[x] = static_cast<std::uint8_t>(seeds[x] % 2 * 2 +
                                                     (y < height && test(layer, x, y, found) ? 1 : 0));
            for (int x = 0; refines && x < width; ++x) {
                const int nearby = seeds[x - 1] | seeds[x] | seeds[x + 1];
                if (nearby != 0 && y > 0) test(layer, x, y - 1, found);
                if (nearby % 2 == 1 && x % 2 == 1) test(layer, x, y, found);
            }
        }
    }

    /// Returns whether the window is a seed.
    HAARVEST_NOINLINE bool test(const shared::Layer& layer, int x, int y, BestOf<Object>& found) {
        const std::uint32_t* const window = sums_.at(x, y);
        float gain = 0;
        if constexpr (std::same_as<Node, HaarNode>) {
            gain = gainAt(window);
            if (gain <= 0 || gain >= model_.maxGain) return false;
        }
        bool isSeed = false;
        const int last = detail::walk(model_.stages, [&](const HardStage<Node>& stage, int index) {
            const bool passed = passes(stage, window, gain, scores_[index]);
            isSeed = isSeed || (passed && stage.makesSeeds);
            return passed;
        });
        if (last >= 0) found.add(objectAt(layer, layer.corners.x + x, layer.corners.y + y, last));
        return isSeed;
    }

    [[nodiscard]] float gainAt(const std::uint32_t* window) const {
        const Size size = model_.plan.window;
        const Rect inner{1, 1, size.width - 2, size.height - 2};
        if (inner.empty()) return 0;
        const Corners corners = SumStream::cornersOf(inner, SumStream::upright, size, model_.planes);
        const std::int64_t sum = detail::sumOf(corners, window);
        return detail::gainOf(inner.area() * detail::sumOf(corners, window + SumStream::squares) - sum * sum);
    }

    HAARVEST_INLINE static bool passes(const HardStage<Node>& stage, const std::uint32_t* window, float gain,
                                       std::int32_t& score) {
        std::int32_t sum = 0;
        std::int32_t rest = 0;
        std::size_t firstLeaf = 0;
        for (const Node *root = stage.nodes.data(), *const end = root + stage.nodes.size(); root != end;
             root += root->branches.nodes) {
            int next = 0;
            do {
                const Node& node = root[next];
                next = detail::goesLeft(node, window, gain) ? node.branches.left : node.branches.right;
            } while (next > 0);
            const std::size_t leaf = firstLeaf + static_cast<std::size_t>(-next);
            sum += stage.leaves[leaf];
            rest += stage.rests[leaf];
            firstLeaf += static_cast<std::size_t>(root->branches.nodes) + 1;
        }
        score = sum;
        return std::int64_t{sum} * HardStage<Node>::restsPerUnit + rest >= stage.mark;
    }

    [[nodiscard]] Object objectAt(const shared::Layer& layer, int x, int y, int last) const {
        const Rect object = model_.plan.objectBox;
        const Size size = shared::scaled(object.size(), layer.scale);
        Object found{{shared::scaled(x + object.x, layer.scale), shared::scaled(y + object.y, layer.scale),
                      size.width, size.height},
                     1};
        const HardStage<Node>* const stages = model_.stages.data();
        for (int index = last; index >= 0; index = stages[index].links.parent)
            found.score +=
                stages[index].margin.share(scores_[index], stages[index].depth, stages[last].depth);
        found.score *= shared::sizePrior(found.box, model_.usualSide);
        return found;
    }

    const CascadeTables<Node>& model_;
    SumStream sums_;
    std::int32_t* scores_;  ///< of the latest window, for each stage that it met
    std::uint8_t* seeds_;
};

template <class Node>
[[nodiscard]] constexpr std::size_t bytesToSearch(const CascadeTables<Node>& model) {
    Arena scanning;
    scanning.skip<Object>(model.plan.maxWindows);
    Arena merging = scanning;
    static_cast<void>(CascadeScan<Node>(scanning, model));
    merging.skip<MergeSlot>(model.plan.maxWindows);
    return (std::max)(scanning.used(), merging.used());
}

template <class Node>
[[nodiscard]] Result search(const CascadeTables<Node>& model, const Frame& frame, Arena arena) {
    BestOf<Object> found(arena, model.plan.maxWindows);
    Arena scanning = arena;
    CascadeScan<Node>(scanning, model).run(frame, found);
    const std::size_t windows = found.items().size();
    const std::span<Object> objects =
        shared::mergeCascadeWindows(found.items(), {arena.take<MergeSlot>(windows), windows});
    std::size_t count = 0;
    for (Object one : objects) {
        one.box = haarvest::intersection(shared::movedInside(one.box, frame.size),
                                         {0, 0, frame.size.width, frame.size.height});
        if (one.box.empty() || one.neighbors <= model.minNeighbors || one.score < model.plan.minScore)
            continue;
        if (!model.needsSupport ||
            shared::isSupported(one, model.minNeighbors, model.refines, model.plan.objectBox.width))
            objects[count++] = one;
    }
    return {found.overflowed() ? Status::crowded : Status::ok, objects.first(count)};
}

}  // namespace haarvest::embedded::detail
