#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/core/detail/function_ref.hpp>
#include <haarvest/grouping/detail/reach_tree.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace haarvest::detail {

struct Contender {
    double score;
    int index;

    [[nodiscard]] bool beats(const Contender& other) const {
        return score > other.score || (score == other.score && index < other.index);
    }
};

/// Greedy suppression: the best candidate is kept, its rivals are dropped, and so on. Use an object once.
class Suppressor {
public:
    /// Given an item's index and some candidates, writes the offsets of its rivals among them, in ascending
    /// order, and returns their number. An item is its own rival.
    using FindRivals = FunctionRef<int(int index, const Contender* candidates, int count, int* offsets)>;

    Suppressor(std::vector<Contender> candidates, FindRivals findRivals)
        : candidates_(std::move(candidates)), rivals_(candidates_.size()), findRivals_(findRivals) {}

    /// The indices of at most `wanted` kept items, best first. Without `read`, items have no reach.
    std::vector<int> run(std::size_t wanted, std::optional<ReachReader> read) {
        // A sweep over all that remain costs a small part of what a tree does, so sweep for as long as that
        // pays.
        std::size_t credit = 0;
        while (!candidates_.empty() && kept_.size() < wanted) {
            const std::size_t before = candidates_.size();
            if (read && before > credit + sweepsPerTree && !kept_.empty() &&
                wanted - kept_.size() > sweepsPerTree) {
                suppressInTree(*read);
                break;
            }
            sweep();
            credit = (before - candidates_.size()) * sweepsPerTree;
        }
        std::sort(kept_.begin(), kept_.end(),
                  [](const Contender& a, const Contender& b) { return a.beats(b); });
        std::vector<int> indices(detail::lesser(wanted, kept_.size()));
        for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = kept_[i].index;
        return indices;
    }

private:
    static constexpr std::size_t sweepsPerTree = 32;

    static const Contender* bestOf(const Contender* first, const Contender* last) {
        const Contender* best = first;
        for (const Contender* candidate = first; candidate != last; ++candidate) {
            if (candidate->beats(*best)) best = candidate;
        }
        return best;
    }

    void sweep() {
        Contender* const all = candidates_.data();
        int count = static_cast<int>(candidates_.size());
        kept_.push_back(*bestOf(all, all + count));
        const int* const rivals = rivals_.data();
        for (int left = findRivals_(kept_.back().index, all, count, rivals_.data()); left > 0; --left) {
            all[rivals[left - 1]] = all[--count];
        }
        candidates_.resize(static_cast<std::size_t>(count));
    }

    /// An item is kept exactly when no undecided rival beats it, so the order of scores need not be followed.
    /// Going leaf by leaf instead, and climbing to a local best from there, stays in the cache.
    /// Each leaf holds its undecided candidates only, and a node without any is settled.
    void suppressInTree(ReachReader read) {
        arrangeInTree(read);
        std::vector<Place> climb;
        for (int leaf = 0; leaf < tree_.nodeCount(); ++leaf) {
            if (!tree_.isLeaf(leaf)) continue;
            tree_.prefetchBeyond(leaf, read);
            while (tree_[leaf].begin != tree_[leaf].end) {
                const Contender* const all = candidates_.data();
                climb.push_back({*bestOf(all + tree_[leaf].begin, all + tree_[leaf].end), leaf});
                while (!climb.empty()) step(read, climb);
            }
        }
    }

    struct Place {
        Contender candidate;
        int leaf;
    };

    void arrangeInTree(ReachReader read) {
        int end = 0;
        for (const Contender& candidate : candidates_) end = detail::greater(end, candidate.index + 1);
        std::vector<double> scores(static_cast<std::size_t>(end));
        tree_.reset(static_cast<int>(candidates_.size()));
        for (const Contender& candidate : candidates_) {
            scores.data()[candidate.index] = candidate.score;
            tree_.add(candidate.index);
        }
        tree_.build(read);
        const KeyedItem* item = tree_.items();
        for (Contender& candidate : candidates_) {
            candidate = {scores.data()[item->index], item->index};
            ++item;
        }
    }

    [[nodiscard]] bool undecided(const Place& place) const {
        const ReachTree::Node& leaf = tree_[place.leaf];
        return std::any_of(
            candidates_.begin() + leaf.begin, candidates_.begin() + leaf.end,
            [&](const Contender& candidate) { return candidate.index == place.candidate.index; });
    }

    /// Decides the top of the climb, or puts its best rival on top of it.
    void step(ReachReader read, std::vector<Place>& climb) {
        const Place top = climb.back();
        if (!undecided(top)) return climb.pop_back();
        const KeyedItem item{{}, top.candidate.index};
        read(&item, 1, &reach_);
        best_ = top;
        found_.clear();
        searchLeaf(top.leaf, top.candidate.index);
        searchBelow(0, top, read);
        if (best_.candidate.index != top.candidate.index) return climb.push_back(best_);

        kept_.push_back(top.candidate);
        climb.pop_back();
        for (auto rival = found_.rbegin(); rival != found_.rend(); ++rival) {
            ReachTree::Node& leaf = tree_[rival->leaf];
            candidates_.data()[rival->position] = candidates_.data()[--leaf.end];
            leaf.settled = leaf.begin == leaf.end;
        }
    }

    void searchBelow(int index, const Place& top, const ReachReader& read) {
        ReachTree::Node& node = tree_[index];
        if (node.settled || !read.mayRelate(node.hull, reach_)) return;
        if (tree_.isLeaf(index)) {
            if (index != top.leaf) searchLeaf(index, top.candidate.index);
            return;
        }
        const int second = tree_.secondChild(index);
        searchBelow(index + 1, top, read);
        searchBelow(second, top, read);
        node.settled = tree_[index + 1].settled && tree_[second].settled;
    }

    void searchLeaf(int leaf, int index) {
        const ReachTree::Node& node = tree_[leaf];
        const int count =
            findRivals_(index, candidates_.data() + node.begin, node.end - node.begin, rivals_.data());
        for (int i = 0; i < count; ++i) {
            const int position = node.begin + rivals_.data()[i];
            found_.push_back({position, leaf});
            if (candidates_.data()[position].beats(best_.candidate))
                best_ = {candidates_.data()[position], leaf};
        }
    }

    struct Found {
        int position;
        int leaf;
    };

    std::vector<Contender> candidates_;
    std::vector<int> rivals_;
    FindRivals findRivals_;
    std::vector<Contender> kept_;
    ReachTree tree_;
    // The search in progress: its reach, the rivals found, and the best of them.
    Reach reach_{};
    std::vector<Found> found_;
    Place best_{};
};

}  // namespace haarvest::detail
