#pragma once

#include <cstddef>
#include <haarvest/cascade/report.hpp>
#include <optional>
#include <string_view>

namespace haarvest {

/// How the training of a detector went.
struct DetectorReport {
    CascadeEnd reason = CascadeEnd::stagesReached;
    /// The product, over the stages, of the share that each accepts of the objects that it did not fit. Unset
    /// if there were too few sources to hold any out.
    std::optional<double> recall{};
    /// With default `DetectOptions`, on `unseenPictures` pictures that were not mined. Unset if there were
    /// none.
    std::optional<double> falseAlarmsPerPicture{};
    std::size_t unseenPictures = 0;
    /// What data would help most, as a sentence.
    std::string_view advice{};
};

namespace detail {

[[nodiscard]] inline std::string_view adviceFor(const DetectorReport& report, std::size_t sources) {
    const bool alarms = report.falseAlarmsPerPicture.value_or(1) > 0.2;
    if (sources < 100 || report.recall.value_or(0) < 0.9) {
        return "More pictures of the object would help most, above all new ones rather than copies.";
    }
    if (report.reason == CascadeEnd::stagesReached && alarms) return "More stages would help most.";
    if (report.reason == CascadeEnd::negativesUsedUp || alarms) {
        return "More backgrounds would help most, of the places where the detector will work.";
    }
    return "Pictures on which this model goes wrong would help most: add them and train again.";
}

}  // namespace detail
}  // namespace haarvest
