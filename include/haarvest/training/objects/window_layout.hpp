#pragma once

#include <algorithm>
#include <cmath>
#include <haarvest/features/image_feature.hpp>
#include <haarvest/training/detail/statistics.hpp>
#include <haarvest/training/recipe.hpp>
#include <haarvest/training/training_set.hpp>
#include <vector>

namespace haarvest::detail {

struct WindowLayout {
    Size window;
    Rect object;  ///< where the object's box lies in the window

    /// A crop can be enlarged, but an object in a scene is found only at the size that it has there.
    [[nodiscard]] bool isTooSmall(const Picture& picture, Rect box, const WindowRecipe& recipe) const {
        return picture.isWhole() &&
               static_cast<double>(box.area()) < recipe.leastArea * static_cast<double>(object.area());
    }
};

/// Of the objects in scenes, or 0: the size of a crop says nothing of that at which its object will be met.
[[nodiscard]] inline double usualSideOf(const PictureList& pictures) {
    std::vector<double> areas;
    for (const Picture& picture : pictures.all()) {
        for (const Rect box : picture.labels.boxes) {
            if (picture.isWhole()) areas.push_back(static_cast<double>(box.area()));
        }
    }
    return areas.empty() ? 0 : std::round(std::sqrt(detail::quantile(areas, 0.5)));
}

/// A window of the boxes' usual shape: large enough to show detail, and small enough to find most of them.
/// If all have surroundings it takes in a margin.
[[nodiscard]] inline WindowLayout chooseWindow(const PictureList& pictures, const WindowRecipe& recipe) {
    std::vector<double> aspects;
    std::vector<double> sides;
    bool surrounded = true;
    for (const Picture& picture : pictures.all()) {
        for (const Rect box : picture.labels.boxes) {
            aspects.push_back(static_cast<double>(box.width) / box.height);
            sides.push_back(std::sqrt(static_cast<double>(box.area())));
            surrounded = surrounded && box.size() != picture.size;
        }
    }
    const double stretch =
        std::sqrt(std::clamp(detail::quantile(aspects, 0.5), 1 / recipe.mostAspect, recipe.mostAspect));
    const double elongation = (std::max)(stretch, 1 / stretch);
    const double smallSide =
        (std::min)(detail::quantile(sides, recipe.smallShare),
                   surrounded ? recipe.shareOfUsual * detail::quantile(sides, 0.5) : maxWindowSide);
    const double grown = surrounded ? (std::min)(smallSide * recipe.shareOfSmall, recipe.mostSide) : 0;
    const double side = (std::max)({(std::min)(recipe.usualSide * std::sqrt(elongation), smallSide),
                                    recipe.leastSide * elongation, grown});
    const Size object{static_cast<int>(std::lround(side * stretch)),
                      static_cast<int>(std::lround(side / stretch))};
    const int margin =
        surrounded ? static_cast<int>((std::min)(object.width, object.height) * recipe.margin) : 0;
    return {{object.width + 2 * margin, object.height + 2 * margin},
            {margin, margin, object.width, object.height}};
}

}  // namespace haarvest::detail
