#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/core/detail/float_bits.hpp>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/datasets/image_finder.hpp>
#include <haarvest/io/datasets/yolo_names.hpp>
#include <haarvest/io/detail/text.hpp>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace haarvest::io::detail {

/// Whether a text starts with a row of a YOLO label file: five numbers, or more with fractions among them.
inline bool startsWithYoloRow(std::string_view text) {
    const std::vector<Line> lines = linesOf(text.substr(0, 1024));
    if (lines.empty()) return false;
    std::string_view row = lines[0].text;
    std::size_t numbers = 0;
    while (!row.empty() && numbers <= 5 && numberOf(takeWord(row, " \t,;"))) ++numbers;
    return numbers == 5 || (numbers > 5 && lines[0].text.find_first_of(".,") != text.npos);
}

/// The numbers of a row after its class. They are a centre and a size, perhaps with key points, or the
/// corners of an outline or a turned box. A confidence and a track id may follow.
struct YoloRow {
    std::vector<double> values;

    [[nodiscard]] MarkedBox box() const { return boxAtCentre(values[0], values[1], values[2], values[3]); }

    /// An id of 1 looks like a point on the lower border, and is not seen here.
    [[nodiscard]] bool endsWithId() const {
        return values.size() > 4 && values.back() > 1 && values.back() == std::floor(values.back());
    }

    /// Key points with a third number, which is 2 for one that is visible.
    [[nodiscard]] bool hasVisibilities() const {
        if (values.size() < 7 || values.size() % 3 != 1) return false;
        bool isSure = values.size() % 2 == 1;
        for (std::size_t at = 6; at < values.size(); at += 3) {
            if (values[at] != 0 && values[at] != 1 && values[at] != 2) return false;
            isSure = isSure || values[at] == 2;
        }
        return isSure;
    }

    /// Whether the first four numbers are a box in the picture, and the further pairs lie in it or are unset.
    [[nodiscard]] bool mayBeBoxAround(std::size_t count) const {
        constexpr double slack = 0.02;
        const MarkedBox around = box();
        if ((std::min)(around.left, around.top) < -slack ||
            (std::max)(around.right, around.bottom) > 1 + slack)
            return false;
        for (std::size_t at = 4; at + 1 < count; at += 2) {
            const bool isInside = std::abs(values[at] - values[0]) <= values[2] / 2 + slack &&
                                  std::abs(values[at + 1] - values[1]) <= values[3] / 2 + slack;
            if (!isInside && (values[at] != 0 || values[at + 1] != 0)) return false;
        }
        return true;
    }
};

/// Reads the label files of one input.
class YoloReader {
public:
    YoloReader(const fs::path& input, const SetContext& context, Dataset& dataset)
        : dataset_(dataset), names_(input, context, dataset) {}

    /// Reads the label files among `files`. Other text files, such as lists and notes, are passed over.
    void readFiles(const std::vector<fs::path>& files) {
        PicturePairing pairing;
        for (const fs::path& file : files) {
            if (extensionOf(file) != ".txt" || holdsClassNames(file)) continue;
            dataset_.attempt([&] {
                const fs::path picture = pairing.find(file);
                const std::string text =
                    picture.empty() ? decodeText(readFile(file)).value_or("?") : readText(file);
                // The lists that divide a set may be empty.
                if (picture.empty() && !startsWithYoloRow(text) &&
                    (!trimmed(text).empty() || splitNamedIn(textOf(file.stem()))))
                    return;
                const Place place{dataset_.addSource(file)};
                const std::string name = textOf(fs::path(file).replace_extension(".*"));
                readRows(file, text, place.source, dataset_.add({name, picture, place}));
            });
        }
    }

    /// Gives the entries from `first` on the boxes of their label files, which lie beside them or in a twin
    /// folder named labels. If the set has no YOLO row at all, it stays as it is, and the result is a file
    /// that is in the place of one, if any.
    fs::path attachLabels(const fs::path& home, std::size_t first = 0) {
        const std::vector<fs::path> labels = labelsOf(home, first);
        const auto holdsRows = [](const fs::path& file) {
            return !file.empty() && startsWithYoloRow(decodeText(readStart(file, 1024)).value_or(""));
        };
        if (dataset_.kind != InputKind::yolo && std::ranges::none_of(labels, holdsRows)) {
            const auto other = std::ranges::find_if_not(labels, &fs::path::empty);
            return other == labels.end() ? fs::path() : *other;
        }
        for (std::size_t at = 0; at < labels.size(); ++at) {
            dataset_.entries[first + at].unlabelled = labels[at].empty();
            if (labels[at].empty()) continue;
            dataset_.attempt([&] {
                readRows(labels[at], readText(labels[at]), dataset_.addSource(labels[at]), first + at);
            });
        }
        return {};
    }

    /// Refuses a set whose rows all read as outlines, but just as well as boxes with key points.
    void finish() {
        constexpr std::size_t telling = 3;
        if (outlines_ < telling || !mayAllBeKeyPoints_) return;
        dataset_.complain(firstOutline_,
                          "such rows may be outlines, or boxes with key points; for key points, put ",
                          "their kpt_shape into a data.yaml, and for outlines, export the boxes");
    }

private:
    [[nodiscard]] std::vector<fs::path> labelsOf(const fs::path& home, std::size_t first) const {
        std::map<fs::path, fs::path> twins;
        ImageFinder finder({home});
        FolderIndex folders;
        std::vector<fs::path> labels;
        for (const Entry& entry : std::span(dataset_.entries).subspan(first)) {
            fs::path file =
                fs::path(entry.file.empty() ? pathOf(entry.name) : entry.file).replace_extension(".txt");
            const auto [twin, isNew] = twins.try_emplace(file.parent_path());
            if (isNew) twin->second = twinFolder(file.parent_path(), "images", "labels");
            if (isNew && twin->second.empty())
                twin->second = twinFolder(file.parent_path(), "jpegimages", "labels");
            const auto locate = [&](const fs::path& path) {
                return entry.file.empty() ? finder.find(textOf(path)).file
                                          : folders.child(path.parent_path(), textOf(path.filename()));
            };
            labels.push_back(locate(file));
            if (labels.back().empty() && !twin->second.empty())
                labels.back() = locate(twin->second / file.filename());
        }
        return labels;
    }

    /// How many of a row's numbers are the points of an outline; 0 if it starts with a box.
    static std::size_t outlineLength(const YoloRow& row, bool isTracked, bool hasOutlines) {
        const std::size_t count = row.values.size() - (isTracked ? 1 : 0);
        if (count < 6 || row.hasVisibilities()) return 0;
        // A box, a confidence and the id 1 look like a triangle.
        if (count == 6 && row.values[5] == 1 && !hasOutlines && row.mayBeBoxAround(4)) return 0;
        return count - count % 2;
    }

    void readRows(const fs::path& file, std::string_view text, std::size_t source, std::size_t index) {
        dataset_.kind = InputKind::yolo;
        dataset_.inFractions = true;
        const YoloConfig& config = names_.of(file.parent_path());
        const std::vector<Line> lines = linesOf(text);
        std::vector<double> classes;
        std::vector<YoloRow> rows;
        for (const Line& line : lines) {
            std::string_view rest = trimmed(line.text.substr(0, line.text.find('#')));
            classes.push_back(numberOf(takeWord(rest)).value_or(-1));
            std::vector<double>& values = rows.emplace_back().values;
            while (!rest.empty()) values.push_back(numberOf(takeWord(rest)).value_or(std::nan("")));
        }
        const bool hasIds = std::ranges::any_of(
            rows, [](const YoloRow& row) { return row.endsWithId() && !row.hasVisibilities(); });
        const bool hasOutlines =
            std::ranges::any_of(rows, [](const YoloRow& row) { return row.values.size() > 6; });
        for (std::size_t at = 0; at < rows.size(); ++at) {
            const Place place{source, lines[at].number};
            const YoloRow& row = rows[at];
            const bool isTracked =
                row.endsWithId() || (hasIds && row.values.size() > 4 && row.values.back() == 1);
            const std::size_t outline = config.hasKeyPoints ? 0 : outlineLength(row, isTracked, hasOutlines);
            const std::span used =
                std::span(row.values)
                    .first((std::min)(row.values.size(), (std::max)(outline, std::size_t{4})));
            const auto isFraction = [](double value) { return value >= -1 && value <= 2; };
            const auto isNumber = [](double value) { return !haarvest::detail::isNaN(value); };
            if (used.size() < 4 || classes[at] < 0 || classes[at] > 1e9 ||
                classes[at] != std::floor(classes[at]) || !std::ranges::all_of(used, isFraction) ||
                !std::ranges::all_of(row.values, isNumber)) {
                dataset_.complain(place, inQuotes(lines[at].text),
                                  " is not a YOLO box; write 'class x y width height', ",
                                  "with the centre and the size as fractions of the picture");
                continue;
            }
            if (outline > 0) noteOutline(row, place);
            MarkedBox& box =
                dataset_.entries[index].boxes.emplace_back(outline > 0 ? boxAround(used) : row.box());
            const auto number = static_cast<std::size_t>(classes[at]);
            const auto named = config.names.find(number);
            box.place = place;
            box.label = named == config.names.end() ? std::to_string(number) : named->second;
        }
    }

    void noteOutline(const YoloRow& row, Place place) {
        if (outlines_++ == 0) {
            firstOutline_ = place;
            firstLength_ = row.values.size();
        }
        mayAllBeKeyPoints_ =
            mayAllBeKeyPoints_ && row.values.size() == firstLength_ && row.mayBeBoxAround(firstLength_);
    }

    Dataset& dataset_;
    YoloNames names_;
    std::size_t outlines_ = 0;
    Place firstOutline_;
    std::size_t firstLength_ = 0;
    bool mayAllBeKeyPoints_ = true;
};

}  // namespace haarvest::io::detail
