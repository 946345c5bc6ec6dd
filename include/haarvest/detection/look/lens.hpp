#pragma once

// Windows cut around boxes. Here a box is in eighths of a pixel.

#include <haarvest/detection/look/boxes.hpp>
#include <haarvest/features/channels/cells.hpp>
#include <haarvest/features/image_feature.hpp>
#include <haarvest/imaging/octaves.hpp>

namespace haarvest::detail {

/// Cuts `size` pixels in which `object` lies as nearly on `box` as whole pixels allow, and returns where it
/// lies.
inline Rect cutAround(const Octaves& picture, Rect box, Rect object, Size size, Planes& out) {
    const Aim aim = detail::aimAt(box, object, picture.size());
    picture.cut(aim.layer, {aim.x, aim.y, size.width, size.height}, out);
    return aim.seen;
}

/// One thread's memory for the channels of one window at a time.
class Lens {
public:
    /// Cuts the pixels, and returns where the window's `object` lies.
    Rect aim(const Octaves& picture, Rect box, Size window, Rect object) {
        window_ = window;
        const Size all = needs.around(window);
        // Rows of whole vectors are the quickest to make.
        return detail::cutAround(
            picture, box, {object.x + needs.margin, object.y + needs.margin, object.width, object.height},
            {detail::roundUp(all.width, maxVectorBytes / 2), all.height}, pixels);
    }

    /// The channels of the pixels as they are now.
    [[nodiscard]] ChannelWindow focus() {
        const Size all = needs.around(window_);
        channels_.assign({pixels.view().crop({0, 0, all.width, all.height})});
        return channels_.window({needs.margin, needs.margin, window_.width, window_.height});
    }

    Planes pixels;

private:
    static constexpr PixelNeeds needs = detail::needsOf<Channels>();

    Size window_;
    Channels channels_;
};

}  // namespace haarvest::detail
