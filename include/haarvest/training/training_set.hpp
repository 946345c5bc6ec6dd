#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/core/error.hpp>
#include <haarvest/core/geometry.hpp>
#include <haarvest/detection/class_evaluation.hpp>
#include <haarvest/training/image_source.hpp>
#include <haarvest/training/mining/image_store.hpp>
#include <iterator>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace haarvest {

/// What is marked in one picture. Boxes may cross its border.
struct Annotation {
    std::vector<Rect> boxes{};
    /// Crowds and doubtful objects: neither positives nor background.
    std::vector<Rect> ignored{};
    /// The name of each box's class. Empty if there is one class, which has no name.
    std::vector<std::string> labels{};
};

namespace detail {

struct Picture {
    enum class Kind { crop, scene, background };

    Kind kind = Kind::background;
    Size size;
    Annotation labels;
    std::shared_ptr<const AnyImages> images;
    std::size_t index = 0;

    /// Whether it shows more than one object's box.
    [[nodiscard]] bool isWhole() const { return labels.boxes.size() != 1 || labels.boxes[0].size() != size; }
    [[nodiscard]] bool isBare() const { return labels.boxes.empty() && labels.ignored.empty(); }

    [[nodiscard]] std::vector<int> classesAmong(std::span<const std::string> names) const {
        return haarvest::classesAmong(names, labels.labels, labels.boxes.size());
    }

    [[nodiscard]] std::string name() const {
        std::string file = images->name(index);
        if (!file.empty()) return file;
        return detail::concat(kind == Kind::crop    ? "crop "
                              : kind == Kind::scene ? "scene "
                                                    : "background ",
                              index);
    }
};

class PictureList {
public:
    void add(Picture picture) { pictures_.push_back(std::move(picture)); }

    void add(AnyImages source, Picture::Kind kind, std::vector<Annotation> labels = {}) {
        const auto shared = std::make_shared<const AnyImages>(std::move(source));
        const AnyImages& images = *shared;
        labels.resize(images.size());
        std::vector<Picture> added;
        added.reserve(images.size());
        for (std::size_t index = 0; index < images.size(); ++index) {
            GrayImage loaded;
            Size size = images.knownSize(index);
            if (size.empty()) size = images.view(index, loaded).size();
            detail::require(!size.empty(), "picture ", index, " is empty");
            if (kind == Picture::Kind::crop) labels[index].boxes = {{0, 0, size.width, size.height}};
            const std::size_t names = labels[index].labels.size();
            detail::require(names == 0 || names == labels[index].boxes.size(), "picture ", index, " has ",
                            labels[index].boxes.size(), " boxes but ", names, " labels");
            for (const Rect box : labels[index].boxes) {
                detail::require(!haarvest::intersection(box, {0, 0, size.width, size.height}).empty(),
                                "picture ", index, " has a box that is empty or outside it");
            }
            added.push_back({kind, size, std::move(labels[index]), shared, index});
        }
        std::ranges::move(added, std::back_inserter(pictures_));
    }

    [[nodiscard]] const std::vector<Picture>& all() const { return pictures_; }

    [[nodiscard]] std::size_t objects() const {
        std::size_t count = 0;
        for (const Picture& picture : pictures_) count += picture.labels.boxes.size();
        return count;
    }

    [[nodiscard]] GrayView view(const Picture& picture, GrayImage& loaded) const {
        return picture.images->view(picture.index, loaded);
    }

    [[nodiscard]] ImageView color(const Picture& picture, Image& loaded) const {
        return picture.images->color(picture.index, loaded);
    }

private:
    std::vector<Picture> pictures_;
};

}  // namespace detail

class TrainingSet;

namespace detail {
[[nodiscard]] inline const PictureList& picturesOf(const TrainingSet& set);
}  // namespace detail

/// The pictures that a detector learns from. A source that is a temporary or moved in is kept, and shared by
/// copies of the set. Any other is borrowed, and must outlive the training. An empty picture, or a box that
/// is empty or outside its picture, throws `std::invalid_argument` and adds nothing.
class TrainingSet {
public:
    /// Pictures of one object each, cut to its box.
    template <ImageSource Images>
    void addCrops(Images&& crops) {
        pictures_.add(std::forward<Images>(crops), detail::Picture::Kind::crop);
    }

    /// Pictures in which every object is marked. The rest of each is background.
    template <ImageSource Images>
    void addScenes(Images&& scenes, std::vector<Annotation> annotations) {
        detail::require(annotations.size() == std::size(scenes), "there are ", std::size(scenes),
                        " scenes but ", annotations.size(), " annotations");
        pictures_.add(std::forward<Images>(scenes), detail::Picture::Kind::scene, std::move(annotations));
    }

    /// Pictures without the object.
    template <ImageSource Images>
    void addBackgrounds(Images&& backgrounds) {
        pictures_.add(std::forward<Images>(backgrounds), detail::Picture::Kind::background);
    }

private:
    friend const detail::PictureList& detail::picturesOf(const TrainingSet& set);

    detail::PictureList pictures_;
};

inline const detail::PictureList& detail::picturesOf(const TrainingSet& set) {
    return set.pictures_;
}

}  // namespace haarvest
