#pragma once

// Data sets that are divided into pictures to learn, to validate on and to test on.

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <haarvest/io/datasets/read_dataset.hpp>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace haarvest::io::detail {

/// The files or folders of each split.
using SplitPaths = std::array<std::vector<fs::path>, 3>;

inline std::size_t countSplits(const SplitPaths& paths) {
    return paths.size() -
           static_cast<std::size_t>(std::ranges::count_if(paths, &std::vector<fs::path>::empty));
}

/// Sorts paths by the split that they are named after. Gives none unless two splits have one path each.
inline SplitPaths splitsAmong(const std::vector<fs::path>& paths) {
    SplitPaths splits;
    for (const fs::path& path : paths) {
        if (const std::optional<SplitIndex> split = splitNamedIn(textOf(path.filename())))
            splits[*split].push_back(path);
    }
    const auto isNamed = [](std::string_view word) {
        return [word](const fs::path& path) {
            return lowerCase(textOf(path.filename())).find(word) != std::string::npos;
        };
    };
    for (std::vector<fs::path>& rivals : splits) {
        // COCO has files of captions and key points too, and VOC a list of two splits together.
        if (std::ranges::any_of(rivals, isNamed("instances")))
            std::erase_if(rivals, std::not_fn(isNamed("instances")));
        if (rivals.size() > 1 || !splits[validationSplit].empty()) std::erase_if(rivals, isNamed("trainval"));
        if (rivals.size() > 1 && !std::ranges::all_of(rivals, isFolder)) return {};
    }
    return countSplits(splits) < 2 ? SplitPaths{} : splits;
}

/// Whether a folder is called after a split alone, as "valid" and "train2017" are, and "toy train" is not.
inline bool isSplitFolder(const fs::path& path) {
    const std::string name = lowerCase(textOf(path.filename()));
    if (!splitNamedIn(name)) return false;
    for (std::string_view rest = name; !rest.empty();) {
        const std::string_view word = takeWord(rest, " _-.0123456789");
        if (!splitNamedIn(word) && !isOneOf(word, {"", "set", "data", "images", "obj", "split"}))
            return false;
    }
    return isFolder(path);
}

/// A path that the user gave, with its splits if it has any.
class SplitSet {
public:
    /// Throws `Error` for a data.yaml or *.data that cannot be followed.
    explicit SplitSet(const fs::path& path) : root_(path) {
        if (isFolder(path)) {
            std::vector<YoloConfig> configs = yoloConfigsIn(path);
            std::erase_if(configs, [](const YoloConfig& one) { return !one.hasSplits(); });
            if (configs.size() == 1) config_ = std::move(configs[0]);
        } else if (mayBeYoloConfig(path) && isFile(path)) {
            config_ = readYoloConfig(path);
            if (!config_) return;
            root_ = path.has_parent_path() ? path.parent_path() : ".";
        } else {
            return;
        }
        if (config_ && config_->missing[trainSplit].empty()) paths_ = config_->splits;
        if (!isDivided()) findLayout();
        if (!isDivided() && config_ && !config_->missing[trainSplit].empty()) {
            paths_ = config_->splits;
            if (!isDivided()) refuseMissing(trainSplit);
        }
        // A split that is the training set again is none.
        for (const SplitIndex split : {validationSplit, testSplit}) {
            std::erase_if(paths_[split], [&](const fs::path& one) {
                return std::ranges::any_of(paths_[trainSplit],
                                           [&](const fs::path& other) { return isSameFile(one, other); });
            });
        }
    }

    [[nodiscard]] bool isDivided() const { return countSplits(paths_) > 0; }
    [[nodiscard]] const std::vector<fs::path>& pathsOf(SplitIndex split) const { return paths_[split]; }

    /// What the set's own file names for a split, though it is not there.
    [[nodiscard]] std::string missingOf(SplitIndex split) const {
        if (!config_ || config_->missing[split].empty() || (followsLayout_ && !paths_[split].empty()))
            return {};
        return concat(textOf(config_->file), ": its ", splitNames[split], " split, ",
                      inQuotes(config_->missing[split][0]), ", was not found");
    }

    [[nodiscard]] Dataset readWhole() const { return readDataset(root_, LabelFiles::read, {root_, config_}); }

    [[nodiscard]] std::vector<Dataset> read(SplitIndex split) const {
        std::vector<Dataset> parts;
        for (const fs::path& path : paths_[split]) parts.push_back(readPart(path));
        return parts;
    }

private:
    [[noreturn]] void refuseMissing(SplitIndex split) const { fail(missingOf(split), "; correct the path"); }

    void findLayout() {
        followsLayout_ = true;
        PicturePairing pairing;
        const auto isLabelFile = [&](const fs::path& file) {
            if (const std::optional<InputKind> kind = glanceAt(file))
                return !labelsOnePicture(*kind, file, pairing) && kind != InputKind::vec;
            if (extensionOf(file) != ".txt" || !isFile(file)) return false;
            const std::string start = decodeText(readStart(file, 4096)).value_or("");
            const std::vector<Line> lines = linesOf(start);
            return !lines.empty() && hasImageExtension(lines[0].text);
        };
        std::map<fs::path, std::vector<fs::path>> named;
        const auto tryAmong = [&](const fs::path& folder, auto test) {
            if (isDivided()) return;
            const auto [known, isNew] = named.try_emplace(folder);
            if (isNew)
                known->second = childrenOf(
                    folder, [](const fs::path& one) { return splitNamedIn(textOf(one.filename())); });
            std::vector<fs::path> fitting;
            std::ranges::copy_if(known->second, std::back_inserter(fitting), test);
            paths_ = splitsAmong(fitting);
        };
        for (const char* folder : {"", "annotations", "Annotations", "data"})
            tryAmong(root_ / folder, isLabelFile);
        for (const char* folder : {"", "images", "JPEGImages"}) tryAmong(root_ / folder, isSplitFolder);
        if (isDivided()) return;
        tryAmong(root_ / "ImageSets" / "Main", [](const fs::path& file) {
            return isOneOf(lowerCase(textOf(file.stem())),
                           {"train", "trainval", "val", "valid", "validation", "test"});
        });
        listsStems_ = isDivided();
    }

    [[nodiscard]] Dataset readPart(const fs::path& path) const {
        if (listsStems_) {
            Dataset whole = readWhole();
            std::set<std::string> stems;
            whole.attempt([&] {
                const std::string text = readText(path);
                for (const Line& line : linesOf(text))
                    stems.insert(textOf(pathOf(withSlashes(line.text)).filename()));
            });
            whole.keepIf([&](const Entry& entry) {
                const fs::path file = entry.file.empty() ? pathOf(entry.name) : entry.file;
                return stems.contains(textOf(file.stem())) || stems.contains(textOf(file.filename()));
            });
            return whole;
        }
        Dataset part = readDataset(path, LabelFiles::read, {root_, config_});
        if (part.hasBoxes() || part.entries.empty()) return part;
        // The labels of all splits may be kept in one place.
        Dataset whole = readWhole();
        whole.keepIf([&](const Entry& entry) {
            return !entry.file.empty() && !entry.unlabelled && part.holds(entry.file);
        });
        if (whole.hasBoxes() && !whole.entries.empty()) return whole;
        if ((config_ || whole.hasBoxes() || !whole.annotationFiles.empty()) && part.doubtAboutCrops.empty())
            part.doubtAboutCrops =
                "they belong to a labelled set, but no labels were found for them; add those";
        return part;
    }

    fs::path root_;
    std::optional<YoloConfig> config_;
    SplitPaths paths_;
    bool followsLayout_ = false;
    bool listsStems_ = false;
};

/// Whether a split can score a detector. Competitions publish their test pictures without labels.
inline bool isLabelled(const std::vector<Dataset>& parts) {
    return std::ranges::any_of(parts, [](const Dataset& part) {
        const bool areCrops = !part.entries.empty() && !part.hasBoxes() && part.doubtAboutCrops.empty();
        return areCrops || part.countBoxes() > 0 || !part.problems.empty() || !part.vecFiles.empty();
    });
}

/// What a path holds for the purpose of `wanted`: that split if it is divided, and else all of it. The
/// validation split stands in for the test split. With `isOptional`, only that split will do, or nothing.
inline std::vector<Dataset> readSplit(const fs::path& path, SplitIndex wanted, bool isOptional = false) {
    std::vector<Dataset> parts;
    Dataset remarks(path);
    remarks.attempt([&] {
        const SplitSet set(path);
        if (!set.isDivided()) {
            if (!isOptional) parts.push_back(set.readWhole());
            return;
        }
        std::vector<SplitIndex> choices = {wanted};
        if (wanted == testSplit) choices.insert(choices.end(), {validationSplit, trainSplit});
        for (const SplitIndex split : choices) {
            const std::string missing = set.missingOf(split);
            if (!missing.empty() && (split == trainSplit || !set.pathsOf(split).empty()))
                fail(missing, "; correct the path");
            if (!missing.empty()) remarks.warnings.push_back(missing);
            parts = set.read(split);
            if (parts.empty()) continue;
            if (split != trainSplit && !isLabelled(parts)) {
                remarks.warn({}, "its ", splitNames[split], " split has no labelled object, and is not used");
                parts.clear();
                continue;
            }
            std::size_t pictures = 0;
            for (const Dataset& part : parts) pictures += part.entries.size();
            remarks.remark({}, "its ", splitNames[split], " split is taken: ", counted(pictures, "picture"),
                           " from ", textOf(set.pathsOf(split)[0]), parts.size() > 1 ? " and elsewhere" : "");
            if (split == trainSplit && wanted != trainSplit)
                remarks.warn({}, "has only a train split, so a model that has learnt it will score too well");
            return;
        }
        if (!isOptional)
            remarks.complain({}, "has no ", splitNames[wanted], " split; give the folder or file to use");
    });
    // A set that cannot be followed is refused once, when its training pictures are read.
    if (isOptional) remarks.problems.clear();
    if (!remarks.problems.empty() || !remarks.warnings.empty() || !remarks.notes.empty()) {
        remarks.isCommentary = true;
        parts.insert(parts.begin(), std::move(remarks));
    }
    return parts;
}

}  // namespace haarvest::io::detail
