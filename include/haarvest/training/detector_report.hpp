#pragma once

#include <cstddef>
#include <haarvest/cascade/report.hpp>
#include <haarvest/core/error.hpp>
#include <iomanip>
#include <optional>
#include <ostream>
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
    /// What data would help most, as a sentence. Empty if training was stopped or made no stage, and so
    /// nothing was measured.
    std::string_view advice{};
};

/// A few lines for people to read.
inline std::ostream& operator<<(std::ostream& out, const DetectorReport& report) {
    const auto decimal = [](double value, int places) {
        return detail::concat(std::fixed, std::setprecision(places), value);
    };
    out << "Training stopped because " << haarvest::describe(report.reason) << ".\n";
    if (report.advice.empty()) return out;
    if (report.recall) {
        out << "Recall on held-out objects: " << decimal(100 * *report.recall, 1) << "%\n";
    } else {
        out << "Recall is unknown: there are too few distinct objects to hold any out.\n";
    }
    if (report.falseAlarmsPerPicture) {
        out << "False alarms per picture: " << decimal(*report.falseAlarmsPerPicture, 2) << ", on "
            << report.unseenPictures << " that were not mined\n";
    } else {
        out << "False alarms per picture are unknown: there are too few pictures to hold any out.\n";
    }
    return out << report.advice << '\n';
}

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
