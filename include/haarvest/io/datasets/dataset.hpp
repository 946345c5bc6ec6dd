#pragma once

#include <cstddef>
#include <filesystem>
#include <haarvest/core/geometry.hpp>
#include <haarvest/io/detail/files.hpp>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace haarvest::io::detail {

enum class InputKind { image, imageFolder, imageList, vec, infoList, voc, yolo, coco, imglab };

/// Where something was written: an index that `Dataset::addSource` gave, and a line or 0.
struct Place {
    std::size_t source = 0;
    std::size_t line = 0;
};

/// A box as its file gives it: in pixels or, for YOLO, in fractions of the picture.
struct MarkedBox {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;
    Place place{};
    std::string label{};
    bool ignored = false;  ///< a crowd or a difficult object
};

/// A picture that some input names.
struct Entry {
    std::string name;
    fs::path file{};  ///< empty if it was not found
    Place place{};
    Size statedSize{};
    std::vector<MarkedBox> boxes{};
};

/// What one input path holds, before any picture is opened.
class Dataset {
public:
    InputKind kind = InputKind::imageFolder;
    std::vector<Entry> entries;
    std::vector<fs::path> vecFiles;
    /// Those in a folder of pictures that has several, so that none could be chosen.
    std::vector<fs::path> annotationFiles;
    /// The names of the classes that the input declares, by their numbers.
    std::map<std::string, std::string> classNames;
    std::vector<std::string> problems;
    std::vector<std::string> notes;

    /// `path` is source 0.
    explicit Dataset(const fs::path& path) : sources_{textOf(path)} {}

    [[nodiscard]] bool hasBoxes() const { return kind >= InputKind::infoList; }

    /// The declared name of a class, or else its number.
    [[nodiscard]] std::string className(const std::string& number) const {
        const auto named = classNames.find(number);
        return named == classNames.end() || named->second.empty() ? number : named->second;
    }

    std::size_t addSource(const fs::path& path) {
        sources_.push_back(textOf(path));
        return sources_.size() - 1;
    }

    /// The index of the entry for this picture, which is added unless it was named before.
    std::size_t add(Entry entry) {
        const fs::path path = workingFolder_ / (entry.file.empty() ? pathOf(entry.name) : entry.file);
        const auto [known, isNew] = indices_.try_emplace(path.lexically_normal().native(), entries.size());
        if (isNew) entries.push_back(std::move(entry));
        return known->second;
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
    void remark(Place place, const Parts&... parts) {
        notes.push_back(concat(describe(place), parts...));
    }

    /// Runs `work`, and records an `Error` from it instead of stopping.
    template <class Work>
    void attempt(Work work) {
        try {
            work();
        } catch (const Error& error) {
            problems.emplace_back(error.what());
        }
    }

private:
    std::vector<std::string> sources_;
    std::unordered_map<fs::path::string_type, std::size_t> indices_;
    fs::path workingFolder_ = fs::current_path();
};

}  // namespace haarvest::io::detail
