#pragma once

// Boxes between the looks, and how they are merged. The embedded detector uses this too.

#include <algorithm>
#include <cmath>
#include <haarvest/detection/look/boxes.hpp>
#include <haarvest/detection/merging.hpp>
#include <haarvest/features/channels/layout.hpp>
#include <span>
#include <tuple>

namespace haarvest::detail {

/// A box on its way from a proposal to a detection.
struct Candidate {
    Rect box;  ///< in eighths of a pixel
    int neighbors = 1;
    double score = 0;     ///< the root of its odds, by which `mergeByScore` weighs boxes as their odds
    double proposal = 0;  ///< the log odds that the soft cascade gave it
    int label = 0;
};

/// The overlaps from which boxes are merged. Several looks at one object find it more often than one.
inline constexpr double proposalOverlap = 0.6;
inline constexpr double trainingOverlap = 0.5;
inline constexpr double fittedOverlap = 0.75;
inline constexpr double objectOverlap = 0.45;

/// A step of several cells asks for speed: then all neighbours in its grid share a look.
[[nodiscard]] constexpr double proposalOverlapAt(int step) {
    return step > CellGrid::cell ? 0.35 : proposalOverlap;
}

/// For the window at (x, y) of a layer, to which the soft cascade gave `sum`.
[[nodiscard]] inline Candidate proposalAt(int x, int y, double sum, Rect object, Size layer, Size picture) {
    // Gentle boosting's score is half of the log odds.
    const double score = std::clamp(sum, -40.0, 40.0);
    return {detail::boxInPicture({x + object.x, y + object.y, object.width, object.height}, layer, picture),
            1, std::exp(score), 2 * score};
}

/// Boxes of all classes together, so that rivals on one object leave only the best.
[[nodiscard]] inline std::span<Candidate> mergeCandidates(std::span<Candidate> boxes,
                                                          std::span<MergeSlot> slots, double overlap) {
    return haarvest::mergeByScore(boxes, slots,
                                  {.joinOverlap = overlap, .dropOverlap = overlap, .dropInside = 2});
}

/// Leaves one box for each object. One that lies on a better one may show a part of it, but may also show an
/// object behind it, so it stays, with lower odds.
[[nodiscard]] inline std::span<Candidate> mergeJudged(std::span<Candidate> judged,
                                                      std::span<MergeSlot> slots) {
    constexpr double damping = 0.5;
    return haarvest::mergeByScore(
        judged, slots,
        {.joinOverlap = objectOverlap, .dropOverlap = objectOverlap, .dropInside = 2, .damping = damping});
}

template <class Labeled>
void sortFromBest(std::span<Labeled> found) {
    std::ranges::sort(found, {}, [](const Labeled& one) {
        return std::tuple(-one.score, one.box.y, one.box.x, one.box.width, one.box.height, one.label);
    });
}

}  // namespace haarvest::detail
