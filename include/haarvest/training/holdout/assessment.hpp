#pragma once

// From what a detector found in held-out pictures to its report. It knows nothing of the kind of model.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/detection/class_evaluation.hpp>
#include <haarvest/training/detector_report.hpp>
#include <haarvest/training/holdout/data_split.hpp>
#include <haarvest/training/mining/collages.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// The pictures to run the detector on: the whole ones that were held out and, unless those have objects,
/// collages of them with each held-out crop pasted in once, at least as large as `object`.
[[nodiscard]] inline PictureList testScenes(const DataSplit& split, Size object, std::uint64_t seed) {
    PictureList scenes;
    std::vector<GrayImage> crops;
    for (const Picture& picture : split.heldOut.all()) {
        if (picture.isWhole()) scenes.add(picture);
    }
    if (scenes.objects() > 0) return scenes;
    for (const Picture& picture : split.heldOut.all()) {
        GrayImage loaded;
        if (!picture.isWhole()) crops.emplace_back(split.heldOut.view(picture, loaded));
    }
    if (crops.empty()) return {};
    Collages::addTo(scenes, Collages(scenes, std::move(crops), object, std::nullopt, seed));
    return scenes;
}

/// The threshold of best F1. On few pictures the very peak is luck, so it is the middle of the range of
/// thresholds that do nearly as well. Nothing without a hit.
[[nodiscard]] inline std::optional<double> thresholdOfBestF1(const Evaluation& evaluation) {
    constexpr double nearly = 0.02;
    const double best = evaluation.best().f1();
    if (best == 0) return std::nullopt;
    const std::vector<OperatingPoint> curve = evaluation.curve();
    const auto isGood = [&](const OperatingPoint& point) { return point.f1() >= best * (1 - nearly); };
    const double highest = std::ranges::find_if(curve, isGood)->threshold;
    const auto below = std::find_if(curve.rbegin(), curve.rend(), isGood).base();
    const double lowest = below == curve.end() ? (std::min)(curve.back().threshold, 0.0) : below->threshold;
    return (highest + lowest) / 2;
}

/// What a kind of model knows of why it may do badly. Each is a sentence with the cause and its remedy.
struct Diagnosis {
    std::string found;      ///< a cause that shows in this data, if any
    std::string otherwise;  ///< what is likely if nothing shows and pictures are not scarce
};

[[nodiscard]] inline std::string adviceFor(const DetectorReport& report, const DataSplit& split,
                                           const Diagnosis& diagnosis) {
    constexpr std::size_t fewSources = 40;
    if (report.quality == Quality::good)
        return "Pictures on which this model goes wrong would help most: add them and train again.";
    if (report.quality != Quality::unknown && !diagnosis.found.empty()) return diagnosis.found;
    if (report.quality == Quality::unknown) {
        return detail::concat("It cannot be measured, because ", split.whyUnmeasured,
                              ". Add other pictures, or give marked scenes for validation.");
    }
    if (split.sources >= fewSources) return diagnosis.otherwise;
    return detail::concat("The likely cause is that the objects come from only ", split.sources,
                          " distinct pictures; add new ones, rather than copies.");
}

/// `all` has every box found in the `testScenes`, and `kept` those that the finished model gives by default.
/// The caller adds the reason, the threshold, and the boxes that it could not use.
[[nodiscard]] inline DetectorReport assess(const DataSplit& split, std::span<const std::string> names,
                                           const ClassEvaluation& allByClass,
                                           const ClassEvaluation& keptByClass, const Diagnosis& diagnosis) {
    const Evaluation all = allByClass.pooled();
    constexpr double leastFair = 0.6;
    constexpr double leastGood = 0.85;
    DetectorReport report{.copies = split.copies, .twoRoles = split.twoRoles};
    if (all.objects() > 0) {
        const OperatingPoint point = keptByClass.pooled().curve().back();
        const double precision = allByClass.averagePrecision();
        for (std::size_t label = 0; names.size() > 1 && label < names.size(); ++label) {
            const Evaluation& own = allByClass.classes()[label];
            const OperatingPoint kept = keptByClass.classes()[label].curve().back();
            report.classes.push_back(
                {names[label], own.objects(), own.averagePrecision(), kept.recall, kept.precision});
        }
        report.averagePrecision = precision;
        report.quality = precision < leastFair   ? Quality::poor
                         : precision < leastGood ? Quality::fair
                                                 : Quality::good;
        report.recall = point.recall;
        report.precision = point.precision;
        report.unseenPictures = all.images();
        report.unseenObjects = all.objects();
        report.falseAlarmsPerPicture =
            static_cast<double>(point.falseAlarms) / static_cast<double>(all.images());
        const bool pasted = std::ranges::none_of(split.heldOut.all(), [](const Picture& one) {
            return one.isWhole() && !one.labels.boxes.empty();
        });
        report.measuredOn =
            pasted ? detail::concat(
                         all.objects(),
                         " crops pasted onto backgrounds, none of them learnt; real scenes are harder")
                   : detail::concat(all.objects(), " objects in ", all.images(),
                                    " pictures that were not learnt");
    }
    report.advice = detail::adviceFor(report, split, diagnosis);
    return report;
}

}  // namespace haarvest::detail
