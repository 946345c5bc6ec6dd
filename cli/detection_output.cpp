#include "detection_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <haarvest/core/error.hpp>
#include <nlohmann/json.hpp>
#include <string_view>
#include <utility>

#include "console.hpp"

namespace cli {
namespace {

using Found = std::span<const haarvest::Detection>;

constexpr std::string_view tableRow = "{:<{}} {:>6} {:>6} {:>6} {:>6} {:>9} {:>9}\n";

std::string jsonLine(const std::string& image, Found found) {
    using Json = nlohmann::ordered_json;
    Json detections = Json::array();
    for (const auto& [box, neighbors, score] : found) {
        detections.push_back({{"x", box.x},
                              {"y", box.y},
                              {"width", box.width},
                              {"height", box.height},
                              {"score", score},
                              {"neighbors", neighbors}});
    }
    const Json line = {{"image", image}, {"detections", std::move(detections)}};
    return line.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// A spreadsheet runs a field that starts like a formula, even in quotes. "./" keeps such a name text, and it
/// still names the same file.
std::string csvField(const std::string& path) {
    const std::string text = path.find_first_of("=+-@\t\r") == 0 ? "./" + path : path;
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

std::string csvRows(const std::string& image, Found found) {
    const std::string name = csvField(image);
    std::string rows;
    for (const auto& [box, neighbors, score] : found) {
        rows += fmt::format("{},{},{},{},{},{},{}\n", name, box.x, box.y, box.width, box.height, score,
                            neighbors);
    }
    return rows;
}

std::string infoLine(const std::string& image, Found found) {
    const bool hasBlank = image.find_first_of(" \t") != std::string::npos;
    if (image.find_first_of(hasBlank ? "\r\n\"" : "\r\n") != std::string::npos) {
        haarvest::detail::fail(image,
                               ": an info list cannot hold this name; rename it, or use --format json");
    }
    std::string line = image.find_first_of("#\"'") == 0 ? "./" + image : image;
    line = fmt::format(fmt::runtime(hasBlank ? "\"{}\" {}" : "{} {}"), line, found.size());
    for (const haarvest::Detection& one : found) {
        line += fmt::format(" {} {} {} {}", one.box.x, one.box.y, one.box.width, one.box.height);
    }
    return line + '\n';
}

}  // namespace

DetectionOutput::DetectionOutput(std::string format, std::span<const std::string> images)
    : format_(std::move(format)), nameWidth_(std::string_view("image").size()) {
    for (const std::string& image : images) nameWidth_ = (std::max)(nameWidth_, image.size());
}

std::string DetectionOutput::heading() const {
    if (format_ == "csv") return "image,x,y,width,height,score,neighbors\n";
    if (format_ != "table") return {};
    return fmt::format(tableRow, "image", nameWidth_, "x", "y", "width", "height", "score", "neighbors");
}

std::string DetectionOutput::linesFor(const std::string& image, Found found) const {
    if (format_ == "json") return jsonLine(image, found);
    if (format_ == "csv") return csvRows(image, found);
    return format_ == "info" ? infoLine(image, found) : tableRows(image, found);
}

std::string DetectionOutput::tableRows(const std::string& image, Found found) const {
    const std::string name = printable(image);
    std::string rows =
        found.empty() ? fmt::format(tableRow, name, nameWidth_, '-', '-', '-', '-', '-', '-') : "";
    for (const auto& [box, neighbors, score] : found) {
        rows += fmt::format(tableRow, name, nameWidth_, box.x, box.y, box.width, box.height,
                            fmt::format("{:.3f}", score), neighbors);
    }
    return rows;
}

}  // namespace cli
