#pragma once

// How the second look fits and scores a box. The embedded detector uses this too.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/detection/look/boxes.hpp>
#include <haarvest/detection/look/candidates.hpp>
#include <haarvest/detection/look/forest_view.hpp>
#include <span>

namespace haarvest::detail {

inline constexpr int sizesPerOctave = 3;
inline constexpr std::size_t maxClasses = 256;

/// `Trees` sums as a `ForestView` does. A lens has the `aim` and the `focus` of a `Lens`, for its kind of
/// picture.
template <class Trees, template <class> class List>
struct LookRules {
    Size window;
    Rect objectBox;
    double leastSize = 0;
    double mostSize = 0;
    double slope = 1;
    double offset = 0;
    std::array<Trees, 4> edges{};
    Trees object{};
    List<Trees> classes{};
    List<List<float>> oddsOfSizes{};  ///< for each class

    /// Moves the box to the object that it partly covers.
    void fit(const auto& picture, Candidate& candidate, auto& lens) const {
        const Rect seen = lens.aim(picture, candidate.box, window, objectBox);
        candidate.box = fitted(seen, lens.focus(), picture.size());
    }

    /// Scores the box, names its class, and fits it once more. A hopeless one scores 0.
    void judge(const auto& picture, Candidate& candidate, auto& lens) const {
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
        const List<float>& odds = oddsOfSizes[static_cast<std::size_t>(label)];
        const double step = std::log2(size / leastSize) * sizesPerOctave;
        return odds[static_cast<std::size_t>(std::clamp(step, 0.0, static_cast<double>(odds.size() - 1)))];
    }

    /// How much more a window must score to be proposed, as objects of its size are rare. That saves time
    /// where windows are many, and so only small ones have it.
    [[nodiscard]] double handicap(double size) const {
        constexpr double smallSize = 28;
        if (size >= smallSize) return 0;
        double best = -ForestView::maxLeaf;
        for (int label = 0; const List<float>& odds : oddsOfSizes)
            best = (std::max)(best, sizeOdds(label++, size) - (std::ranges::max)(odds));
        return -best * handicapWeight;
    }

    /// From 0 to 1, in single precision so that the last bits of no library's logarithm show.
    [[nodiscard]] double probability(const Candidate& candidate) const {
        return static_cast<float>(
            1 / (1 + std::exp(-detail::rounded(slope * 2 * std::log(candidate.score)) - offset)));
    }

private:
    /// Log odds from which no later tree brings a box back.
    static constexpr float hopeless = -5;
    /// The proposal is a second opinion, from other features.
    static constexpr double proposalWeight = 0.25;
    static constexpr double handicapWeight = 2;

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
        std::array<float, maxClasses> all;
        const std::span scores(all.data(), classes.size());
        for (std::size_t kind = 0; kind < scores.size(); ++kind)
            scores[kind] = classes[kind](cells, hopeless);
        const auto best = std::ranges::max_element(scores);
        label = static_cast<int>(best - scores.begin());
        double rivals = 0;
        for (const float& score : scores) rivals += &score == &*best ? 0 : std::exp(double{score - *best});
        const double against = std::exp(-(logOdds + *best) / 2);
        return -std::log(against + detail::rounded(rivals * (1 + against)));
    }
};

}  // namespace haarvest::detail
