#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <haarvest/core/error.hpp>
#include <string>
#include <vector>

namespace haarvest {

/// Stands for a missing link between stages, and for the parent of a root.
inline constexpr int noStage = -1;

namespace detail {

[[nodiscard]] inline std::string faultOfParent(int stage, int parent) {
    if (parent >= noStage && parent < stage) return {};
    return detail::concat("stage ", stage, " has the parent ", parent, ", which is not an earlier stage");
}

/// The shape of a `Cascade`, whatever its features.
class StageLinks {
public:
    [[nodiscard]] int size() const { return static_cast<int>(links_.size()); }
    [[nodiscard]] bool empty() const { return links_.empty(); }

    [[nodiscard]] int parent(int stage) const { return linksOf(stage).parent; }
    /// The first child of `noStage` is the first root.
    [[nodiscard]] int firstChild(int stage) const { return linksOf(stage).firstChild; }
    [[nodiscard]] int nextSibling(int stage) const { return linksOf(stage).nextSibling; }

    /// Where a sample goes that fails `stage`: to its next sibling, or that of its nearest ancestor with one.
    [[nodiscard]] int fallback(int stage) const {
        while (stage != noStage && nextSibling(stage) == noStage) stage = parent(stage);
        return nextSibling(stage);
    }

    [[nodiscard]] bool isChain() const {
        return std::ranges::all_of(links_, [](const Links& links) { return links.nextSibling == noStage; });
    }

    [[nodiscard]] std::vector<int> children(int stage) const {
        std::vector<int> found;
        for (int child = firstChild(stage); child != noStage; child = nextSibling(child))
            found.push_back(child);
        return found;
    }

    /// The stages that have no child, in ascending order.
    [[nodiscard]] std::vector<int> leaves() const {
        std::vector<int> found;
        for (int stage = 0; stage < size(); ++stage) {
            if (firstChild(stage) == noStage) found.push_back(stage);
        }
        return found;
    }

    /// The stages from a root down to `stage`; none for `noStage`.
    [[nodiscard]] std::vector<int> path(int stage) const {
        std::vector<int> found;
        for (; stage != noStage; stage = parent(stage)) found.push_back(stage);
        std::ranges::reverse(found);
        return found;
    }

    /// Walks the tree with backtracking, asking `passes(stage)`, and returns the first leaf that is passed,
    /// or `noStage`.
    template <std::predicate<int> Passes>
    [[nodiscard]] int walk(Passes passes) const {
        int stage = firstChild(noStage);
        while (stage != noStage) {
            if (passes(stage)) {
                if (firstChild(stage) == noStage) return stage;
                stage = firstChild(stage);
                continue;
            }
            stage = fallback(stage);
        }
        return noStage;
    }

    friend bool operator==(const StageLinks&, const StageLinks&) = default;

protected:
    /// Links a new last child of `parent`, and returns its number.
    int link(int parent) {
        const int index = size();
        const std::string fault = detail::faultOfParent(index, parent);
        detail::require(fault.empty(), fault);
        links_.push_back({.parent = parent});
        Links& above = linksOf(parent);
        (above.lastChild == noStage ? above.firstChild : linksOf(above.lastChild).nextSibling) = index;
        above.lastChild = index;
        return index;
    }

private:
    struct Links {
        int parent = noStage;
        int firstChild = noStage;
        int lastChild = noStage;
        int nextSibling = noStage;
        friend bool operator==(const Links&, const Links&) = default;
    };

    Links& linksOf(int stage) { return stage == noStage ? top_ : links_[static_cast<std::size_t>(stage)]; }
    [[nodiscard]] const Links& linksOf(int stage) const {
        return stage == noStage ? top_ : links_[static_cast<std::size_t>(stage)];
    }

    std::vector<Links> links_;
    Links top_;
};

}  // namespace detail
}  // namespace haarvest
