#pragma once

#include <cstddef>
#include <haarvest/detection/any_model.hpp>
#include <haarvest/detection/error_analysis.hpp>
#include <haarvest/detection/scan_statistics.hpp>
#include <haarvest/imaging/color_image.hpp>
#include <haarvest/io/positives.hpp>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "eval.hpp"

namespace cli {

struct Report {
    const EvalOptions& options;
    const haarvest::AnyModel& model;
    const std::vector<haarvest::io::Scene>& scenes;
    const haarvest::ErrorAnalysis& analysis;
    haarvest::OperatingPoint suggested;
    haarvest::ScanStatistics statistics;
    std::size_t surveyed = 0;  ///< the number of pictures behind `statistics`

    /// Of the classes that are scored.
    [[nodiscard]] const std::vector<std::string>& names() const { return analysis.classes().names(); }
    [[nodiscard]] bool isOfChannels() const { return std::holds_alternative<haarvest::ChannelModel>(model); }
};

/// One web page that needs no other file and no script.
std::string reportPage(const Report& report);

// Its parts that hold pictures.
std::string missesSection(const Report& report);
std::string falseAlarmsSection(const Report& report);
std::string modelSection(const Report& report);

/// `text` as it must be written in an element or a quoted attribute.
std::string escaped(std::string_view text);

/// A class's name after a dot of its colour.
std::string classTag(const Report& report, std::size_t label);

/// Such as "12.5%".
std::string percent(double share);

/// A region that overlaps a grey or RGB picture, at another size and in RGB.
haarvest::Image resampled(haarvest::ImageView picture, haarvest::Rect region, haarvest::Size size);

/// The picture as a JPEG file in an address.
std::string dataUrl(haarvest::ImageView picture);

/// A box in SVG, in the class `style`.
std::string outline(haarvest::Rect box, std::string_view style);

}  // namespace cli
