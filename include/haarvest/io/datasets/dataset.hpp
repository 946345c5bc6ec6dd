#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <haarvest/core/geometry.hpp>
#include <haarvest/io/detail/files.hpp>
#include <iterator>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace haarvest::io::detail {

/// Those from `infoList` on have boxes.
enum class InputKind {
    image,
    imageFolder,
    imageList,
    vec,
    infoList,
    voc,
    yolo,
    coco,
    imglab,
    labelMe,
    cvat,
    createMl,
    csv
};

/// Where something was written: an index that `Dataset::addSource` gave, and a line or 0.
struct Place {
    std::size_t source = 0;
    std::size_t line = 0;
};

/// A box as its file gives it: in pixels, or in fractions of the picture.
struct MarkedBox {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;
    Place place{};
    std::string label{};
    bool ignored = false;  ///< a crowd or a difficult object

    /// What a stray click leaves.
    [[nodiscard]] bool isEmpty() const { return right == left || bottom == top; }
};

/// The upright box around one or more points, given as x y x y ...
inline MarkedBox boxAround(std::span<const double> points) {
    MarkedBox box{points[0], points[1], points[0], points[1]};
    for (std::size_t at = 2; at + 1 < points.size(); at += 2) {
        box.left = (std::min)(box.left, points[at]);
        box.top = (std::min)(box.top, points[at + 1]);
        box.right = (std::max)(box.right, points[at]);
        box.bottom = (std::max)(box.bottom, points[at + 1]);
    }
    return box;
}

inline MarkedBox boxAtCentre(double x, double y, double width, double height) {
    return {x - width / 2, y - height / 2, x + width / 2, y + height / 2};
}

/// A picture that some input names.
struct Entry {
    std::string name;
    fs::path file{};  ///< empty if it was not found
    Place place{};
    Size statedSize{};
    std::vector<MarkedBox> boxes{};
    std::string doubt{};      ///< why a file of that name was not taken for it
    bool unlabelled = false;  ///< it has no label file, unlike others
};

/// What one input path holds, before any picture is opened.
class Dataset {
public:
    InputKind kind = InputKind::imageFolder;
    bool inFractions = false;
    /// It holds only what is to be said of the inputs that follow.
    bool isCommentary = false;
    std::vector<Entry> entries;
    std::vector<fs::path> vecFiles;
    /// Those in a folder of pictures that has several, so that none could be chosen.
    std::vector<fs::path> annotationFiles;
    /// Why pictures without boxes are not to be taken for crops; empty if they may be.
    std::string doubtAboutCrops;
    /// The numbers and names of the classes that the input declares. Subfolders may each have their own.
    std::set<std::pair<std::string, std::string>> classNames;
    /// The files that gave YOLO's class names.
    std::set<std::string> nameFiles;
    /// Shapes without an area, which give no box.
    std::size_t pointsAndLines = 0;

    std::vector<std::string> problems;
    std::vector<std::string> warnings;
    std::vector<std::string> notes;
    /// Problems that concern one picture or one box each, so that the rest is sound without them.
    std::vector<std::string> badPictures;
    std::vector<std::string> badBoxes;
    /// How many of the bad pictures have no entry, because their label files could not be read.
    std::size_t unreadEntries = 0;

    /// `path` is source 0.
    explicit Dataset(const fs::path& path) : sources_{textOf(path)} {}

    [[nodiscard]] fs::path path() const { return pathOf(sources_[0]); }
    [[nodiscard]] bool hasBoxes() const { return kind >= InputKind::infoList; }

    [[nodiscard]] std::size_t countBoxes() const {
        std::size_t count = 0;
        for (const Entry& entry : entries) count += entry.boxes.size();
        return count;
    }

    std::size_t addSource(const fs::path& path) {
        sources_.push_back(textOf(path));
        return sources_.size() - 1;
    }

    /// Calls `visit` with the path of each file that it was read from or that it names.
    template <class Visit>
    void forEachFile(const Visit& visit) const {
        for (const std::string& source : sources_) visit(pathOf(source));
        for (const std::string& names : nameFiles) visit(pathOf(names));
        for (const Entry& entry : entries) visit(entry.file);
        for (const fs::path& samples : vecFiles) visit(samples);
    }

    /// The one spelling of a path, without a look at the disk.
    [[nodiscard]] fs::path fullPath(const fs::path& path) const {
        return (workingFolder_ / path).lexically_normal();
    }

    /// The index of the entry for this picture. If it was named before, that entry gains the boxes.
    std::size_t add(Entry entry) {
        const fs::path path = fullPath(entry.file.empty() ? pathOf(entry.name) : entry.file);
        const auto [known, isNew] = indices_.try_emplace(path.native(), entries.size());
        if (isNew) {
            entries.push_back(std::move(entry));
        } else {
            std::ranges::move(entry.boxes, std::back_inserter(entries[known->second].boxes));
        }
        return known->second;
    }

    [[nodiscard]] bool holds(const fs::path& file) const {
        return indices_.contains(fullPath(file).native());
    }

    template <class Test>
    void keepIf(Test test) {
        std::vector<Entry> all = std::exchange(entries, {});
        indices_.clear();
        for (Entry& entry : all) {
            if (test(entry)) add(std::move(entry));
        }
    }

    [[nodiscard]] std::string describe(Place place) const {
        return sources_[place.source] + (place.line == 0 ? "" : ": line " + std::to_string(place.line)) +
               ": ";
    }

    template <class... Parts>
    void complain(Place place, const Parts&... parts) {
        problems.push_back(concat(describe(place), parts...));
    }

    template <class... Parts>
    void warn(Place place, const Parts&... parts) {
        warnings.push_back(concat(describe(place), parts...));
    }

    template <class... Parts>
    void remark(Place place, const Parts&... parts) {
        notes.push_back(concat(describe(place), parts...));
    }

    /// Runs `work`, and records an `Error` from it among `faults` instead of stopping.
    template <class Work>
    static void attempt(Work work, std::vector<std::string>& faults) {
        try {
            work();
        } catch (const Error& error) {
            faults.emplace_back(error.what());
        }
    }

    template <class Work>
    void attempt(Work work) {
        attempt(work, problems);
    }

private:
    std::vector<std::string> sources_;
    std::unordered_map<fs::path::string_type, std::size_t> indices_;
    fs::path workingFolder_ = fs::current_path();
};

}  // namespace haarvest::io::detail
