#pragma once

// Where things lie in the folders of a data set.

#include <algorithm>
#include <array>
#include <cstddef>
#include <filesystem>
#include <haarvest/io/detail/text.hpp>
#include <haarvest/io/images/image_names.hpp>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace haarvest::io::detail {

inline bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

inline std::string withSlashes(std::string_view name) {
    std::string plain(name);
    std::ranges::replace(plain, '\\', '/');
    return plain;
}

inline bool isFolder(const fs::path& path) {
    std::error_code unknown;
    return fs::is_directory(path, unknown);
}

inline bool isFile(const fs::path& path) {
    std::error_code unknown;
    return fs::is_regular_file(path, unknown);
}

inline bool isSameFile(const fs::path& one, const fs::path& other) {
    std::error_code unknown;
    return fs::equivalent(one.empty() ? "." : one, other.empty() ? "." : other, unknown);
}

/// Absolute, without dots and without a closing slash. Links are not followed.
inline fs::path spelledOut(const fs::path& path) {
    std::error_code unknown;
    return fs::absolute(path / ".", unknown).lexically_normal().parent_path();
}

/// Whether `path` is `folder` or lies below it. Both are spelled out.
inline bool isWithin(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

/// What lies directly in a folder, sorted, without pictures, strays and hidden names. Nothing if it
/// cannot be read.
template <class Test>
std::vector<fs::path> childrenOf(const fs::path& folder, Test wanted) {
    std::vector<fs::path> children;
    std::error_code error;
    for (fs::directory_iterator entry(folder / ".", error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string text = textOf(entry->path());
        if (hasImageExtension(text) || text[text.rfind('/') + 1] == '.' || isStray(entry->path())) continue;
        const fs::path name = entry->path().filename();
        if (fs::path child = folder / name; wanted(child)) children.push_back(std::move(child));
    }
    std::ranges::sort(children);
    return children;
}

/// The parts of a data set, as indices.
enum SplitIndex : std::size_t { trainSplit, validationSplit, testSplit };
inline constexpr std::array<std::string_view, 3> splitNames = {"train", "validation", "test"};

/// The split that exactly one word of a name tells, as in "valid", "instances_train2017" or "test_labels".
inline std::optional<SplitIndex> splitNamedIn(std::string_view name) {
    const std::string lower = lowerCase(name);
    std::optional<SplitIndex> named;
    for (std::string_view rest = lower; !rest.empty();) {
        const std::string_view word = takeWord(rest, " _-.0123456789");
        std::optional<SplitIndex> split;
        if (isOneOf(word, {"train", "training", "trainval", "trainset"})) split = trainSplit;
        if (isOneOf(word, {"val", "valid", "validation", "validate", "valset"})) split = validationSplit;
        if (isOneOf(word, {"test", "testing", "testset"})) split = testSplit;
        if (split && named && split != named) return {};
        if (split) named = split;
    }
    return named;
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
        // Once a folder is listed, a plain name that it lacks needs no look at the disk.
        const auto listed = listings_.find(textOf(folder));
        const auto isAscii = [](unsigned char byte) { return byte < 0x80; };
        if (listed != listings_.end() && listed->second.isWhole && name != ".." &&
            name.find('/') == name.npos && std::ranges::all_of(name, isAscii) &&
            !listed->second.byName.contains(lowerCase(name))) {
            return {};
        }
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
        bool isWhole = false;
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
        known->second.isWhole = !error;
        return known->second;
    }

    std::unordered_map<std::string, Listing> listings_;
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
                                     twinFolder(folder, "ann", "img"),
                                     folder / "images",
                                     above(folder) / "images",
                                     above(folder) / "JPEGImages",
                                     above(folder)};
    if (lowerCase(textOf(spelledOut(above(folder)).filename())) == "annotations") {
        for (const char* name : {"images", "JPEGImages"}) folders.push_back(above(above(folder)) / name);
    }
    std::erase_if(folders, [](const fs::path& other) { return !isFolder(other); });
    folders.insert(folders.begin(), folder);
    return folders;
}

}  // namespace haarvest::io::detail
