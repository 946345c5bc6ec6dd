#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/datasets/folders.hpp>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace haarvest::io::detail {

inline constexpr std::size_t longestPath = 4096;

/// The folder of a name with slashes, with its closing slash.
inline std::string folderIn(const std::string& name) {
    return name.substr(0, name.rfind('/') + 1);
}

/// Finds the pictures that a list or an annotation file names. A name is tried in each of `homes` and then in
/// the working folder. If its folder is in none of them, as when it was written on another machine, the
/// longest end of that folder which does exist stands in for it, provided that only one picture fits.
class ImageFinder {
public:
    /// How much of a name's folder was found.
    enum class Match { whole, end, none };

    struct Found {
        fs::path file{};
        Match match = Match::whole;
        std::string doubt{};  ///< why `file` is empty though some picture has that name
    };

    /// The first home is the folder of the file that holds the names. With `byStem`, a name may lack its
    /// extension.
    explicit ImageFinder(std::vector<fs::path> homes, bool byStem = false)
        : homes_(std::move(homes)), byStem_(byStem) {}

    Found find(std::string_view name) {
        const std::string plain = withSlashes(name);
        const std::string written = folderIn(plain);
        const std::string base = plain.substr(written.size());
        if (base.empty()) return {};
        const auto [known, isNew] = folders_.try_emplace(written);
        if (isNew) known->second = candidatesFor(written);
        Found found{{}, known->second.match};
        for (const fs::path& folder : known->second.folders) {
            fs::path file = pictureIn(folder, base);
            if (file.empty()) continue;
            if (found.match == Match::whole) return {std::move(file)};
            if (found.file.empty()) {
                found.file = std::move(file);
            } else if (!isSameFile(found.file, file)) {
                return rivals(found, file);
            }
        }
        if (found.match != Match::none || found.file.empty()) return found;
        if (!subfolders_) subfolders_ = childrenOf(homes_[0], isFolder);
        for (const fs::path& folder : *subfolders_) {
            const fs::path file = pictureIn(folder, base);
            if (!file.empty() && !isSameFile(found.file, file)) return rivals(found, file);
        }
        return found;
    }

private:
    struct Candidates {
        std::vector<fs::path> folders;
        Match match = Match::whole;
    };

    static Found rivals(const Found& found, const fs::path& other) {
        return {{}, found.match, concat("it may be ", textOf(found.file), " or ", textOf(other))};
    }

    fs::path pictureIn(const fs::path& folder, const std::string& name) {
        return byStem_ && !hasImageExtension(name) ? index_.pictureWithStem(folder, pathOf(name))
                                                   : index_.child(folder, name);
    }

    /// Adds `base / rest` if that is a folder.
    void offer(fs::path base, const fs::path& rest, std::vector<fs::path>& folders) {
        for (const fs::path& part : rest) {
            if (part.empty() || part == ".") continue;
            base = index_.child(base, textOf(part));
            if (base.empty()) return;
        }
        if (isFolder(base / ".") && std::ranges::find(folders, base) == folders.end()) {
            folders.push_back(std::move(base));
        }
    }

    Candidates candidatesFor(std::string_view written) {
        constexpr std::size_t longestEnd = 512;
        Candidates found;
        if (written.size() > longestPath) return found;
        const fs::path folder = pathOf(written);
        for (const fs::path& home : homes_) offer(home, folder, found.folders);
        offer({}, folder, found.folders);
        if (!found.folders.empty()) return found;
        while (written.size() > longestEnd) written.remove_prefix(written.find('/') + 1);
        while (found.folders.empty() && !written.empty()) {
            if (const fs::path end = pathOf(written); end.is_relative()) {
                for (const fs::path& home : homes_) offer(home, end, found.folders);
                offer({}, end, found.folders);
                offer(above(homes_[0]), end, found.folders);
            }
            written.remove_prefix(written.find('/') + 1);
        }
        return found.folders.empty() ? Candidates{homes_, Match::none}
                                     : Candidates{found.folders, Match::end};
    }

    std::vector<fs::path> homes_;
    bool byStem_;
    FolderIndex index_;
    std::unordered_map<std::string, Candidates> folders_;
    std::optional<std::vector<fs::path>> subfolders_;
};

/// Withdraws each stand-in that names in different folders have led to: a/1.jpg and b/1.jpg are two pictures.
inline void withdrawSharedStandIns(const std::vector<Entry>& entries, std::vector<ImageFinder::Found>& found,
                                   const Dataset& dataset) {
    const auto standsIn = [](const ImageFinder::Found& one) {
        return one.match != ImageFinder::Match::whole;
    };
    if (std::ranges::none_of(found, standsIn)) return;
    std::unordered_map<fs::path::string_type, std::set<std::string>> claims;
    for (std::size_t at = 0; at < entries.size(); ++at) {
        if (found[at].file.empty()) continue;
        const fs::path folder = pathOf(lowerCase(folderIn(entries[at].name))).lexically_normal();
        claims[dataset.fullPath(found[at].file).native()].insert(textOf(folder));
    }
    for (ImageFinder::Found& one : found) {
        if (one.file.empty() || !standsIn(one) || claims[dataset.fullPath(one.file).native()].size() == 1)
            continue;
        one.doubt = textOf(one.file) + " has its name, but so has a picture of another folder in this file";
        one.file.clear();
    }
}

/// Whether a name begins at a root, a drive or a server, and so says nothing of the folders here.
inline bool isRooted(std::string_view name) {
    return name.starts_with('/') || name.starts_with("~/") || name.find(":/") != name.npos;
}

/// Finds the pictures of `entries`, whose names have slashes, and adds them. Says where a picture was taken
/// from if its name does not.
inline void addNamed(std::vector<Entry> entries, std::vector<fs::path> homes, Dataset& dataset) {
    using Match = ImageFinder::Match;
    ImageFinder finder(std::move(homes), dataset.kind == InputKind::csv || dataset.kind == InputKind::cvat);
    std::vector<ImageFinder::Found> found;
    found.reserve(entries.size());
    for (const Entry& entry : entries) {
        ImageFinder::Found& one = found.emplace_back(finder.find(entry.name));
        // Pictures are often numbered, so a name alone is no proof.
        if (one.match == Match::none && !one.file.empty() && !isRooted(entry.name) &&
            entry.statedSize.empty()) {
            one.doubt = concat("its folder is missing, and ", textOf(one.file), " may be another picture");
            one.file.clear();
        }
    }
    withdrawSharedStandIns(entries, found, dataset);
    constexpr std::size_t mostNotes = 10;
    std::size_t notes = 0;
    std::unordered_map<std::string, std::set<fs::path>> used;
    for (std::size_t at = 0; at < entries.size(); ++at) {
        Entry& entry = entries[at];
        entry.file = std::move(found[at].file);
        entry.doubt = std::move(found[at].doubt);
        std::set<fs::path>& folders = used[folderIn(entry.name)];
        const bool isNews = !entry.file.empty() && folders.insert(entry.file.parent_path()).second &&
                            (found[at].match != Match::whole || folders.size() > 1);
        if (isNews && notes++ < mostNotes) {
            (found[at].match == Match::none ? dataset.warnings : dataset.notes)
                .push_back(concat(dataset.describe(entry.place), inQuotes(entry.name), " is taken to be ",
                                  textOf(entry.file), ", and others of its folder likewise"));
        }
        dataset.add(std::move(entry));
    }
    if (notes > mostNotes)
        dataset.remark({}, "the same holds for ", counted(notes - mostNotes, "more folder"));
}

/// Pairs label files, one for each picture as in VOC, LabelMe and YOLO, with their pictures.
class PicturePairing {
public:
    /// The picture that shares the stem of `labels` or, failing that, the one that it names; or an empty
    /// path.
    fs::path find(const fs::path& labels, std::string_view name = {}) {
        const fs::path folder = labels.parent_path();
        const auto [known, isNew] = homes_.try_emplace(folder);
        if (isNew) known->second = pictureFoldersFor(folder);
        fs::path named = finders_.try_emplace(folder, known->second).first->second.find(name).file;
        if (named.stem() == labels.stem() || named.filename() == labels.stem()) return named;
        for (const fs::path& home : known->second) {
            if (fs::path file = index_.pictureWithStem(home, labels.stem()); !file.empty()) return file;
        }
        // After a renaming, the old name may have gone to a picture with a label file of its own.
        return isFile(folder / (named.stem() += labels.extension())) ? fs::path() : named;
    }

private:
    FolderIndex index_;
    std::map<fs::path, std::vector<fs::path>> homes_;
    std::map<fs::path, ImageFinder> finders_;
};

/// Where the pictures of a file that labels many may be. Those of annotations/instances_val2017.json are in
/// val2017, and those of train_labels.csv in train.
inline std::vector<fs::path> homesOfSet(const fs::path& path) {
    const std::string stem = textOf(path.stem());
    const std::optional<SplitIndex> split = splitNamedIn(stem);
    std::vector<fs::path> homes;
    for (const fs::path& folder : pictureFoldersFor(path.parent_path())) {
        homes.push_back(folder);
        for (const std::string& part :
             {stem.substr(stem.rfind('_') + 1), stem.substr(0, stem.find_first_of("_-."))}) {
            const fs::path inner = folder / pathOf(part);
            if (part.empty() || (split && !splitNamedIn(part)) || !isFolder(inner) || homes.back() == inner)
                continue;
            homes.push_back(inner);
        }
    }
    homes.push_back(path.parent_path() / "data");
    return homes;
}

}  // namespace haarvest::io::detail
