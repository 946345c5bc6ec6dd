#pragma once

#include <cstddef>
#include <haarvest/core/geometry.hpp>
#include <haarvest/core/threads.hpp>
#include <haarvest/grouping/rect_traits.hpp>
#include <limits>
#include <vector>

namespace haarvest {

/// One object found.
struct Detection {
    Rect box;
    int neighbors = 0;  ///< how many windows were merged into it
    /// Higher is surer: how far its windows were from failing the stages. It is comparable between images for
    /// one model and one set of options.
    double score = 0;

    friend bool operator==(const Detection&, const Detection&) = default;
};

/// Lets a detection stand wherever a box does.
template <>
struct RectTraits<Detection> {
    static constexpr BasicRect<int> get(const Detection& found) { return RectTraits<Rect>::get(found.box); }
    static constexpr void set(Detection& found, const BasicRect<int>& box) {
        RectTraits<Rect>::set(found.box, box);
    }
};

/// One object found, with its class.
struct LabeledDetection : Detection {
    int label = 0;  ///< an index into `Detector::labels`

    friend bool operator==(const LabeledDetection&, const LabeledDetection&) = default;
};

template <>
struct RectTraits<LabeledDetection> : RectTraits<Detection> {};

struct DetectOptions {
    /// Limits, past which a search is refused.
    static constexpr int maxScales = 4096;
    static constexpr double minScale = 0.25;
    static constexpr int maxStep = 256;
    static constexpr std::size_t maxWindows = 2'000'000;  ///< accepted in one picture

    /// The ratio between one object size and the next; above 1.
    double scaleFactor = 1.1;
    /// A detection needs more windows than this. 0 returns the windows themselves, ungrouped.
    int minNeighbors = 3;
    /// Detections that score less are left out. If it is set, it replaces the model's own threshold.
    double minScore = -std::numeric_limits<double>::infinity();
    /// Limits on the size of a box. A side of 0 sets no limit.
    Size minSize{};
    Size maxSize{};
    Threads threads{};
    /// The part of the image to search. `Rect{}` means all of it.
    Rect region{};
    /// Also finds the model's mirror image, such as the other profile of a face.
    bool mirror = false;
    /// The distance between windows, in pixels of the shrunken image. 0 takes every second window for small
    /// objects, and then those between them wherever one has come near to being accepted.
    int step = 0;
    /// Object sizes to search, as multiples of the model's, instead of the powers of `scaleFactor`.
    std::vector<double> scales{};
    /// Runs only this many stages from the root. 0 runs all.
    int stageLimit = 0;
    /// Gives exactly the boxes of OpenCV's `detectMultiScale`, with its faults.
    bool openCv = false;
    /// Also gives the weaker boxes: those below the model's threshold, and those with few windows.
    bool all = false;
    /// With `openCv`, scores are OpenCV's level weights: the best sum of the last stage among a box's
    /// windows.
    bool levelWeights = false;
};

}  // namespace haarvest
