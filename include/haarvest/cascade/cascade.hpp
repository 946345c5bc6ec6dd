#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <haarvest/core/error.hpp>
#include <haarvest/learning/detail/tree_fault.hpp>
#include <haarvest/learning/tree.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace haarvest {

/// A boosted classifier with a threshold.
template <class F>
struct Stage {
    std::vector<Tree<F>> trees;
    float threshold = 0;

    /// The least score that passes: a little below `threshold`, so that rounding loses no sample that set it.
    [[nodiscard]] double passMark() const { return threshold - 1e-5F; }

    /// The sum of the trees' values, in order.
    template <class Sample>
        requires Feature<F, Sample>
    [[nodiscard]] double score(const Sample& sample) const {
        double sum = 0;
        for (const Tree<F>& tree : trees) sum += tree.value(sample);
        return sum;
    }

    template <class Sample>
        requires Feature<F, Sample>
    [[nodiscard]] bool passes(const Sample& sample) const {
        return score(sample) >= passMark();
    }

    friend bool operator==(const Stage&, const Stage&) = default;
};

/// Stands for a missing link between stages, and for the parent of a root.
inline constexpr int noStage = -1;

namespace detail {

[[nodiscard]] inline std::string faultOfParent(int stage, int parent) {
    if (parent >= noStage && parent < stage) return {};
    return detail::concat("stage ", stage, " has the parent ", parent, ", which is not an earlier stage");
}

[[nodiscard]] inline std::string faultOfThreshold(float threshold) {
    return std::isfinite(threshold) ? "" : "a stage's threshold is not a finite number";
}

}  // namespace detail

/// A tree of stages. It accepts a sample that passes every stage on some path from a root to a leaf; with no
/// stages it accepts everything. Stages are numbered in the order added. Const use is thread-safe.
template <class F>
class Cascade {
public:
    /// Adds a last child of `parent`, or a last root, and returns its number.
    int add(Stage<F> stage, int parent) {
        const int index = size();
        const std::string fault = detail::faultOfParent(index, parent);
        detail::require(fault.empty(), fault);
        stages_.push_back(std::move(stage));
        links_.push_back({.parent = parent});
        Links& above = linksOf(parent);
        (above.lastChild == noStage ? above.firstChild : linksOf(above.lastChild).nextSibling) = index;
        above.lastChild = index;
        return index;
    }

    /// Adds a child of the stage added last.
    int add(Stage<F> stage) { return add(std::move(stage), size() - 1); }

    [[nodiscard]] int size() const { return static_cast<int>(stages_.size()); }
    [[nodiscard]] bool empty() const { return stages_.empty(); }
    [[nodiscard]] const std::vector<Stage<F>>& stages() const { return stages_; }
    [[nodiscard]] const Stage<F>& operator[](int stage) const {
        return stages_[static_cast<std::size_t>(stage)];
    }

    [[nodiscard]] int parent(int stage) const { return linksOf(stage).parent; }
    /// The first child of `noStage` is the first root.
    [[nodiscard]] int firstChild(int stage) const { return linksOf(stage).firstChild; }
    [[nodiscard]] int nextSibling(int stage) const { return linksOf(stage).nextSibling; }

    [[nodiscard]] bool isChain() const {
        return std::ranges::all_of(links_, [](const Links& links) { return links.nextSibling == noStage; });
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

    /// The stages of `path(stage)` as a chain of their own.
    [[nodiscard]] Cascade branch(int stage) const {
        Cascade chain;
        for (const int step : path(stage)) chain.add((*this)[step]);
        return chain;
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
            while (stage != noStage && nextSibling(stage) == noStage) stage = parent(stage);
            stage = nextSibling(stage);
        }
        return noStage;
    }

    template <class Sample>
        requires Feature<F, Sample>
    [[nodiscard]] bool accepts(const Sample& sample) const {
        return empty() || walk([&](int stage) { return (*this)[stage].passes(sample); }) != noStage;
    }

    static constexpr std::string_view modelName = "cascade";

    template <class Archive>
    void serialize(Archive& archive) {
        if constexpr (Archive::loading) *this = {};
        auto count = static_cast<unsigned>(size());
        archive(count);
        for (unsigned index = 0; index < count; ++index) {
            Stage<F> loaded;
            Stage<F>& stage = Archive::loading ? loaded : stages_[index];
            int above = Archive::loading ? noStage : links_[index].parent;
            archive.newLine();
            archive(above, stage.threshold, stage.trees);
            archive.refuseIf(detail::faultOfParent(static_cast<int>(index), above));
            archive.refuseIf(detail::faultOfThreshold(stage.threshold));
            if constexpr (Archive::loading) add(std::move(loaded), above);
        }
    }

    friend bool operator==(const Cascade&, const Cascade&) = default;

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

    std::vector<Stage<F>> stages_;
    std::vector<Links> links_;
    Links top_;
};

namespace detail {

/// Why `cascade` cannot be evaluated, or an empty string.
template <class F>
[[nodiscard]] std::string faultOf(const Cascade<F>& cascade) {
    for (int index = 0; index < cascade.size(); ++index) {
        const Stage<F>& stage = cascade[index];
        if (const std::string fault = detail::faultOfThreshold(stage.threshold); !fault.empty()) {
            return detail::concat("stage ", index, ": ", fault);
        }
        for (std::size_t tree = 0; tree < stage.trees.size(); ++tree) {
            if (const std::string fault = detail::faultOf(stage.trees[tree]); !fault.empty()) {
                return detail::concat("stage ", index, ", tree ", tree, ": ", fault);
            }
        }
    }
    return {};
}

}  // namespace detail
}  // namespace haarvest
