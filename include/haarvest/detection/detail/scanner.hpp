#pragma once

#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/imaging/resize.hpp>
#include <vector>

namespace haarvest::detail {

/// An accepted window: its top-left corner in the layer.
struct Hit {
    int x = 0;
    int y = 0;
};

/// Finds the windows that a cascade accepts. It keeps its own copy of the model. Const use is thread-safe.
template <ImageFeature F>
class Scanner {
public:
    /// One thread's working memory. It may be reused with any scanner of the same type.
    struct Scratch {
        GrayImage pixels;
        PreparationOf<F> prepared;
    };

    explicit Scanner(const ImageCascade<F>& model) : model_(model) {}

    /// Appends, row by row, the accepted windows of `resize(image, layer)` whose top-left corners lie in
    /// `corners`, at multiples of `step` from its own. Every such window must lie inside the layer.
    void scan(GrayView image, Size layer, Rect corners, int step, Scratch& scratch,
              std::vector<Hit>& hits) const {
        const Size size = model_.window;
        const Rect region = haarvest::intersection(
            {corners.x - 1, corners.y - 1, corners.width + size.width + 1, corners.height + size.height + 1},
            {0, 0, layer.width, layer.height});
        detail::resizeRegion(image, layer, region, scratch.pixels);
        scratch.prepared.assign(scratch.pixels.view());
        for (int y = corners.y; y < corners.bottom(); y += step) {
            for (int x = corners.x; x < corners.right(); x += step) {
                const auto window =
                    scratch.prepared.window({x - region.x, y - region.y, size.width, size.height});
                if constexpr (ContrastGated<WindowOf<F>>) {
                    if (!window.hasContrast(model_.minContrast)) continue;
                }
                if (model_.cascade.accepts(window)) hits.push_back({x, y});
            }
        }
    }

private:
    ImageCascade<F> model_;
};

}  // namespace haarvest::detail
