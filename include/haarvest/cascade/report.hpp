#pragma once

#include <cstddef>
#include <haarvest/core/error.hpp>
#include <haarvest/model/cascade.hpp>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace haarvest {

/// Why a branch of a cascade, or the whole training, ended.
enum class CascadeEnd {
    falseAlarmReached,
    stagesReached,
    negativesUsedUp,
    positivesUsedUp,
    noSplitFound,
    stoppedByObserver,
    noProgress,
};

[[nodiscard]] constexpr std::string_view describe(CascadeEnd reason) {
    switch (reason) {
        case CascadeEnd::falseAlarmReached:
            return "the false-alarm target was reached";
        case CascadeEnd::stagesReached:
            return "the number of stages was reached";
        case CascadeEnd::negativesUsedUp:
            return "the negatives are used up";
        case CascadeEnd::positivesUsedUp:
            return "no positive passes the earlier stages";
        case CascadeEnd::noSplitFound:
            return "no feature splits the remaining samples";
        case CascadeEnd::noProgress:
            return "a further stage would reject next to nothing";
        case CascadeEnd::stoppedByObserver:
            break;
    }
    return "the observer stopped the training";
}

/// One stage, finished or in training. Its rates are shares of the samples that it was trained on.
struct StageReport {
    int stage = noStage;  ///< its number, once it is in the cascade
    int parent = noStage;
    int depth = 0;    ///< 0 for a root
    int cluster = 0;  ///< which of the `clusters` that the parent's positives were divided into
    int clusters = 1;
    std::size_t positives = 0;
    std::size_t heldOut = 0;
    std::size_t negatives = 0;
    double passRate = 1;  ///< the share of all negatives that reach this stage
    std::size_t trees = 0;
    std::size_t nodes = 0;
    double hitRate = 1;
    double heldOutHitRate = 1;
    double falseAlarm = 1;

    friend bool operator==(const StageReport&, const StageReport&) = default;
};

enum class CascadeEvent {
    mined,  ///< the samples for a new stage are ready
    tree,   ///< a stage in training has one more tree; if it is a cluster's, it may yet be dropped
    stage,  ///< a stage has joined the cascade
    level,  ///< the cascade has grown by a whole level: the moment to save a checkpoint
};

/// What an observer is told. The references are valid during the call.
template <class F>
struct CascadeProgress {
    CascadeEvent event;
    const StageReport& stage;   ///< for `level`, the last one added
    const Cascade<F>& cascade;  ///< always whole levels, from which `continueCascade` resumes exactly
};

struct BranchReport {
    int leaf = noStage;
    CascadeEnd reason = CascadeEnd::stagesReached;
    std::optional<double> falseAlarm{};  ///< the share of all negatives that pass its path, if measured

    friend bool operator==(const BranchReport&, const BranchReport&) = default;
};

struct CascadeReport {
    CascadeEnd reason = CascadeEnd::stagesReached;  ///< that of the branch that ended last
    double recall = 0;                              ///< the share of all fitted positives that are accepted
    std::optional<double> heldOutRecall{};
    /// The sum of the branches' rates, if all were measured. A negative that passes two counts twice.
    std::optional<double> falseAlarm{};
    std::vector<StageReport> stages{};     ///< those that this call added, in that order
    std::vector<BranchReport> branches{};  ///< in the order in which they ended

    friend bool operator==(const CascadeReport&, const CascadeReport&) = default;
};

/// A few lines for people to read.
inline std::ostream& operator<<(std::ostream& out, const CascadeReport& report) {
    out << "Training ended because " << haarvest::describe(report.reason) << ".\n";
    out << "Recall: " << report.recall << '\n';
    if (report.heldOutRecall) out << "Recall on held-out positives: " << *report.heldOutRecall << '\n';
    if (report.falseAlarm) out << "False-alarm rate: " << *report.falseAlarm << '\n';
    if (report.branches.size() < 2) return out;
    for (const BranchReport& branch : report.branches) {
        out << "The branch to stage " << branch.leaf << " ended because " << haarvest::describe(branch.reason)
            << ".\n";
    }
    return out;
}

/// The tree of stages as text, one line for each, with every branch indented below its fork.
template <class F>
[[nodiscard]] std::string outline(const Cascade<F>& cascade) {
    const auto counted = [](std::size_t count, const char* noun) {
        return detail::concat(count, ' ', noun, count == 1 ? "" : "s");
    };
    std::string text;
    std::vector<std::string> margins(cascade.stages().size());
    int stage = cascade.firstChild(noStage);
    while (stage != noStage) {
        const int parent = cascade.parent(stage);
        const bool isLast = cascade.nextSibling(stage) == noStage;
        const bool forks = !isLast || cascade.firstChild(parent) != stage;
        const std::string margin = parent == noStage ? "" : margins[static_cast<std::size_t>(parent)];
        margins[static_cast<std::size_t>(stage)] = forks ? margin + (isLast ? "   " : "|  ") : margin;
        std::size_t nodes = 0;
        for (const Tree<F>& tree : cascade[stage].trees) nodes += tree.nodes.size();
        text += detail::concat(margin, forks ? "+- " : "", "stage ", stage, ": ",
                               counted(cascade[stage].trees.size(), "tree"), ", ", counted(nodes, "feature"),
                               '\n');
        stage = cascade.firstChild(stage) != noStage ? cascade.firstChild(stage) : cascade.fallback(stage);
    }
    return text;
}

}  // namespace haarvest
