#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/detail/text.hpp>
#include <haarvest/io/image_file.hpp>
#include <haarvest/io/positives.hpp>
#include <haarvest/io/vec_file.hpp>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace haarvest::io::detail {

inline std::size_t countMissing(const Dataset& dataset) {
    return static_cast<std::size_t>(
        std::ranges::count_if(dataset.entries, [](const Entry& entry) { return entry.file.empty(); }));
}

/// One accented letter can be stored in two ways, which look alike.
inline std::string adviceOnAccents(std::string_view name) {
    if (std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; })) return {};
    return "; if it looks right, its accents are encoded unlike the file's (macOS splits them off)";
}

/// What to do about a name that was not found.
inline std::string adviceOn(std::string_view name) {
    if (!utf8::is_valid(name.begin(), name.end())) return "the name is not UTF-8, so save the file as UTF-8";
    return "correct or remove the name" + adviceOnAccents(name);
}

inline void reportMissing(Dataset& dataset) {
    constexpr std::string_view remedy = " not found from this file's folder or from the working folder; ";
    // Thousands of lines with one cause would bury it.
    if (dataset.entries.size() > 20 && countMissing(dataset) == dataset.entries.size()) {
        const Entry& first = dataset.entries[0];
        return dataset.complain(first.place, inQuotes(first.name), " and all ", dataset.entries.size() - 1,
                                " other pictures were", remedy, "move the file to its pictures, or ",
                                adviceOn(first.name));
    }
    for (const Entry& entry : dataset.entries) {
        if (!entry.file.empty()) continue;

        dataset.complain(entry.place, "the picture ", inQuotes(entry.name), " was", remedy,
                         adviceOn(entry.name));
    }
}

/// The size of each entry's picture. An entry that is unreadable, which is a problem, or
/// that is no picture and has no box, which is passed over, gets an empty size.
inline std::vector<Size> checkPictures(Dataset& dataset, const InputOptions& options) {
    reportMissing(dataset);
    std::vector<Size> sizes(dataset.entries.size());
    std::vector<std::string> faults(sizes.size());
    haarvest::detail::Workers(options.threads).forEach(sizes.size(), [&](std::size_t index, std::size_t) {
        const Entry& entry = dataset.entries[index];
        try {
            if (entry.file.empty() || (entry.boxes.empty() && !isImageFile(entry.file))) return;
            sizes[index] = readRaster(entry.file, options.decode ? Decode::gray : Decode::size).size();
        } catch (const Error& error) {
            faults[index] = error.what();
        }
    });
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        const Entry& entry = dataset.entries[index];
        if (!faults[index].empty()) {
            dataset.problems.push_back((entry.place.line == 0 ? "" : dataset.describe(entry.place)) +
                                       faults[index]);
        } else if (sizes[index].empty() && !entry.file.empty()) {
            dataset.remark(entry.place, inQuotes(entry.name), " is not a picture, and is passed over");
        }
    }
    return sizes;
}

/// Opens one of a set's .vec files, and notes where its header and its length disagree.
inline VecFile openVec(const fs::path& path, Dataset& dataset) {
    VecFile file(path);
    if (file.claimed() != file.count() || file.endsInsideSample()) {
        dataset.remark({dataset.addSource(path)}, "holds ", counted(file.count(), "sample"),
                       file.endsInsideSample() ? " and a broken piece of another" : "", "; its header says ",
                       file.claimed());
    }
    return file;
}

/// The number of boxes of each class, ignored ones included.
inline std::map<std::string, std::size_t> countClasses(const Dataset& dataset) {
    std::map<std::string, std::size_t> counts;
    for (const Entry& entry : dataset.entries) {
        for (const MarkedBox& box : entry.boxes) {
            if (!box.label.empty() || !box.ignored) ++counts[box.label];
        }
    }
    return counts;
}

inline constexpr std::string_view everyClass = "*";

/// The label of the boxes that `wanted` asks for, or `everyClass`.
inline std::string chooseClass(Dataset& dataset, const std::string& wanted) {
    const std::map<std::string, std::size_t> counts = countClasses(dataset);
    const bool unnamed = counts.empty() || (counts.size() == 1 && counts.contains(""));
    if (unnamed || wanted == everyClass || (wanted.empty() && counts.size() == 1))
        return std::string(everyClass);
    std::vector<std::string> alike;
    for (const auto& [name, count] : counts) {
        if (!wanted.empty() && lowerCase(name) == lowerCase(wanted)) alike.push_back(name);
    }
    if (alike.size() == 1) return alike[0];
    if (!alike.empty() && counts.contains(wanted)) {
        dataset.remark({}, inQuotes(alike[0]), " and ", inQuotes(alike[1]),
                       " are different classes, and only ", inQuotes(wanted), " is taken");
        return wanted;
    }
    for (const auto& [number, name] : dataset.classNames) {
        if (wanted == name) return name;
    }
    if (dataset.classNames.contains(wanted)) return dataset.className(wanted);
    std::string listed;
    for (const auto& [name, count] : counts)
        listed += concat(listed.empty() ? "" : ", ", name, " (", count, ")");
    dataset.complain(
        {}, wanted.empty() ? "has boxes of several classes" : "has no box of the class " + inQuotes(wanted),
        "; give --label with one of these, or '*' for all: ", listed, adviceOnAccents(wanted));
    return std::string(everyClass);
}

/// The labels of all the boxes that `options` asks for. `everyClass` may be among them.
inline std::set<std::string> chooseClasses(Dataset& dataset, const InputOptions& options) {
    std::vector<std::string> wanted = options.labels;
    if (!options.label.empty()) wanted.push_back(options.label);
    if (wanted.empty()) wanted.emplace_back(options.allClasses ? everyClass : "");
    std::set<std::string> chosen;
    for (const std::string& name : wanted) chosen.insert(chooseClass(dataset, name));
    return chosen;
}

/// Rounds the edges rather than the size, so that every format gives the same box. The bias keeps a half,
/// once YOLO has stored it in six decimals, on the same side.
inline Rect pixelsOf(const MarkedBox& box, Size unit) {
    const auto edge = [](double value, int scale) {
        const double position = haarvest::detail::rounded(value * scale);
        return static_cast<int>(std::floor(std::clamp(position, -1e9, 1e9) + 0.504));
    };
    const int x = edge(box.left, unit.width);
    const int y = edge(box.top, unit.height);
    return {x, y, (std::max)(edge(box.right, unit.width) - x, 1),
            (std::max)(edge(box.bottom, unit.height) - y, 1)};
}

/// The pictures of an annotated set, in its own order, with the boxes of the class that `options` chooses.
inline std::vector<Scene> scenesOf(Dataset& dataset, const InputOptions& options) {
    const std::set<std::string> chosen = chooseClasses(dataset, options);
    const bool takesAll = chosen.contains(std::string(everyClass));
    const std::vector<Size> sizes = checkPictures(dataset, options);
    std::vector<Scene> scenes;
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        const Entry& entry = dataset.entries[index];
        const Size size = sizes[index];
        if (size.empty()) continue;
        Scene& scene = scenes.emplace_back(Scene{entry.file, size});
        for (const MarkedBox& marked : entry.boxes) {
            const bool ignoredByAll = marked.ignored && marked.label.empty();
            if (!takesAll && !chosen.contains(marked.label) && !ignoredByAll) continue;
            const Rect box = pixelsOf(marked, dataset.kind == InputKind::yolo ? size : Size{1, 1});
            const auto refuse = [&](const std::string& fault) {
                dataset.complain(marked.place, "the box at ", box.x, ",", box.y, " in ", inQuotes(entry.name),
                                 fault, "; correct or remove it");
            };
            if (marked.ignored) {
                scene.ignored.push_back(box);
            } else if (marked.right <= marked.left || marked.bottom <= marked.top) {
                refuse(" has a width or height that is not positive");
            } else if (intersection(box, {0, 0, size.width, size.height}).empty()) {
                refuse(" lies outside the picture, which is " + textOf(size));
            } else if (box.width > std::int64_t{8} * size.width ||
                       box.height > std::int64_t{8} * size.height) {
                refuse(" is over 8 times as large as the picture, which is " + textOf(size));
            } else {
                scene.boxes.push_back(box);
                scene.labels.push_back(marked.label);
            }
        }
        if (std::ranges::all_of(scene.labels, &std::string::empty)) scene.labels.clear();
        if (!scene.boxes.empty() && !entry.statedSize.empty() && entry.statedSize != size) {
            dataset.complain(entry.place, "the boxes were drawn on a picture of ", textOf(entry.statedSize),
                             ", but ", textOf(entry.file), " is ", textOf(size),
                             "; it has been resized or turned (perhaps by ",
                             "its EXIF data), so use the original or correct the annotation");
        }
    }
    return scenes;
}

/// Puts scenes and their boxes in an order that does not depend on the format that they came in.
inline void sortScenes(std::vector<Scene>& scenes) {
    const auto position = [](Rect box) { return std::tuple(box.y, box.x, box.height, box.width); };
    std::multimap<fs::path::string_type, Scene> byName;
    for (Scene& scene : scenes) {
        std::vector<std::pair<Rect, std::string>> named;
        for (std::size_t at = 0; at < scene.labels.size(); ++at)
            named.emplace_back(scene.boxes[at], std::move(scene.labels[at]));
        std::ranges::sort(named, {},
                          [&](const auto& one) { return std::pair(position(one.first), one.second); });
        for (std::size_t at = 0; at < named.size(); ++at) scene.labels[at] = std::move(named[at].second);
        std::ranges::sort(scene.boxes, {}, position);
        std::ranges::sort(scene.ignored, {}, position);
        auto key = (scene.file.filename() / scene.file.lexically_normal().relative_path()).native();
        byName.emplace(std::move(key), std::move(scene));
    }
    scenes.clear();
    for (auto& named : byName) scenes.push_back(std::move(named.second));
}

}  // namespace haarvest::io::detail
