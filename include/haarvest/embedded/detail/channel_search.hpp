#pragma once

// The steps of `LookSearch`, in fixed memory.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/embedded/detail/cell_stream.hpp>
#include <haarvest/embedded/tables.hpp>
#include <span>

namespace haarvest::embedded::detail {

/// The sum of trees of two levels, or of any if `Depth` is 0.
template <std::size_t Depth>
HAARVEST_INLINE std::int32_t addTrees(const shared::ForestView& trees, const std::uint8_t* cells,
                                      std::int32_t sum) {
    const std::size_t depth = Depth > 0 ? Depth : trees.depth;
    const std::size_t width = std::size_t{1} << depth;
    const std::int16_t* leaves = trees.leaves;
    for (const shared::ForestTest *tests = trees.tests, *const end = tests + trees.count * width;
         tests != end; tests += width, leaves += width) {
        std::size_t at = 1;
        if constexpr (Depth == 2) {
            // Branches take fewer instructions than a computed place does.
            at = tests[1].child(cells, 0) == 0 ? tests[2].child(cells, 2) : tests[3].child(cells, 3);
        } else {
            for (std::size_t level = 0; level < depth; ++level) at = tests[at].child(cells, at);
        }
        sum += leaves[at - width];
    }
    return sum;
}

/// An accepted window.
struct Proposal {
    std::uint32_t window;  ///< counted through all layers, with a place for each corner
    std::int32_t score;
};

/// Takes the soft cascade over the layers.
class Proposer {
public:
    constexpr Proposer(Arena& arena, const ChannelTables& model)
        : model_(model),
          cells_(arena, model.plan.frame.width, model.plan.window, model.plan.largestRegion()),
          sums_(arena.take<std::int32_t>(model.stages.size() + 1)) {}

    void run(const FrameOctaves& picture, BestOf<Proposal>& found) {
        constexpr int cell = CellStream::cell;
        const std::int32_t* marks = model_.marks.data();
        int first = 0;
        sums_[0] = 0;
        for (const shared::Layer& layer : model_.plan.layers) {
            cells_.aim(picture, layer.size, model_.plan.regionOf(layer));
            for (int y = 0; y < layer.corners.height; y += layer.step) {
                cells_.makeRows((y + model_.plan.window.height) / cell);
                for (int x = 0; x < layer.corners.width; x += layer.step) {
                    const int last = test(cells_.at(x / cell, y / cell), marks);
                    if (last >= 0)
                        found.add({static_cast<std::uint32_t>(first + y * layer.corners.width + x),
                                   sums_[last + 1]});
                }
            }
            first += layer.corners.width * layer.corners.height;
            marks += model_.stages.size();
        }
    }

    [[nodiscard]] static shared::Candidate candidateOf(Proposal proposal, const Plan& plan) {
        const shared::Layer* layer = plan.layers.data();
        auto at = static_cast<int>(proposal.window);
        for (; at >= layer->corners.area(); ++layer) at -= layer->corners.width * layer->corners.height;
        return shared::proposalAt(
            layer->corners.x + at % layer->corners.width, layer->corners.y + at / layer->corners.width,
            proposal.score / double{shared::ForestView::unit}, plan.objectBox, layer->size, plan.frame);
    }

private:
    HAARVEST_NOINLINE int test(const std::uint8_t* cells, const std::int32_t* marks) {
        return detail::walk(model_.stages, [&](const SoftStage& stage, int index) {
            const std::int32_t before = sums_[stage.links.parent + 1];
            sums_[index + 1] = stage.trees.depth == 2 ? detail::addTrees<2>(stage.trees, cells, before)
                                                      : detail::addTrees<0>(stage.trees, cells, before);
            return sums_[index + 1] >= marks[index];
        });
    }

    const ChannelTables& model_;
    CellStream cells_;
    std::int32_t* sums_;  ///< 0, and then those after each stage
};

/// The twin of `Lens`.
class FrameLens {
public:
    constexpr FrameLens(Arena& arena, const ChannelTables& model)
        : window_(model.look.window), cells_(arena, model.plan.frame.width, window_, window_) {}

    Rect aim(const FrameOctaves& picture, Rect box, Size window, Rect object) {
        const shared::Aim aim = shared::aimAt(box, object, picture.size());
        cells_.aim(picture, aim.layer, {aim.x, aim.y, window.width, window.height});
        return aim.seen;
    }

    [[nodiscard]] ChannelWindow focus() {
        ChannelWindow window = CellStream::layoutFor(window_);
        cells_.makeRows(window.cells.height);
        window.first = cells_.at(0, 0);
        return window;
    }

private:
    Size window_;
    CellStream cells_;
};

/// The phases of `search` share what follows the octaves and the proposals.
[[nodiscard]] constexpr std::size_t bytesToSearch(const ChannelTables& model) {
    Arena halving;
    const FrameOctaves picture(halving, model.plan.frame);
    halving.skip<Proposal>(model.plan.maxWindows);
    Arena proposing = halving;
    Arena merging = halving;
    Arena looking = halving;
    static_cast<void>(picture.halver(halving));
    static_cast<void>(Proposer(proposing, model));
    merging.skip<shared::Candidate>(model.plan.maxWindows);
    merging.skip<MergeSlot>(model.plan.maxWindows);
    looking.skip<shared::Candidate>(model.maxBoxes);
    looking.skip<MergeSlot>(model.maxBoxes);
    looking.skip<Object>(model.maxBoxes);
    static_cast<void>(FrameLens(looking, model));
    return (std::max)({halving.used(), proposing.used(), merging.used(), looking.used()});
}

[[nodiscard]] inline std::span<shared::Candidate> mergeProposals(std::span<const Proposal> proposals,
                                                                 const Plan& plan, Arena arena) {
    const std::span boxes(arena.take<shared::Candidate>(proposals.size()), proposals.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) boxes[i] = Proposer::candidateOf(proposals[i], plan);
    return shared::mergeCandidates(boxes, {arena.take<MergeSlot>(boxes.size()), boxes.size()},
                                   shared::proposalOverlapAt(plan.layers[0].step));
}

[[nodiscard]] inline std::span<Object> listObjects(const ChannelTables& model,
                                                   std::span<const shared::Candidate> judged,
                                                   Object* objects) {
    const Rect frame{0, 0, model.plan.frame.width, model.plan.frame.height};
    std::size_t count = 0;
    for (const shared::Candidate& one : judged) {
        const Object object{haarvest::intersection(shared::toPixels(one.box), frame), one.neighbors,
                            one.label, model.look.probability(one)};
        if (object.score >= model.plan.minScore && shared::isListed(object.box, model.minSize, model.maxSize))
            objects[count++] = object;
    }
    shared::sortFromBest(std::span(objects, count));
    return {objects, count};
}

[[nodiscard]] inline Result search(const ChannelTables& model, const Frame& frame, Arena arena) {
    FrameOctaves picture(arena, frame.size);
    BestOf<Proposal> proposals(arena, model.plan.maxWindows);
    picture.assign(frame, arena);
    Arena proposing = arena;
    Proposer(proposing, model).run(picture, proposals);

    std::span<shared::Candidate> boxes = detail::mergeProposals(proposals.items(), model.plan, arena);
    const Status status =
        proposals.overflowed() || boxes.size() > model.maxBoxes ? Status::crowded : Status::ok;
    boxes = boxes.first((std::min)(boxes.size(), model.maxBoxes));
    arena.skip<shared::Candidate>(boxes.size());
    const std::span slots(arena.take<MergeSlot>(boxes.size()), boxes.size());
    auto* const objects = arena.take<Object>(boxes.size());

    FrameLens lens(arena, model);
    for (shared::Candidate& one : boxes) model.look.fit(picture, one, lens);
    std::size_t hopeful = 0;
    for (shared::Candidate one : shared::mergeCandidates(boxes, slots, shared::fittedOverlap)) {
        model.look.judge(picture, one, lens);
        if (one.score > 0) boxes[hopeful++] = one;
    }
    return {status, detail::listObjects(model, shared::mergeJudged(boxes.first(hopeful), slots), objects)};
}

}  // namespace haarvest::embedded::detail
