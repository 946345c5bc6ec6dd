#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/core/detail/float_bits.hpp>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/io/datasets/classes.hpp>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/datasets/turned_boxes.hpp>
#include <haarvest/io/detail/text.hpp>
#include <haarvest/io/image_file.hpp>
#include <haarvest/io/images/codecs.hpp>
#include <haarvest/io/positives.hpp>
#include <haarvest/io/vec_file.hpp>
#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace haarvest::io::detail {

inline std::size_t countMissing(const Dataset& dataset) {
    return static_cast<std::size_t>(
        std::ranges::count_if(dataset.entries, [](const Entry& entry) { return entry.file.empty(); }));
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
                                " other pictures were", remedy, first.doubt.empty() ? "" : first.doubt + "; ",
                                "move the file to its pictures, or ", adviceOn(first.name));
    }
    for (const Entry& entry : dataset.entries) {
        if (!entry.file.empty()) continue;
        dataset.badPictures.push_back(
            concat(dataset.describe(entry.place), "the picture ", inQuotes(entry.name), " was", remedy,
                   entry.doubt.empty() ? "" : entry.doubt + "; ", adviceOn(entry.name)));
    }
}

/// The shape of each entry's picture. An entry that is unreadable, which is recorded, or that is no picture
/// and has no box, which is passed over, gets an empty size.
inline std::vector<PictureShape> checkPictures(Dataset& dataset, const InputOptions& options) {
    reportMissing(dataset);
    std::vector<PictureShape> shapes(dataset.entries.size());
    std::vector<std::string> faults(shapes.size());
    haarvest::detail::Workers(options.threads).forEach(shapes.size(), [&](std::size_t index, std::size_t) {
        const Entry& entry = dataset.entries[index];
        try {
            if (entry.file.empty() || (entry.boxes.empty() && !isImageFile(entry.file))) return;
            const Raster raster = readRaster(entry.file, options.decode ? Decode::gray : Decode::size);
            shapes[index] = {raster.size(), raster.orientation()};
        } catch (const Error& error) {
            faults[index] = error.what();
        }
    });
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        const Entry& entry = dataset.entries[index];
        if (!faults[index].empty()) {
            dataset.badPictures.push_back((entry.place.line == 0 ? "" : dataset.describe(entry.place)) +
                                          faults[index]);
        } else if (shapes[index].size.empty() && !entry.file.empty()) {
            dataset.remark(entry.place, inQuotes(entry.name), " is not a picture, and is passed over");
        }
    }
    return shapes;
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

/// Rounds the edges rather than the size, so that every format gives the same box. The bias keeps a half,
/// once YOLO has stored it in six decimals, on the same side.
inline Rect pixelsOf(const MarkedBox& box, Size unit) {
    const auto edge = [](double value, int scale) {
        const double position = haarvest::detail::isNaN(value) ? 0 : haarvest::detail::rounded(value * scale);
        return static_cast<int>(std::floor(std::clamp(position, -1e9, 1e9) + 0.504));
    };
    const int x = edge(box.left, unit.width);
    const int y = edge(box.top, unit.height);
    return {x, y, (std::max)(edge(box.right, unit.width) - x, 1),
            (std::max)(edge(box.bottom, unit.height) - y, 1)};
}

/// Says how many pictures count as free of objects only because nobody has marked any. If they are so many
/// that the labelling looks unfinished, those without a label file are not learnt from.
inline void weighUnlabelled(Dataset& dataset, Split split) {
    constexpr std::size_t few = 5;
    const std::vector<Entry>& entries = dataset.entries;
    const auto isUnlabelled = [&](const Entry& entry) {
        const bool listsAll = dataset.kind == InputKind::coco || dataset.kind == InputKind::cvat;
        return entry.unlabelled || (listsAll && entry.boxes.empty());
    };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(entries, isUnlabelled));
    const bool areMany = count > few && 5 * count > entries.size();
    if (count == 0 || (dataset.kind != InputKind::yolo && !areMany)) return;
    const std::string share = concat(count, " of ", counted(entries.size(), "picture"), ", such as ",
                                     inQuotes(std::ranges::find_if(entries, isUnlabelled)->name));
    if (dataset.kind != InputKind::yolo) {
        dataset.warn(
            {}, "no box is marked in ", share,
            "; they count as free of objects, so if the set is only half labelled, finish it or remove them");
    } else if (!areMany || split == Split::test) {
        dataset.warn(
            {}, "there is no label file for ", share,
            "; they count as free of objects, so if the set is only half labelled, finish it or remove them");
    } else {
        dataset.warn({}, "there is no label file for ", share,
                     "; the set looks half labelled, so they are not used. To make ",
                     "backgrounds of them, give each an empty label file");
        dataset.keepIf([](const Entry& entry) { return !entry.unlabelled; });
    }
}

inline void addBox(const MarkedBox& marked, const Entry& entry, Scene& scene, Dataset& dataset) {
    const Size size = scene.size;
    const Rect box = pixelsOf(marked, dataset.inFractions ? size : Size{1, 1});
    const auto record = [&](std::vector<std::string>& faults, const std::string& fault) {
        faults.push_back(concat(dataset.describe(marked.place), "the box at ", box.x, ",", box.y, " in ",
                                inQuotes(entry.name), fault, "; correct or remove it"));
    };
    // Any other bad box may stand for a real object, which must not become background.
    if (marked.ignored) {
        scene.ignored.push_back(box);
    } else if (marked.isEmpty()) {
        record(dataset.badBoxes, " is empty: its width or height is not positive");
    } else if (!(marked.right > marked.left && marked.bottom > marked.top)) {
        record(dataset.problems, " has a width or height that is not positive");
    } else if (intersection(box, {0, 0, size.width, size.height}).empty()) {
        record(dataset.problems, " lies outside the picture, which is " + textOf(size));
    } else if (box.width > std::int64_t{8} * size.width || box.height > std::int64_t{8} * size.height) {
        record(dataset.problems, " is over 8 times as large as the picture, which is " + textOf(size));
    } else {
        scene.boxes.push_back(box);
        scene.labels.push_back(marked.label);
    }
}

/// The pictures of an annotated set that can be read, in its own order, with their boxes.
inline std::vector<Scene> scenesOf(Dataset& dataset, const InputOptions& options) {
    const std::vector<PictureShape> shapes = checkPictures(dataset, options);
    turnBoxes(dataset, shapes);
    std::vector<Scene> scenes;
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        const Entry& entry = dataset.entries[index];
        const Size size = shapes[index].size;
        if (size.empty()) continue;
        Scene& scene = scenes.emplace_back(Scene{entry.file, size});
        for (const MarkedBox& marked : entry.boxes) addBox(marked, entry, scene, dataset);
        if (std::ranges::all_of(scene.labels, &std::string::empty)) scene.labels.clear();
        if (!scene.boxes.empty() && !entry.statedSize.empty() && entry.statedSize != size) {
            dataset.complain(
                entry.place, "the boxes were drawn on a picture of ", textOf(entry.statedSize), ", but ",
                textOf(entry.file), " is ", textOf(size),
                "; it has been resized or turned, so use the original or correct the annotation");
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
        named.reserve(scene.labels.size());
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
