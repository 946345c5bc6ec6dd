#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/datasets/image_finder.hpp>
#include <haarvest/io/detail/text.hpp>
#include <map>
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

/// The `names` of an Ultralytics data.yaml: a list in brackets, a list of dashes, or numbered lines.
inline std::map<std::string, std::string> classNamesInYaml(std::string_view text) {
    std::map<std::string, std::string> names;
    const auto add = [&](std::string_view number, std::string_view name) {
        names[number.empty() ? std::to_string(names.size()) : std::string(number)] = trimmed(name, " \t'\"");
    };
    bool inside = false;
    bool bracketed = false;
    for (const Line& line : linesOf(text)) {
        std::string_view rest = trimmed(line.text.substr(0, line.text.find(" #")));
        if (!inside && !rest.starts_with("names:")) continue;
        if (!std::exchange(inside, true)) rest = trimmed(rest.substr(rest.find(':') + 1));
        bracketed = bracketed || rest.starts_with('[') || rest.starts_with('{');
        const bool closes = rest.ends_with(']') || rest.ends_with('}');
        while (!rest.empty()) {
            const std::string_view item = trimmed(takeWord(rest, bracketed ? "[]{}," : "\n"));
            const std::string_view key = item.substr(0, item.find(':'));
            if (key != item && numberOf(key)) {
                add(key, item.substr(key.size() + 1));
            } else if (!bracketed && !item.starts_with('-')) {
                return names;
            } else if (!item.empty()) {
                add("", item.substr(bracketed ? 0 : 1));
            }
        }
        if (bracketed && closes) break;
    }
    return names;
}

inline bool holdsClassNames(const fs::path& file) {
    const std::string name = lowerCase(textOf(file.filename()));
    return name.ends_with(".names") || name.ends_with(".labels") || name == "classes.txt";
}

/// Whether a file is called like the lists that divide a data set, which may be empty.
inline bool namesSplit(const fs::path& file) {
    const std::string stem = lowerCase(textOf(file.stem()));
    return stem == "train" || stem == "val" || stem == "valid" || stem == "test";
}

/// The class names in the nearest classes.txt, *.names or *.yaml, in `folder` or up to three above it.
inline std::map<std::string, std::string> classNamesNear(fs::path folder) {
    for (int level = 0; level < 4; ++level, folder = above(folder)) {
        std::vector<fs::path> files;
        std::error_code error;
        for (fs::directory_iterator entry(folder / ".", error); !error && entry != fs::directory_iterator();
             entry.increment(error)) {
            const std::string extension = extensionOf(entry->path());
            const bool fits = holdsClassNames(entry->path()) || extension == ".yaml" || extension == ".yml";
            std::error_code unknown;
            if (fits && !isStray(entry->path()) && entry->is_regular_file(unknown))
                files.push_back(entry->path());
        }
        std::ranges::sort(files);
        for (const fs::path& file : files) {
            std::map<std::string, std::string> names;
            if (holdsClassNames(file)) {
                const std::string text = readText(file);
                for (const Line& line : linesOf(text)) names[std::to_string(names.size())] = line.text;
            } else if (openFile(file, "rb")) {
                names = classNamesInYaml(decodeText(readStart(file, 1U << 20U)).value_or(""));
            }
            if (!names.empty()) return names;
        }
    }
    return {};
}

/// Adds the boxes of one label file to the entry at `index`.
inline void readYoloRows(std::string_view text, std::size_t source, std::size_t index, Dataset& dataset) {
    for (const Line& line : linesOf(text)) {
        const Place place{source, line.number};
        std::vector<double> row;
        std::string_view rest = trimmed(line.text.substr(0, line.text.find('#')));
        while (!rest.empty()) row.push_back(numberOf(takeWord(rest)).value_or(std::nan("")));
        const auto isFraction = [](double value) { return value >= -1 && value <= 2; };
        // A sixth number is a confidence.
        if (row.size() < 5 || row.size() > 6 || !(row[0] >= 0 && row[0] < 1e9) ||
            row[0] != std::floor(row[0]) || !std::all_of(row.begin() + 1, row.end(), isFraction)) {
            dataset.complain(place, inQuotes(line.text),
                             " is not a YOLO box; write 'class x y width height', ",
                             "with the centre and the size as fractions of the picture");
            continue;
        }
        const std::string number = std::to_string(static_cast<int>(row[0]));

        dataset.entries[index].boxes.push_back({row[1] - row[3] / 2, row[2] - row[4] / 2, row[1] + row[3] / 2,
                                                row[2] + row[4] / 2, place, dataset.className(number)});
    }
}

/// Reads the label files among `files`. Other text files, such as lists and notes, are passed over.
inline void readYoloFiles(const std::vector<fs::path>& files, Dataset& dataset) {
    dataset.kind = InputKind::yolo;
    PicturePairing pairing;
    for (const fs::path& file : files) {
        if (extensionOf(file) != ".txt" || holdsClassNames(file)) continue;
        dataset.attempt([&] {
            const fs::path picture = pairing.find(file);
            const std::string text =
                picture.empty() ? decodeText(readFile(file)).value_or("?") : readText(file);
            if (picture.empty() && !startsWithYoloRow(text) && (!trimmed(text).empty() || namesSplit(file)))
                return;
            if (dataset.entries.empty()) dataset.classNames = classNamesNear(file.parent_path());
            const std::size_t source = dataset.addSource(file);
            const std::string name = textOf(fs::path(file).replace_extension(".*"));
            readYoloRows(text, source, dataset.add({name, picture, {source}}), dataset);
        });
    }
}

/// Turns a list or folder of pictures into a YOLO set if they have label files, beside them or in a twin
/// folder named labels. A picture without one holds no object.
inline void attachYoloLabels(const fs::path& home, Dataset& dataset) {
    std::map<fs::path, fs::path> twins;
    ImageFinder finder({home});
    FolderIndex folders;
    std::vector<fs::path> labels;
    for (const Entry& entry : dataset.entries) {
        fs::path file =
            fs::path(entry.file.empty() ? pathOf(entry.name) : entry.file).replace_extension(".txt");
        const auto [twin, isNew] = twins.try_emplace(file.parent_path());
        if (isNew) twin->second = twinFolder(file.parent_path(), "images", "labels");
        const auto locate = [&](const fs::path& path) {
            return entry.file.empty() ? finder.find(textOf(path))
                                      : folders.child(path.parent_path(), textOf(path.filename()));
        };
        labels.push_back(locate(file));
        if (labels.back().empty() && !twin->second.empty())
            labels.back() = locate(twin->second / file.filename());
    }
    const auto first = std::ranges::find_if(labels, [](const fs::path& file) {
        return !file.empty() && startsWithYoloRow(decodeText(readStart(file, 1024)).value_or(""));
    });
    if (first == labels.end()) {
        const auto other = std::ranges::find_if(labels, [](const fs::path& file) { return !file.empty(); });
        if (other != labels.end())
            dataset.remark({}, "files such as ", textOf(*other),
                           " hold no YOLO boxes, so whole pictures are taken");
        return;
    }
    dataset.kind = InputKind::yolo;
    dataset.classNames = classNamesNear(first->parent_path());
    for (std::size_t index = 0; index < labels.size(); ++index) {
        if (labels[index].empty()) continue;
        dataset.attempt(
            [&] { readYoloRows(readText(labels[index]), dataset.addSource(labels[index]), index, dataset); });
    }
}

}  // namespace haarvest::io::detail
