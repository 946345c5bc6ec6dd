#pragma once

#include <cstddef>
#include <haarvest/detection/detect_options.hpp>
#include <haarvest/io/captioned_box.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace cli {

/// What stands for a picture's name where a format has no field for the frame, such as "stdin#12".
std::string frameName(const std::string& stream, std::size_t frame);

/// Turns detections into the text of one output format.
class DetectionOutput {
public:
    /// `format` is "table", "json", "csv" or "info". "coco" has no heading, and its lines are not asked for.
    DetectionOutput(std::string format, std::span<const std::string> images, std::vector<std::string> labels);

    [[nodiscard]] std::string heading() const;

    /// Throws `haarvest::Error` if the format cannot hold the picture's name.
    [[nodiscard]] std::string linesFor(const std::string& image,
                                       std::span<const haarvest::LabeledDetection> found,
                                       std::optional<std::size_t> frame = {}) const;

    /// The boxes as they are drawn.
    [[nodiscard]] std::vector<haarvest::io::CaptionedBox> captionsOf(
        std::span<const haarvest::LabeledDetection> found) const;

private:
    [[nodiscard]] std::string tableRows(const std::string& image,
                                        std::span<const haarvest::LabeledDetection> found) const;

    std::string format_;
    std::vector<std::string>
        labels_;  ///< JSON always gives the class, and a table or CSV if there are several
    std::size_t nameWidth_ = 0;
};

}  // namespace cli
