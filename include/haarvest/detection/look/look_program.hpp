#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <haarvest/detection/channel_model.hpp>
#include <haarvest/detection/look/forest.hpp>
#include <haarvest/detection/look/lens.hpp>
#include <string>
#include <vector>

namespace haarvest::detail {

/// A box on its way from a proposal to a detection.
struct Candidate {
    Rect box;  ///< in eighths of a pixel
    int neighbors = 1;
    double score = 0;     ///< the root of its odds, by which `mergeByScore` weighs boxes as their odds
    double proposal = 0;  ///< the log odds that the soft cascade gave it
    int label = 0;
};

/// The second look of a `ChannelModel`, checked and compiled. Const use is thread-safe.
class LookProgram {
public:
    /// Throws `std::invalid_argument` if the model is unsound.
    explicit LookProgram(const ChannelModel& model)
        : window(model.look.window),
          objectBox(model.look.objectBox),
          leastSize(model.leastSize),
          mostSize(model.mostSize),
          slope_(model.slope),
          offset_(model.offset) {
        const std::string fault = detail::faultOf(model);
        detail::require(fault.empty(), "the model cannot be run: ", fault);
        for (std::size_t edge = 0; edge < edges.size(); ++edge)
            edges[edge] = Forest(model.look.edges[edge], window);
        object = Forest(model.look.object, window);
        for (const ObjectClass& kind : model.classes) {
            classes.emplace_back(kind.trees, window);
            sizeOdds_.push_back(kind.sizeOdds);
        }
    }

    /// Moves the box to the object that it partly covers.
    void fit(const Octaves& picture, Candidate& candidate, Lens& lens) const {
        const Rect seen = lens.aim(picture, candidate.box, window, objectBox);
        candidate.box = fitted(seen, lens.focus(), picture.size());
    }

    /// Scores the box, names its class, and fits it once more. A hopeless one scores 0.
    void judge(const Octaves& picture, Candidate& candidate, Lens& lens) const {
        const Rect seen = lens.aim(picture, candidate.box, window, objectBox);
        const ChannelWindow cells = lens.focus();
        double logOdds = object(cells, hopeless);
        candidate.score = 0;
        if (logOdds < hopeless) return;
        candidate.box = fitted(seen, cells, picture.size());
        if (classes.size() > 1) logOdds = classify(cells, logOdds, candidate.label);
        logOdds += detail::rounded(proposalWeight * candidate.proposal) +
                   sizeOdds(candidate.label, detail::sizeOf(candidate.box));
        candidate.score = std::exp(std::clamp(logOdds, -80.0, 80.0) / 2);
    }

    [[nodiscard]] double sizeOdds(int label, double size) const {
        const std::vector<float>& odds = sizeOdds_[static_cast<std::size_t>(label)];
        const double step = std::log2(size / leastSize) * ChannelModel::sizesPerOctave;
        return odds[static_cast<std::size_t>(std::clamp(step, 0.0, static_cast<double>(odds.size() - 1)))];
    }

    /// How much more a window must score to be proposed, as objects of its size are rare.
    [[nodiscard]] double handicap(double size) const {
        double best = -Forest::maxLeaf;
        for (int label = 0; label < std::ssize(classes); ++label)
            best = (std::max)(best, sizeOdds(label, size));
        return -best * handicapWeight;
    }

    /// From 0 to 1, in single precision so that the last bits of no library's logarithm show.
    [[nodiscard]] double probability(const Candidate& candidate) const {
        return static_cast<float>(
            1 / (1 + std::exp(-detail::rounded(slope_ * 2 * std::log(candidate.score)) - offset_)));
    }

    Size window;
    Rect objectBox;
    double leastSize;
    double mostSize;
    std::array<Forest, 4> edges;
    Forest object;
    std::vector<Forest> classes;

private:
    /// Log odds from which no later tree brings a box back.
    static constexpr float hopeless = -5;
    /// The proposal is a second opinion, from other features.
    static constexpr double proposalWeight = 0.2;
    static constexpr double handicapWeight = 1.5;

    [[nodiscard]] Rect fitted(Rect box, const ChannelWindow& cells, Size picture) const {
        constexpr float furthest = 0.45F;
        const auto move = [&](std::size_t edge, int length) {
            return static_cast<int>(std::lround(std::clamp(edges[edge](cells), -furthest, furthest) *
                                                static_cast<float>(length)));
        };
        const int left = move(0, box.width);
        const int top = move(1, box.height);
        return detail::clipped({box.x + left, box.y + top, box.width + move(2, box.width) - left,
                                box.height + move(3, box.height) - top},
                               picture);
    }

    /// The log odds that it is an object and of its likeliest class. That class's trees have seen background
    /// too, so they share in the first question.
    [[nodiscard]] double classify(const ChannelWindow& cells, double logOdds, int& label) const {
        std::array<float, ChannelModel::maxClasses> all;
        const std::span scores(all.data(), classes.size());
        for (std::size_t kind = 0; kind < scores.size(); ++kind)
            scores[kind] = classes[kind](cells, 2 * hopeless);
        const auto best = std::ranges::max_element(scores);
        label = static_cast<int>(best - scores.begin());
        double rivals = 0;
        for (const float& score : scores) rivals += &score == &*best ? 0 : std::exp(double{score - *best});
        const double against = std::exp(-(logOdds + *best) / 2);
        return -std::log(against + detail::rounded(rivals * (1 + against)));
    }

    double slope_;
    double offset_;
    std::vector<std::vector<float>> sizeOdds_;
};

}  // namespace haarvest::detail
