#pragma once

#include <array>
#include <cmath>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/grouping/detail/items.hpp>
#include <haarvest/grouping/detail/reach_tree.hpp>

namespace haarvest::detail {

/// One group of boxes, whatever their type.
struct GroupSummary {
    double x;
    double y;
    double width;
    double height;
    int size;
    int best;  ///< The index of the first member with the highest score; of the first member without scores
};

/// OpenCV's rule for dropping a group that lies inside a stronger one, as a search for reaches that meet.
class NestedFilter {
public:
    /// Margins are rounded to whole numbers if `integral`.
    NestedFilter(const GroupSummary* groups, double margin, bool integral)
        : groups_(groups), margin_(margin), integral_(integral) {}

    /// Sets `dropped[i]` to 1 or 0 for each group. `tree` is scratch space.
    void run(int count, ReachTree& tree, int* dropped) const {
        if (count <= ReachTree::leafSize) {
            for (int inner = 0; inner < count; ++inner) {
                int outer = 0;
                while (outer < count && !drops(outer, inner)) ++outer;
                dropped[inner] = outer < count ? 1 : 0;
            }
            return;
        }
        const ReachSource source{groups_, [this](const GroupSummary& group) { return offer(group); }};
        const ReachReader read(&source);
        tree.fill(count);
        tree.build(read);
        for (int node = 0; node < tree.nodeCount(); ++node) {
            if (!tree.isLeaf(node)) continue;
            tree.prefetchBeyond(node, read);
            searchFor(tree[node], tree, read, dropped);
        }
    }

private:
    /// One walk of the tree serves all groups of a leaf.
    void searchFor(const ReachTree::Node& leaf, const ReachTree& tree, ReachReader read, int* dropped) const {
        struct Open {
            Reach need;
            int group;
        };
        std::array<Open, ReachTree::leafSize> storage;
        Open* const first = storage.data();
        Open* last = first;
        Reach hull = emptyReach;
        for (int position = leaf.begin; position < leaf.end; ++position, ++last) {
            const int group = tree.items()[position].index;
            dropped[group] = 0;
            *last = {need(groups_[group]), group};
            hull = detail::hullOf(hull, last->need);
        }
        const auto wanted = [&](const Reach& offers) {
            if (!detail::meet(offers, hull)) return false;
            for (const Open* open = first; open != last; ++open) {
                if (detail::meet(offers, open->need)) return true;
            }
            return false;
        };
        tree.forEachLeaf(wanted, [&](const ReachTree::Node& other) {
            ReachTree::LeafReaches offers;
            const KeyedItem* const outer = tree.items() + other.begin;
            const int count = other.end - other.begin;
            read(outer, count, offers.data());
            for (Open* open = last; open != first;) {
                --open;
                if (!detail::meet(other.hull, open->need)) continue;
                int i = 0;
                while (i < count &&
                       (!detail::meet(offers.data()[i], open->need) || outer[i].index == open->group))
                    ++i;
                if (i == count) continue;
                dropped[open->group] = 1;
                *open = *--last;
            }
        });
    }

    [[nodiscard]] double widening(double side) const {
        return integral_ ? std::rint(side * margin_) : detail::rounded(side * margin_);
    }

    /// The widened box and the votes. The width decides nothing, but keeps large and small boxes apart in the
    /// tree.
    [[nodiscard]] Reach offer(const GroupSummary& group) const {
        const double dx = widening(group.width);
        const double dy = widening(group.height);
        return {{group.x - dx, group.y - dy, 0, 0},
                {group.x + group.width + dx, group.y + group.height + dy, static_cast<double>(group.size),
                 group.width}};
    }

    /// An interval with its ends exchanged meets just those intervals that contain it.
    [[nodiscard]] static Reach need(const GroupSummary& group) {
        return {
            {group.x + group.width, group.y + group.height, group.size < 3 ? 0 : group.size + 1.0, -infinity},
            {group.x, group.y, infinity, infinity}};
    }

    [[nodiscard]] bool drops(int outer, int inner) const {
        return outer != inner && detail::meet(offer(groups_[outer]), need(groups_[inner]));
    }

    const GroupSummary* groups_;
    double margin_;
    bool integral_;
};

}  // namespace haarvest::detail
