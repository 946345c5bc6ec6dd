#include "detection_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <haarvest/core/error.hpp>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string_view>
#include <utility>

#include "console.hpp"

namespace cli {
namespace {

using Found = std::span<const haarvest::Detection>;

constexpr std::string_view tableRow = "{:<{}} {:>6} {:>6} {:>6} {:>6} {:>9} {:>9}\n";

std::string jsonLine(const std::string& image, std::optional<std::size_t> frame, Found found,
                     const std::string& label) {
    using Json = nlohmann::ordered_json;
    Json detections = Json::array();
    for (const auto& [box, neighbors, score] : found) {
        detections.push_back({{"x", box.x},
                              {"y", box.y},
                              {"width", box.width},
                              {"height", box.height},
                              {"score", score},
                              {"neighbors", neighbors},
                              {"label", label.empty() ? Json() : Json(label)}});
    }
    Json line = {{"image", image}};
    if (frame) line["frame"] = *frame;
    line["detections"] = std::move(detections);
    return line.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// A picture's name as one field. If it starts with one of `leaders` it gets "./" in front, which names the
/// same file, and if it holds one of `separators` it is quoted.
std::string fieldOf(const std::string& path, const char* leaders, const char* separators) {
    std::string name = path.find_first_of(leaders) == 0 ? "./" + path : path;
    if (name.find_first_of(separators) == std::string::npos) return name;
    std::ostringstream field;
    field << std::quoted(name, '"', '"');
    return field.str();
}

std::string csvRows(const std::string& image, Found found) {
    // A spreadsheet runs a field that starts like a formula, even in quotes.
    const std::string name = fieldOf(printable(image), "=+-@", ",;\"");
    std::string rows;
    for (const auto& [box, neighbors, score] : found) {
        rows += fmt::format("{},{},{},{},{},{},{}\n", name, box.x, box.y, box.width, box.height, score,
                            neighbors);
    }
    return rows;
}

std::string infoLine(const std::string& image, Found found) {
    if (printable(image) != image)
        throw haarvest::Error(image +
                              ": an info list cannot hold this name; rename it, or use --format json");
    std::string line = fmt::format("{} {}", fieldOf(image, "#'", " \",;"), found.size());
    for (const haarvest::Detection& one : found) {
        line += fmt::format(" {} {} {} {}", one.box.x, one.box.y, one.box.width, one.box.height);
    }
    return line + '\n';
}

}  // namespace

std::string frameName(const std::string& stream, std::size_t frame) {
    return fmt::format("{}#{}", stream == "-" ? "stdin" : stream, frame);
}

DetectionOutput::DetectionOutput(std::string format, std::span<const std::string> images, std::string label)
    : format_(std::move(format)), label_(std::move(label)), nameWidth_(std::string_view("image").size()) {
    for (const std::string& image : images) nameWidth_ = (std::max)(nameWidth_, image.size());
}

std::string DetectionOutput::heading() const {
    if (format_ == "csv") return "image,x,y,width,height,score,neighbors\n";
    if (format_ != "table") return {};
    return fmt::format(tableRow, "image", nameWidth_, "x", "y", "width", "height", "score", "neighbors");
}

std::string DetectionOutput::linesFor(const std::string& image, Found found,
                                      std::optional<std::size_t> frame) const {
    if (format_ == "json") return jsonLine(image, frame, found, label_);
    const std::string name = frame ? frameName(image, *frame) : image;
    if (format_ == "csv") return csvRows(name, found);
    return format_ == "info" ? infoLine(name, found) : tableRows(name, found);
}

std::vector<haarvest::io::CaptionedBox> DetectionOutput::captionsOf(Found found) const {
    std::vector<haarvest::io::CaptionedBox> boxes;
    for (const haarvest::Detection& one : found)
        boxes.push_back({one.box, fmt::format("{}{}{:.2f}", label_, label_.empty() ? "" : " ", one.score)});
    return boxes;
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
