#pragma once

#include <algorithm>
#include <filesystem>
#include <haarvest/io/images/image_names.hpp>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace haarvest::io::detail {

inline constexpr std::size_t longestPath = 4096;

inline std::string withSlashes(std::string_view name) {
    std::string plain(name);
    std::ranges::replace(plain, '\\', '/');
    return plain;
}

/// The folder above, as briefly as it can be written.
inline fs::path above(const fs::path& folder) {
    return (folder / "..").lexically_normal();
}

/// Looks up names as Windows would, whatever their case. Each folder is listed at most once.
class FolderIndex {
public:
    /// Empty if there is no such child.
    fs::path child(const fs::path& folder, const std::string& name) {
        std::error_code unknown;
        fs::path exact = folder / pathOf(name);
        if (fs::exists(exact, unknown)) return exact;
        return lookUp(listing(folder).byName, lowerCase(name));
    }

    /// The picture whose name is `stem` and an extension, or an empty path.
    fs::path pictureWithStem(const fs::path& folder, const fs::path& stem) {
        return lookUp(listing(folder).pictureByStem, textOf(stem));
    }

private:
    using Names = std::unordered_map<std::string, fs::path>;
    struct Listing {
        Names byName;
        Names pictureByStem;
    };

    static fs::path lookUp(const Names& names, const std::string& key) {
        const auto found = names.find(key);
        return found == names.end() ? fs::path() : found->second;
    }

    const Listing& listing(const fs::path& folder) {
        const auto [known, isNew] = listings_.try_emplace(textOf(folder));
        if (!isNew) return known->second;
        // The order of a listing is arbitrary, so the least name wins a tie.
        const auto offer = [](fs::path& best, const fs::path& path) {
            if (best.empty() || path < best) best = path;
        };
        std::error_code error;
        for (fs::directory_iterator entry(folder / ".", error); !error && entry != fs::directory_iterator();
             entry.increment(error)) {
            const fs::path name = entry->path().filename();
            offer(known->second.byName[lowerCase(textOf(name))], folder / name);
            if (hasImageExtension(textOf(name)))
                offer(known->second.pictureByStem[textOf(name.stem())], folder / name);
        }
        return known->second;
    }

    std::unordered_map<std::string, Listing> listings_;
};

/// Finds the pictures that a list or an annotation file names. A name is tried in each of `homes` and then in
/// the working folder. If its folder is in none of them, as when it was written on another machine, the
/// longest end of that folder which does exist stands in for it.
class ImageFinder {
public:
    /// The first home is the folder of the file that holds the names.
    explicit ImageFinder(std::vector<fs::path> homes) : homes_(std::move(homes)) {}

    /// Empty if the picture is not found.
    fs::path find(std::string_view name) {
        const std::string plain = withSlashes(name);
        const std::size_t start = plain.rfind('/') + 1;
        const std::string written = plain.substr(0, start);
        if (start == plain.size()) return {};
        const auto [known, isNew] = folders_.try_emplace(written);
        if (isNew) known->second = candidatesFor(written);
        for (const fs::path& folder : known->second.folders) {
            fs::path file = index_.child(folder, plain.substr(start));
            if (file.empty()) continue;
            // Shortening must not turn a/1.jpg and b/1.jpg into one picture.
            const bool taken = known->second.shortened &&
                               claims_.try_emplace(textOf(file), written).first->second != written;
            return taken ? fs::path() : file;
        }
        return {};
    }

private:
    struct Candidates {
        std::vector<fs::path> folders;
        bool shortened = false;
    };

    /// Adds `base / rest` if that is a folder.
    void offer(fs::path base, const fs::path& rest, std::vector<fs::path>& folders) {
        for (const fs::path& part : rest) {
            if (part.empty() || part == ".") continue;
            base = index_.child(base, textOf(part));
            if (base.empty()) return;
        }
        std::error_code unknown;
        if (fs::is_directory(base / ".", unknown) && std::ranges::find(folders, base) == folders.end()) {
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
        found.shortened = found.folders.empty();
        while (written.size() > longestEnd) written.remove_prefix(written.find('/') + 1);
        while (found.folders.empty() && !written.empty()) {
            if (const fs::path end = pathOf(written); end.is_relative()) {
                for (const fs::path& home : homes_) offer(home, end, found.folders);
                offer({}, end, found.folders);
                offer(above(homes_[0]), end, found.folders);
            }
            written.remove_prefix(written.find('/') + 1);
        }
        if (found.folders.empty()) found.folders = homes_;
        return found;
    }

    std::vector<fs::path> homes_;
    FolderIndex index_;
    std::unordered_map<std::string, Candidates> folders_;
    std::unordered_map<std::string, std::string> claims_;
};

/// `folder` with its last part named `from`, in any case, changed to `to`; empty if it has none. Data sets
/// keep pictures and labels in such twin folders.
inline fs::path twinFolder(const fs::path& folder, std::string_view from, std::string_view to) {
    std::error_code unknown;
    for (const fs::path& spelling : {folder, fs::absolute(folder / ".", unknown).lexically_normal()}) {
        std::string text = concat('/', textOf(spelling), '/');
        const std::size_t at = lowerCase(text).rfind(concat('/', from, '/'));
        if (at != std::string::npos) return pathOf(text.replace(at + 1, from.size(), to).substr(1));
    }
    return {};
}

/// The folders in which the pictures for the label files in `folder` are usually kept, if they exist.
inline std::vector<fs::path> pictureFoldersFor(const fs::path& folder) {
    std::vector<fs::path> folders = {twinFolder(folder, "labels", "images"),
                                     twinFolder(folder, "annotations", "JPEGImages"),
                                     twinFolder(folder, "annotations", "images"),
                                     folder / "images",
                                     above(folder) / "images",
                                     above(folder) / "JPEGImages",
                                     above(folder)};
    std::error_code unknown;
    std::erase_if(folders, [&](const fs::path& other) { return !fs::is_directory(other, unknown); });
    folders.insert(folders.begin(), folder);
    return folders;
}

/// Pairs label files, one for each picture as in VOC and YOLO, with their pictures.
class PicturePairing {
public:
    /// The picture that shares the stem of `labels` or, failing that, the one that it names; or an empty
    /// path.
    fs::path find(const fs::path& labels, std::string_view name = {}) {
        const fs::path folder = labels.parent_path();
        const auto [known, isNew] = homes_.try_emplace(folder);
        if (isNew) known->second = pictureFoldersFor(folder);
        fs::path named = finders_.try_emplace(folder, known->second).first->second.find(name);
        if (named.stem() == labels.stem()) return named;
        for (const fs::path& home : known->second) {
            if (fs::path file = index_.pictureWithStem(home, labels.stem()); !file.empty()) return file;
        }
        return named;
    }

private:
    FolderIndex index_;
    std::map<fs::path, std::vector<fs::path>> homes_;
    std::map<fs::path, ImageFinder> finders_;
};

}  // namespace haarvest::io::detail
