#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/core/error.hpp>
#include <haarvest/model/detail/stage_links.hpp>
#include <haarvest/model/detail/tree_fault.hpp>
#include <haarvest/model/tree.hpp>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace haarvest {

namespace detail {

[[nodiscard]] inline double passMarkOf(float threshold) {
    return threshold - 1e-5F;
}

[[nodiscard]] inline std::string faultOfThreshold(float threshold) {
    return detail::isFinite(threshold) ? "" : "a stage's threshold is not a finite number";
}

}  // namespace detail

/// A boosted classifier with a threshold.
template <class F>
struct Stage {
    std::vector<Tree<F>> trees;
    float threshold = 0;

    /// The least score that passes: a little below `threshold`, so that rounding loses no sample that set it.
    [[nodiscard]] double passMark() const { return detail::passMarkOf(threshold); }

    /// The sum of the trees' values, in order.
    template <class Sample>
        requires Feature<F, Sample>
    [[nodiscard]] double score(const Sample& sample) const {
        return detail::sumOfTrees(trees, sample);
    }

    template <class Sample>
        requires Feature<F, Sample>
    [[nodiscard]] bool passes(const Sample& sample) const {
        return score(sample) >= passMark();
    }

    friend bool operator==(const Stage&, const Stage&) = default;
};

/// A tree of stages. It accepts a sample that passes every stage on some path from a root to a leaf; with no
/// stages it accepts everything. Stages are numbered in the order added. Const use is thread-safe.
/// The base class has the members that depend on the shape alone, such as `size`, `parent` and `leaves`.
template <class F>
class Cascade : public detail::StageLinks {
public:
    /// Makes it a soft cascade: a stage's threshold is for its score plus those of the stages above it.
    bool carriesScore = false;

    /// Adds a last child of `parent`, or a last root, and returns its number.
    int add(Stage<F> stage, int parent) {
        const int index = link(parent);
        stages_.push_back(std::move(stage));
        return index;
    }

    /// Adds a child of the stage added last.
    int add(Stage<F> stage) { return add(std::move(stage), size() - 1); }

    [[nodiscard]] const std::vector<Stage<F>>& stages() const { return stages_; }
    [[nodiscard]] const Stage<F>& operator[](int stage) const {
        return stages_[static_cast<std::size_t>(stage)];
    }

    /// The stages of `path(stage)` as a chain of their own.
    [[nodiscard]] Cascade branch(int stage) const {
        Cascade chain;
        chain.carriesScore = carriesScore;
        for (const int step : path(stage)) chain.add((*this)[step]);
        return chain;
    }

    /// The score that the children of `stage` start from: 0, unless scores are carried.
    template <class Sample>
        requires Feature<F, Sample>
    [[nodiscard]] double carried(int stage, const Sample& sample) const {
        if (!carriesScore || stage == noStage) return 0;
        return carried(parent(stage), sample) + (*this)[stage].score(sample);
    }

    /// Whether the sample passes every stage of a `path`.
    template <class Sample>
        requires Feature<F, Sample>
    [[nodiscard]] bool passes(std::span<const int> path, const Sample& sample) const {
        double score = 0;
        return std::ranges::all_of(path, [&](int stage) {
            score = (carriesScore ? score : 0) + (*this)[stage].score(sample);
            return score >= (*this)[stage].passMark();
        });
    }

    template <class Sample>
        requires Feature<F, Sample>
    [[nodiscard]] bool accepts(const Sample& sample) const {
        std::vector<double> scores(carriesScore ? stages_.size() : 0);
        const auto passed = [&](int stage) {
            double score = (*this)[stage].score(sample);
            if (carriesScore) {
                if (parent(stage) != noStage) score += scores[static_cast<std::size_t>(parent(stage))];
                scores[static_cast<std::size_t>(stage)] = score;
            }
            return score >= (*this)[stage].passMark();
        };
        return empty() || walk(passed) != noStage;
    }

    static constexpr std::string_view modelName = "cascade";

    template <class Archive>
    void serialize(Archive& archive) {
        if constexpr (Archive::loading) *this = {};
        auto count = static_cast<unsigned>(size());
        archive(count);
        if (archive.version() >= 2) archive(carriesScore);
        for (unsigned index = 0; index < count; ++index) {
            Stage<F> loaded;
            Stage<F>& stage = Archive::loading ? loaded : stages_[index];
            int above = Archive::loading ? noStage : parent(static_cast<int>(index));
            archive.newLine();
            archive(above, stage.threshold, stage.trees);
            archive.refuseIf(detail::faultOfParent(static_cast<int>(index), above));
            archive.refuseIf(detail::faultOfThreshold(stage.threshold));
            if constexpr (Archive::loading) add(std::move(loaded), above);
        }
    }

    friend bool operator==(const Cascade&, const Cascade&) = default;

private:
    std::vector<Stage<F>> stages_;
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
