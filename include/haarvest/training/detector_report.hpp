#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/cascade/report.hpp>
#include <haarvest/core/error.hpp>
#include <haarvest/core/geometry.hpp>
#include <iomanip>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace haarvest {

/// By average precision: poor below 0.6, and good from 0.85.
enum class Quality { unknown, poor, fair, good };

[[nodiscard]] constexpr std::string_view describe(Quality quality) {
    if (quality == Quality::unknown) return "unknown";
    return quality == Quality::poor ? "poor" : quality == Quality::fair ? "fair" : "good";
}

struct MarkedBox {
    std::string picture;  ///< its file, or else its kind and its index in its source
    Rect box;
};

/// One class's part of a `DetectorReport`. The figures mean nothing without objects.
struct ClassReport {
    std::string name;
    std::size_t unseenObjects = 0;
    double averagePrecision = 0;
    double recall = 0;
    double precision = 0;
};

/// How the training of a detector went. The figures are the real detector's, at an overlap of a half, on
/// pictures that it did not learn from. They are unset if there were none, or if training was stopped.
struct DetectorReport {
    CascadeEnd reason = CascadeEnd::stagesReached;
    /// This, `precision` and the false alarms are of the boxes that the model gives by default.
    std::optional<double> recall{};
    std::optional<double> falseAlarmsPerPicture{};
    std::size_t unseenPictures = 0;
    /// The likely cause of the errors, and what would help. Empty if training was stopped or made no stage.
    std::string advice{};
    std::optional<double> precision{};
    std::optional<double> averagePrecision{};  ///< of all boxes, the weaker ones too
    Quality quality = Quality::unknown;
    std::size_t unseenObjects = 0;
    std::string measuredOn{};  ///< in words
    std::size_t copies = 0;    ///< pictures with the very pixels of an earlier one
    /// Backgrounds that are also marked, and validation pictures that are also learnt. They lost that role.
    std::vector<std::string> twoRoles{};
    std::size_t tooSmall = 0;  ///< objects that the model cannot find, for their size
    /// Boxes that look like background and unlike the others. They were not learnt.
    std::vector<MarkedBox> suspects{};
    std::optional<double> threshold{};   ///< the least score, which the model stores
    std::vector<ClassReport> classes{};  ///< if there are several; `averagePrecision` is their mean
};

/// A few lines for people to read. The first is the verdict.
inline std::ostream& operator<<(std::ostream& out, const DetectorReport& report) {
    constexpr std::size_t mostNamed = 10;
    constexpr std::size_t fewObjects = 30;
    const auto decimal = [](std::optional<double> value, int places, double factor = 1) {
        return detail::concat(std::fixed, std::setprecision(places), factor * value.value_or(0));
    };
    const auto list = [&](const auto& items, const char* heading, auto show) {
        if (!items.empty()) out << heading << items.size() << '\n';
        for (std::size_t i = 0; i < (std::min)(items.size(), mostNamed); ++i)
            out << "  " << show(items[i]) << '\n';
        if (items.size() > mostNamed) out << "  and " << items.size() - mostNamed << " more\n";
    };
    if (!report.advice.empty()) {
        out << (report.quality == Quality::unknown ? "This model's quality is " : "This model is ")
            << haarvest::describe(report.quality) << ". " << report.advice << '\n';
    }
    if (report.averagePrecision) {
        out << "Average precision " << decimal(report.averagePrecision, 2) << ", recall "
            << decimal(report.recall, 1, 100) << "%, precision " << decimal(report.precision, 1, 100) << "%, "
            << decimal(report.falseAlarmsPerPicture, 2) << " false alarms per picture.\n"
            << "Measured on " << report.measuredOn
            << (report.unseenObjects < fewObjects ? ". So few give only a rough guide.\n" : ".\n");
    }
    for (const ClassReport& kind : report.classes) {
        out << "  " << kind.name << ": " << kind.unseenObjects << " objects";
        if (kind.unseenObjects > 0) {
            out << ", average precision " << decimal(kind.averagePrecision, 2) << ", recall "
                << decimal(kind.recall, 1, 100) << "%, precision " << decimal(kind.precision, 1, 100) << '%';
        }
        out << '\n';
    }
    out << "Training stopped because " << haarvest::describe(report.reason) << ".\n";
    if (report.tooSmall > 0) out << "Objects too small for the window: " << report.tooSmall << '\n';
    if (report.copies > 0) out << "Pictures that are copies of others: " << report.copies << '\n';
    list(report.twoRoles, "Pictures given in two roles, and so not used as background or for validation: ",
         [](const std::string& name) { return name; });
    list(report.suspects, "Boxes that look like mistakes, and were not learnt: ", [](const MarkedBox& one) {
        return detail::concat(one.picture, ": ", one.box);
    });
    return out;
}

}  // namespace haarvest
