#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <haarvest/detection/detail/box_index.hpp>
#include <haarvest/grouping/rect_predicates.hpp>
#include <haarvest/training/mining/collages.hpp>
#include <haarvest/training/objects/object_samples.hpp>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// The pictures that negatives are mined from, as an `ImageSource`: backgrounds, scenes and collages.
class NegativePictures {
public:
    NegativePictures(const PictureList& learnt, const std::vector<const ObjectSample*>& objects,
                     WindowLayout layout, const Recipe& recipe, std::uint64_t seed)
        : layout_(layout), recipe_(recipe.samples) {
        double pixels = 0;
        for (const Picture& picture : learnt.all()) {
            if (picture.isWhole()) pictures_.add(picture);
            if (picture.isBare()) pixels += static_cast<double>(picture.size.area());
        }
        std::vector<GrayImage> crops;
        const std::size_t stride = objects.size() / recipe.collages.crops + 1;
        for (std::size_t i = 0; i < objects.size(); i += stride) {
            if (!objects[i]->surrounded) crops.push_back(objects[i]->pixels);
        }
        const CollageRecipe& limits = recipe.collages;
        const double filler = (std::min)(limits.enoughPixels - pixels, limits.mostReuse * pixels);
        const double nearMisses =
            crops.empty() ? 0 : (std::min)(limits.nearMissShare * pixels, limits.mostPixels);
        const double wanted = (std::max)(filler, nearMisses);
        if (wanted > 0)
            Collages::addTo(pictures_, Collages(pictures_, std::move(crops), layout.window, wanted, seed));
        for (const Picture& picture : pictures_.all()) {
            boxes_.emplace_back(picture.labels.boxes);
            ignored_.emplace_back(picture.labels.ignored);
        }
    }

    NegativePictures(const NegativePictures&) = delete;
    NegativePictures& operator=(const NegativePictures&) = delete;

    [[nodiscard]] AnyImages images() const {
        return {
            pictures_.all().size(),
            [this](std::size_t i, GrayImage& loaded) { return pictures_.view(pictures_.all()[i], loaded); },
            [this](std::size_t i) { return pictures_.all()[i].size; }};
    }

    /// Whether finding an object in this window would be a false alarm. One that overlaps an object by more
    /// than a near miss is neither right nor wrong.
    [[nodiscard]] bool isBackground(std::size_t image, Rect window) const {
        const Annotation& marks = pictures_.all()[image].labels;
        const int margin = layout_.object.x * window.width / layout_.window.width;
        const Rect box{window.x + margin, window.y + margin, window.width - 2 * margin,
                       window.height - 2 * margin};
        bool clear = true;
        boxes_[image].forEachNear(box, [&](std::size_t i) {
            clear = clear && haarvest::intersectionOverUnion(box, marks.boxes[i]) < recipe_.nearMiss;
        });
        ignored_[image].forEachNear(box, [&](std::size_t i) {
            clear = clear && static_cast<double>(haarvest::intersection(box, marks.ignored[i]).area()) <=
                                 recipe_.ignoredShare * static_cast<double>(box.area());
        });
        return clear;
    }

private:
    PictureList pictures_;
    WindowLayout layout_;
    SampleRecipe recipe_;
    std::deque<BoxIndex> boxes_;
    std::deque<BoxIndex> ignored_;
};

}  // namespace haarvest::detail
