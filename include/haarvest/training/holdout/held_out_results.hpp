#pragma once

#include <cstddef>
#include <haarvest/detection/class_evaluation.hpp>
#include <haarvest/detection/detector.hpp>
#include <haarvest/training/holdout/assessment.hpp>
#include <optional>
#include <vector>

namespace haarvest::detail {

/// All that a detector finds in marked pictures. It borrows both.
class HeldOutResults {
public:
    HeldOutResults(const Detector& detector, const PictureList& scenes, Workers& workers)
        : detector_(detector), scenes_(scenes), found_(scenes.all().size()) {
        workers.forEach(found_.size(), [&](std::size_t index, std::size_t /*worker*/) {
            const Picture& picture = scenes.all()[index];
            GrayImage gray;
            Image full;
            found_[index] = detector.detectLabeled(
                detector.seesOnlyGray() ? ImageView(scenes.view(picture, gray)) : scenes.color(picture, full),
                {.threads = 1, .all = true});
        });
    }

    /// Of the boxes that the detector gives with these options.
    [[nodiscard]] ClassEvaluation evaluated(const DetectOptions& options) const {
        ClassEvaluation evaluation(detector_.labels().size());
        for (std::size_t index = 0; index < found_.size(); ++index) {
            std::vector<LabeledDetection> kept = found_[index];
            std::erase_if(kept, [&](const Detection& one) { return !detector_.keeps(one, options); });
            const Picture& picture = scenes_.all()[index];
            evaluation.add(kept, picture.labels.boxes, picture.classesAmong(detector_.labels()),
                           picture.labels.ignored);
        }
        return evaluation;
    }

private:
    const Detector& detector_;
    const PictureList& scenes_;
    std::vector<std::vector<LabeledDetection>> found_;
};

/// Runs a detector that has no threshold yet on the `testScenes`, and chooses one.
[[nodiscard]] inline DetectorReport measure(const Detector& detector, const DataSplit& split,
                                            const PictureList& scenes, const Diagnosis& diagnosis,
                                            Workers& workers) {
    const HeldOutResults results(detector, scenes, workers);
    const std::optional<double> threshold =
        detail::thresholdOfBestF1(results.evaluated({.minScore = 0}).pooled());
    DetectorReport report = detail::assess(
        split, detector.labels(), results.evaluated({.all = true}),
        results.evaluated(threshold ? DetectOptions{.minScore = *threshold} : DetectOptions{}), diagnosis);
    report.threshold = threshold;
    return report;
}

}  // namespace haarvest::detail
