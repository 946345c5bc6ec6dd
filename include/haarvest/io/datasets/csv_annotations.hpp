#pragma once

// A table with the corners of one box in each row, as for TensorFlow and RetinaNet.

#include <algorithm>
#include <array>
#include <cstddef>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/datasets/image_finder.hpp>
#include <haarvest/io/datasets/list_file.hpp>
#include <haarvest/io/detail/text.hpp>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace haarvest::io::detail {

/// Takes one row off `text`, and gives its trimmed cells. Quotes work as in RFC 4180.
inline std::vector<std::string> takeRow(std::string_view& text, char separator) {
    constexpr std::size_t mostCells = 1024;
    if (text.starts_with(byteOrderMark)) text.remove_prefix(byteOrderMark.size());
    std::vector<std::string> cells(1);
    std::size_t at = 0;
    for (bool quoted = false; at < text.size(); ++at) {
        const char letter = text[at];
        if (quoted && text.substr(at, 2) == "\"\"") {
            cells.back() += text[++at];
        } else if (letter == '"' && (quoted || cells.back().empty())) {
            quoted = !quoted;
        } else if (!quoted && (letter == '\n' || letter == '\r')) {
            break;
        } else if (!quoted && letter == separator && cells.size() < mostCells) {
            cells.emplace_back();
        } else if (letter != ' ' || !cells.back().empty()) {
            cells.back() += letter;
        }
    }
    text.remove_prefix((std::min)(at + 1, text.size()));
    for (std::string& cell : cells) cell = std::string(trimmed(cell));
    return cells;
}

/// Which column holds what.
struct CsvLayout {
    static constexpr std::size_t none = std::string_view::npos;

    std::size_t name = none;
    std::size_t label = none;
    std::array<std::size_t, 4> box = {none, none, none, none};
    std::size_t width = none;  ///< of the picture
    std::size_t height = none;
    bool hasCorners = true;  ///< or else a corner and a size
    char separator = ',';
    std::vector<std::string> header{};
    std::size_t start = 0;  ///< of the rows, in the text
};

inline std::optional<CsvLayout> layoutOfHeader(const std::vector<std::string>& header) {
    std::vector<std::string> keys;
    for (const std::string& cell : header) {
        std::erase_if(keys.emplace_back(lowerCase(cell)), [](char letter) {
            return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9');
        });
    }
    const auto column = [&](std::initializer_list<std::string_view> names) {
        for (const std::string_view name : names) {
            if (const auto found = std::ranges::find(keys, name); found != keys.end())
                return static_cast<std::size_t>(found - keys.begin());
        }
        return CsvLayout::none;
    };
    CsvLayout layout{.name = column({"filename", "imagepath", "filepath", "imagename", "image", "file",
                                     "path", "img", "imageid", "frame"}),
                     .label = column({"classname", "class", "labelname", "label", "category", "classes",
                                      "labels", "name", "classid", "categoryid"}),
                     .width = column({"imagewidth", "imgwidth"}),
                     .height = column({"imageheight", "imgheight"}),
                     .header = header};
    if (layout.name == CsvLayout::none) return {};
    // A plain x and y are a corner for some tools and the centre for others, so they are not read.
    constexpr std::array<std::array<std::string_view, 4>, 6> spellings = {
        {{"xmin", "ymin", "xmax", "ymax"},
         {"x0", "y0", "x1", "y1"},
         {"x1", "y1", "x2", "y2"},
         {"left", "top", "right", "bottom"},
         {"bboxx", "bboxy", "bboxwidth", "bboxheight"},
         {"left", "top", "width", "height"}}};
    for (const auto& names : spellings) {
        for (std::size_t at = 0; at < 4; ++at) layout.box[at] = column({names[at]});
        if (std::ranges::count(layout.box, CsvLayout::none) > 0 || column({"x3"}) != CsvLayout::none)
            continue;
        layout.hasCorners = !names[2].ends_with("width");
        if (layout.width == CsvLayout::none && names[2] != "width") {
            layout.width = column({"width"});
            layout.height = column({"height"});
        }
        return layout;
    }
    return {};
}

/// Without a header, rows are RetinaNet's 'name, corners, class' or TensorFlow's 'name, size, class,
/// corners'.
inline std::optional<CsvLayout> layoutOfRow(const std::vector<std::string>& cells) {
    if (!hasImageExtension(cells[0])) return {};
    std::string pattern;
    for (const std::string& cell : cells) pattern += cell.empty() ? '-' : numberOf(cell) ? '0' : 'a';
    if (pattern == "a0000a") return CsvLayout{.name = 0, .label = 5, .box = {1, 2, 3, 4}};
    if (pattern == "a00a0000")
        return CsvLayout{.name = 0, .label = 3, .box = {4, 5, 6, 7}, .width = 1, .height = 2};
    return {};
}

/// None if the start of the text is no table of boxes. A title may stand above the header.
inline std::optional<CsvLayout> csvLayoutOf(std::string_view text) {
    const std::string_view start = text.substr(0, 4096);
    for (const char separator : {',', ';', '\t', '|'}) {
        if (start.find(separator) == start.npos) continue;
        for (std::string_view rest = start; !rest.empty();) {
            const std::vector<std::string> cells = takeRow(rest, separator);
            if (cells.size() < 5) continue;
            std::optional<CsvLayout> layout = layoutOfHeader(cells);
            if (layout) layout->start = start.size() - rest.size();
            if (!layout) layout = layoutOfRow(cells);
            if (!layout) continue;
            layout->separator = separator;
            return layout;
        }
    }
    return {};
}

/// The picture of a row, with its box unless those cells are empty.
inline Entry entryOfRow(const std::vector<std::string>& cells, const CsvLayout& layout, Place place,
                        const Dataset& dataset) {
    const auto cell = [&](std::size_t column) {
        return column < cells.size() ? cells[column] : std::string();
    };
    const auto number = [&](std::size_t column) {
        const std::string text = cell(column);
        const std::optional<double> value = numberOf(text);
        const auto refuse = [&](const char* fault) {
            fail(dataset.describe(place), inQuotes(text), " in column ", column + 1, fault);
        };
        if (!value) refuse(" is not a number; give a number of pixels");
        // Between commas, a point can only be a decimal mark.
        const bool isPlain = layout.separator == ',' && text.find(',') == text.npos;
        if (!isPlain && text.size() == 5 && isAmbiguous(text))
            refuse(" may be a fraction or thousands; write whole numbers");
        return value.value_or(0);
    };
    const auto side = [&](std::size_t column) {
        return cell(column).empty() ? 0 : static_cast<int>(std::clamp(number(column), 0.0, 1e9));
    };
    Entry entry{withSlashes(cell(layout.name)), {}, place, {side(layout.width), side(layout.height)}};
    if (entry.name.empty())
        fail(dataset.describe(place), "the row names no picture; give its name or remove the row");
    const bool isWhole = cells.size() > (std::ranges::max)(layout.box);
    if (isWhole && std::ranges::all_of(layout.box, [&](std::size_t column) { return cell(column).empty(); }))
        return entry;
    MarkedBox& box = entry.boxes.emplace_back(MarkedBox{number(layout.box[0]), number(layout.box[1]),
                                                        number(layout.box[2]), number(layout.box[3]), place,
                                                        cell(layout.label)});
    if (!layout.hasCorners) {
        box.right += box.left;
        box.bottom += box.top;
    }
    return entry;
}

inline void readCsv(const fs::path& path, std::string_view text, const CsvLayout& layout, Dataset& dataset) {
    dataset.kind = InputKind::csv;
    std::vector<Entry> entries;
    LineCounter lines(text);
    for (std::string_view rest = text.substr(layout.start); !rest.empty();) {
        const Place place{0, lines.lineAt(text.size() - rest.size())};
        const std::vector<std::string> cells = takeRow(rest, layout.separator);
        const auto filled =
            std::ranges::count_if(cells, [](const std::string& cell) { return !cell.empty(); });
        // Files that were joined repeat their header.
        if (filled == 0 || cells == layout.header || (filled == 1 && cells[0].starts_with('#'))) continue;
        dataset.attempt([&] {
            const auto isFilled = [](const std::string& cell) { return !cell.empty(); };
            if (!layout.header.empty() && cells.size() > layout.header.size() && isFilled(cells.back())) {
                fail(dataset.describe(place), "the row has ", cells.size(), " cells, but the header has ",
                     layout.header.size(), "; put quotes around a cell that holds the separator");
            }
            entries.push_back(entryOfRow(cells, layout, place, dataset));
        });
    }
    // No set has only boxes that lie within its first pixel.
    dataset.inFractions = std::ranges::all_of(entries, [](const Entry& entry) {
        return entry.boxes.empty() || (std::max)(entry.boxes[0].right, entry.boxes[0].bottom) < 1.5;
    });
    addNamed(std::move(entries), homesOfSet(path), dataset);
}

}  // namespace haarvest::io::detail
