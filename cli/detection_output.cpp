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

using Found = std::span<const haarvest::LabeledDetection>;
using Labels = std::span<const std::string>;

constexpr std::string_view tableRow = "{:<{}} {:>6} {:>6} {:>6} {:>6} {:>9} {:>9}{}\n";

std::string jsonLine(const std::string& image, std::optional<std::size_t> frame, Found found, Labels labels) {
    using Json = nlohmann::ordered_json;
    Json detections = Json::array();
    for (const haarvest::LabeledDetection& one : found) {
        const auto& [box, neighbors, score] = static_cast<const haarvest::Detection&>(one);
        const std::string& label = labels[static_cast<std::size_t>(one.label)];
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

/// A name as one field. If it starts with one of `leaders` it gets `guard` in front, which by default names
/// the same file, and if it holds one of `separators` it is quoted.
std::string fieldOf(const std::string& path, const char* leaders, const char* separators,
                    const char* guard = "./") {
    std::string name = path.find_first_of(leaders) == 0 ? guard + path : path;
    if (name.find_first_of(separators) == std::string::npos) return name;
    std::ostringstream field;
    field << std::quoted(name, '"', '"');
    return field.str();
}

std::string csvRows(const std::string& image, Found found, Labels labels) {
    // A spreadsheet runs a field that starts like a formula, even in quotes.
    const std::string name = fieldOf(printable(image), "=+-@", ",;\"");
    std::string rows;
    for (const haarvest::LabeledDetection& one : found) {
        const auto& [box, neighbors, score] = static_cast<const haarvest::Detection&>(one);
        const std::string& label = labels[static_cast<std::size_t>(one.label)];
        rows += fmt::format("{},{},{},{},{},{},{}{}\n", name, box.x, box.y, box.width, box.height, score,
                            neighbors,
                            labels.size() > 1 ? "," + fieldOf(printable(label), "=+-@", ",;\"", "'") : "");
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

DetectionOutput::DetectionOutput(std::string format, std::span<const std::string> images,
                                 std::vector<std::string> labels)
    : format_(std::move(format)), labels_(std::move(labels)), nameWidth_(std::string_view("image").size()) {
    for (const std::string& image : images) nameWidth_ = (std::max)(nameWidth_, image.size());
}

std::string DetectionOutput::heading() const {
    if (format_ == "csv")
        return fmt::format("image,x,y,width,height,score,neighbors{}\n", labels_.size() > 1 ? ",label" : "");
    if (format_ != "table") return {};
    return fmt::format(tableRow, "image", nameWidth_, "x", "y", "width", "height", "score", "neighbors",
                       labels_.size() > 1 ? "  label" : "");
}

std::string DetectionOutput::linesFor(const std::string& image, Found found,
                                      std::optional<std::size_t> frame) const {
    if (format_ == "json") return jsonLine(image, frame, found, labels_);
    const std::string name = frame ? frameName(image, *frame) : image;
    if (format_ == "csv") return csvRows(name, found, labels_);
    return format_ == "info" ? infoLine(name, found) : tableRows(name, found);
}

std::vector<haarvest::io::CaptionedBox> DetectionOutput::captionsOf(Found found) const {
    std::vector<haarvest::io::CaptionedBox> boxes;
    for (const haarvest::LabeledDetection& one : found) {
        const std::string& label = labels_[static_cast<std::size_t>(one.label)];
        boxes.push_back({one.box, fmt::format("{}{}{:.2f}", label, label.empty() ? "" : " ", one.score),
                         static_cast<std::size_t>(one.label)});
    }
    return boxes;
}

std::string DetectionOutput::tableRows(const std::string& image, Found found) const {
    const std::string name = printable(image);
    std::string rows =
        found.empty() ? fmt::format(tableRow, name, nameWidth_, '-', '-', '-', '-', '-', '-', "") : "";
    for (const haarvest::LabeledDetection& one : found) {
        const auto& [box, neighbors, score] = static_cast<const haarvest::Detection&>(one);
        const std::string& label = labels_[static_cast<std::size_t>(one.label)];
        rows += fmt::format(tableRow, name, nameWidth_, box.x, box.y, box.width, box.height,
                            fmt::format("{:.3f}", score), neighbors,
                            labels_.size() > 1 ? "  " + printable(label) : "");
    }
    return rows;
}

}  // namespace cli
