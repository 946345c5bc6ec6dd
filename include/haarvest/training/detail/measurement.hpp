#pragma once

// The report on a cascade of fixed windows.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/training/holdout/held_out_results.hpp>
#include <haarvest/training/objects/window_layout.hpp>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// How many of the marked objects a window cannot match.
struct Misfits {
    std::size_t all = 0;
    std::size_t tooSmall = 0;
    std::size_t otherShape = 0;

    Misfits(const DataSplit& split, const WindowLayout& layout, const WindowRecipe& recipe) {
        // At this ratio of aspects, boxes of one centre and area overlap by only 0.6.
        constexpr double mostRatio = 1.78;
        for (const PictureList* side : {&split.learnt, &split.heldOut}) {
            for (const Picture& picture : side->all()) {
                for (const Rect box : picture.labels.boxes) {
                    const double ratio =
                        1.0 * box.width * layout.object.height / box.height / layout.object.width;
                    ++all;
                    if (layout.isTooSmall(picture, box, recipe)) ++tooSmall;
                    if (ratio > mostRatio || ratio < 1 / mostRatio) ++otherShape;
                }
            }
        }
    }
};

[[nodiscard]] inline Diagnosis diagnose(const Misfits& misfits, Size window, CascadeEnd reason) {
    constexpr std::size_t part = 5;  // a cause counts if it touches this part of the objects
    Diagnosis diagnosis{
        {},
        "The likely cause is that the objects vary too much in grey for one fixed window; mark a "
        "rigid part of them, train a model for each view, or add many more pictures."};
    if (misfits.tooSmall * part > misfits.all) {
        diagnosis.found = detail::concat("The likely cause is that ", misfits.tooSmall, " of ", misfits.all,
                                         " objects are too small for the ", window,
                                         " window; give a smaller one, or enlarge the pictures.");
    } else if (misfits.otherShape * part > misfits.all) {
        diagnosis.found = detail::concat("The likely cause is that ", misfits.otherShape, " of ", misfits.all,
                                         " boxes have another shape than the ", window,
                                         " window; train a model for each shape.");
    } else if (reason == CascadeEnd::stagesReached) {
        diagnosis.found = "The likely cause is that it has too few stages; allow more.";
    }
    return diagnosis;
}

[[nodiscard]] inline DetectorReport measureCascade(const Detector& detector, const DataSplit& split,
                                                   const WindowLayout& layout, const WindowRecipe& recipe,
                                                   CascadeEnd reason, std::uint64_t seed, Workers& workers) {
    const Misfits misfits(split, layout, recipe);
    DetectorReport report = detail::measure(detector, split, detail::testScenes(split, layout.window, seed),
                                            detail::diagnose(misfits, layout.window, reason), workers);
    report.reason = reason;
    report.tooSmall = misfits.tooSmall;
    return report;
}

}  // namespace haarvest::detail
