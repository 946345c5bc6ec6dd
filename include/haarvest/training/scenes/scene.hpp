#pragma once

// A varied picture, and the boxes around its objects that samples are cut from. All are in eighths of a
// pixel.

#include <algorithm>
#include <cmath>
#include <haarvest/grouping/rect_predicates.hpp>
#include <haarvest/training/scenes/scene_store.hpp>
#include <haarvest/training/scenes/tint.hpp>
#include <vector>

namespace haarvest::detail {

struct Scene {
    struct Match {
        double overlap = 0;
        Marked object{};
    };

    Octaves picture;
    std::vector<Marked> objects;
    std::vector<Rect> ignored;
    double zoom = 1;  ///< its size over the original's

    /// The object that a box overlaps most.
    [[nodiscard]] Match match(Rect box) const {
        Match best;
        for (const Marked& object : objects) {
            const double overlap = haarvest::intersectionOverUnion(object.box, box);
            if (overlap > best.overlap) best = {overlap, object};
        }
        return best;
    }

    /// Whether a box may show something that is neither object nor background.
    [[nodiscard]] bool isDoubtful(Rect box) const {
        return std::ranges::any_of(ignored, [&](Rect doubtful) {
            return 2 * haarvest::intersection(doubtful, box).area() > box.area() ||
                   haarvest::intersectionOverUnion(doubtful, box) > 0.3;
        });
    }
};

[[nodiscard]] inline double centreX(Rect box) {
    return box.x + box.width / 2.0;
}

[[nodiscard]] inline double centreY(Rect box) {
    return box.y + box.height / 2.0;
}

[[nodiscard]] inline Rect boxAround(double x, double y, double width, double height) {
    const auto whole = [](double value) { return static_cast<int>(std::lround(value)); };
    return {whole(x - width / 2), whole(y - height / 2), (std::max)(whole(width), 1),
            (std::max)(whole(height), 1)};
}

/// A box of the same centre and area, in the shape of `object`.
[[nodiscard]] inline Rect shapedAs(Rect object, Rect box) {
    const double factor = std::sqrt(static_cast<double>(box.area()) / static_cast<double>(object.area()));
    return detail::boxAround(detail::centreX(box), detail::centreY(box), object.width * factor,
                             object.height * factor);
}

[[nodiscard]] inline Rect jittered(Rect box, const Jitter& jitter, Random& random) {
    const double scale = std::exp(detail::bell(random, jitter.scale));
    const double stretch = std::exp(detail::bell(random, jitter.stretch));
    const double x = detail::centreX(box) + detail::bell(random, jitter.shift * box.width);
    const double y = detail::centreY(box) + detail::bell(random, jitter.shift * box.height);
    return detail::boxAround(x, y, box.width * scale * stretch, box.height * scale / stretch);
}

}  // namespace haarvest::detail
