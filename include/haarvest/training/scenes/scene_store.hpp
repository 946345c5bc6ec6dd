#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/detection/look/lens.hpp>
#include <haarvest/imaging/color_image.hpp>
#include <haarvest/imaging/octaves.hpp>
#include <haarvest/training/training_set.hpp>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

namespace haarvest::detail {

/// An object of a class. The box is in eighths of a pixel.
struct Marked {
    Rect box;
    int label = 0;
};

/// A picture's objects, cut off at its border.
[[nodiscard]] inline std::vector<Marked> marksOf(const Picture& picture, std::span<const std::string> names) {
    std::vector<Marked> marks;
    for (const int label : picture.classesAmong(names)) {
        const Rect box = haarvest::intersection(picture.labels.boxes[marks.size()],
                                                {0, 0, picture.size.width, picture.size.height});
        marks.push_back({detail::toFine(box), label});
    }
    return marks;
}

/// Pictures as planes, with no more detail than training needs. It keeps those that fit its budget, and loads
/// the others again. Use is thread-safe.
class SceneStore {
public:
    struct Entry {
        Picture picture;
        std::vector<Marked> objects;
    };

    /// Pictures will be used at no more than about `zoom` times their size.
    SceneStore(std::span<const std::string> names, int planes, double zoom, std::size_t budget)
        : names_(names), planes_(planes), zoom_(zoom), budget_(budget) {}

    /// Must not be called while pictures are in use.
    void add(const PictureList& pictures) {
        for (const Picture& picture : pictures.all())
            entries_.push_back({picture, detail::marksOf(picture, names_)});
        kept_.resize(entries_.size());
    }

    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] int planes() const { return planes_; }
    [[nodiscard]] double zoom() const { return zoom_; }

    /// It may be smaller than the picture.
    [[nodiscard]] std::shared_ptr<const Octaves> pixels(std::size_t index) {
        {
            const std::lock_guard lock(mutex_);
            if (kept_[index]) return kept_[index];
        }
        const std::shared_ptr<const Octaves> loaded = load(entries_[index].picture);
        const std::lock_guard lock(mutex_);
        if (!kept_[index] && loaded->bytes() <= budget_) {
            budget_ -= loaded->bytes();
            kept_[index] = loaded;
        }
        return loaded;
    }

private:
    [[nodiscard]] std::shared_ptr<const Octaves> load(const Picture& picture) const {
        Image image;
        auto all = std::make_shared<Octaves>();
        all->assign(picture.images->color(picture.index, image), planes_);
        const Size needed{static_cast<int>(std::ceil(picture.size.width * zoom_)),
                          static_cast<int>(std::ceil(picture.size.height * zoom_))};
        const PlanesView enough = all->sourceFor(needed);
        if (enough.size() == all->size()) return all;
        auto smaller = std::make_shared<Octaves>();
        smaller->base() = Planes(enough);
        smaller->halve();
        return smaller;
    }

    std::span<const std::string> names_;
    int planes_;
    double zoom_;
    std::vector<Entry> entries_;
    std::mutex mutex_;  ///< guards the next two
    std::size_t budget_;
    std::vector<std::shared_ptr<const Octaves>> kept_;
};

}  // namespace haarvest::detail
