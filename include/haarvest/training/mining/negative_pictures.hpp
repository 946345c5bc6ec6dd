#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/grouping/rect_predicates.hpp>
#include <haarvest/training/mining/collages.hpp>
#include <haarvest/training/mining/image_store.hpp>
#include <haarvest/training/objects/object_samples.hpp>
#include <haarvest/training/training_set.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// Whether finding an object at `box` would be a false alarm. A window that overlaps an object a little is a
/// near miss and the best of negatives; one that overlaps more is neither right nor wrong.
[[nodiscard]] inline bool isFalseAlarm(Rect box, const Annotation& labels) {
    const auto hits = [&](Rect object) { return haarvest::intersectionOverUnion(box, object) >= 0.3; };
    const auto touches = [&](Rect ignored) {
        return 5 * haarvest::intersection(box, ignored).area() > box.area();
    };
    return std::ranges::none_of(labels.boxes, hits) && std::ranges::none_of(labels.ignored, touches);
}

/// The pictures that negatives are mined from: backgrounds, scenes and collages. A few are set aside, so that
/// false alarms can be counted on pictures that were not mined.
class NegativePictures {
public:
    /// It keeps pointers to the pictures and into `objects`, of which the first `training` may be pasted.
    NegativePictures(const PictureList& pictures, const PictureList* validation,
                     const std::vector<ObjectSample>& objects, std::size_t training, WindowLayout layout,
                     std::uint64_t seed)
        : pictures_(&pictures), unseenList_(&pictures), layout_(layout), mined_(wholePictures(pictures)) {
        if (validation != nullptr) unseen_ = wholePictures(*validation);
        if (!unseen_.empty()) {
            unseenList_ = validation;
        } else {
            setSomeAside(seed);
        }

        std::vector<const Picture*> backgrounds;
        for (const Picture* picture : mined_) {
            if (picture->labels.boxes.empty() && picture->labels.ignored.empty())
                backgrounds.push_back(picture);
        }
        std::vector<const ObjectSample*> crops;
        for (std::size_t i = 0; i < training; ++i) {
            if (!objects[i].surrounded) crops.push_back(&objects[i]);
        }
        collages_.emplace(pictures, std::move(backgrounds), std::move(crops), layout.window, seed);
        for (std::size_t i = 0; i < collages_->count(); ++i) collageLabels_.push_back({collages_->boxes(i)});

        const auto holdsWindow = [&](const Picture* picture) {
            return picture->size.width >= layout.window.width && picture->size.height >= layout.window.height;
        };
        detail::require(std::ranges::any_of(mined_, holdsWindow),
                        "there is no background as large as the window, ", layout.window.width, "x",
                        layout.window.height, "; add pictures without the object");
    }

    NegativePictures(const NegativePictures&) = delete;
    NegativePictures& operator=(const NegativePictures&) = delete;

    [[nodiscard]] AnyImages mined() const {
        return {mined_.size() + collages_->count(),
                [this](std::size_t i, GrayImage& loaded) -> GrayView {
                    if (i < mined_.size()) return pictures_->view(*mined_[i], loaded);
                    return loaded = collages_->draw(i - mined_.size());
                },
                [this](std::size_t i) { return i < mined_.size() ? mined_[i]->size : collages_->size(); }};
    }

    [[nodiscard]] bool isBackground(std::size_t image, Rect window) const {
        const Annotation& labels =
            image < mined_.size() ? mined_[image]->labels : collageLabels_[image - mined_.size()];
        const int margin = layout_.object.x * window.width / layout_.window.width;
        return detail::isFalseAlarm(
            {window.x + margin, window.y + margin, window.width - 2 * margin, window.height - 2 * margin},
            labels);
    }

    [[nodiscard]] const std::vector<const Picture*>& unseen() const { return unseen_; }
    [[nodiscard]] GrayView viewUnseen(const Picture& picture, GrayImage& loaded) const {
        return unseenList_->view(picture, loaded);
    }

private:
    /// Those that show more than one object's box.
    static std::vector<const Picture*> wholePictures(const PictureList& pictures) {
        std::vector<const Picture*> whole;
        for (const Picture& picture : pictures.all()) {
            const auto fills = [&](Rect box) { return box.size() == picture.size; };
            if (std::ranges::none_of(picture.labels.boxes, fills)) whole.push_back(&picture);
        }
        return whole;
    }

    void setSomeAside(std::uint64_t seed) {
        Random(seed).shuffle(mined_);
        for (std::size_t left = (std::min)(mined_.size() / 12, std::size_t{50}); left > 0; --left) {
            unseen_.push_back(mined_.back());
            mined_.pop_back();
        }
    }

    const PictureList* pictures_;
    const PictureList* unseenList_;
    WindowLayout layout_;
    std::vector<const Picture*> mined_;
    std::vector<const Picture*> unseen_;
    std::optional<Collages> collages_;
    std::vector<Annotation> collageLabels_;
};

}  // namespace haarvest::detail
