#pragma once

#include <cstddef>
#include <haarvest/core/geometry.hpp>
#include <haarvest/grouping/detail/reach_tree.hpp>
#include <haarvest/grouping/pair_predicate.hpp>
#include <vector>

namespace haarvest::detail {

/// Finds the boxes of a list that overlap or touch another box. It borrows the list.
class BoxIndex {
public:
    explicit BoxIndex(const std::vector<Rect>& boxes) : boxes_(boxes) {
        if (boxes.empty()) return;
        const ReachSource source{boxes.data(), [](Rect box) { return detail::toReach(box); }};
        tree_.fill(detail::countOf(boxes));
        tree_.build(ReachReader(&source));
    }

    /// Calls `visit(index)` for each, in no particular order.
    template <class Visit>
    void forEachNear(Rect box, Visit visit) const {
        const Reach reach = detail::toReach(box);
        const auto meets = [&](const Reach& other) { return detail::meet(reach, other); };
        tree_.forEachLeaf(meets, [&](const ReachTree::Node& leaf) {
            for (int position = leaf.begin; position < leaf.end; ++position) {
                const auto index = static_cast<std::size_t>(tree_.items()[position].index);
                if (meets(detail::toReach(boxes_[index]))) visit(index);
            }
        });
    }

private:
    const std::vector<Rect>& boxes_;
    ReachTree tree_;
};

}  // namespace haarvest::detail
