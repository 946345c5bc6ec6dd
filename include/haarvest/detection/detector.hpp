#pragma once

#include <cmath>
#include <functional>
#include <haarvest/detection/detail/scanner.hpp>
#include <haarvest/detection/detect_options.hpp>
#include <haarvest/imaging/image_view.hpp>
#include <variant>
#include <vector>

namespace haarvest {

/// Finds objects of all sizes with a cascade. Const use is thread-safe.
class Detector {
public:
    template <ImageFeature F>
    explicit Detector(const ImageCascade<F>& model) : window_(model.window) {
        scan_ = [scanner = detail::Scanner<F>(model)](GrayView image, Size layer, Rect corners, int step,
                                                      std::vector<detail::Hit>& hits) {
            typename detail::Scanner<F>::Scratch scratch;
            scanner.scan(image, layer, corners, step, scratch, hits);
        };
    }

    template <ImageFeature... F>
    explicit Detector(const std::variant<ImageCascade<F>...>& model)
        : Detector(std::visit([](const auto& held) { return Detector(held); }, model)) {}

    [[nodiscard]] Size window() const { return window_; }

    [[nodiscard]] std::vector<Detection> detect(ImageView image, const DetectOptions& options = {}) const {
        detail::require(options.scaleFactor > 1, "the scale factor must be above 1");
        std::vector<Detection> found;
        for (double scale = 1;; scale *= options.scaleFactor) {
            const auto times = [](int length, double by) {
                return static_cast<int>(std::lrint(length * by));
            };
            const Size layer{times(image.size().width, 1 / scale), times(image.size().height, 1 / scale)};
            const Rect corners{0, 0, layer.width - window_.width + 1, layer.height - window_.height + 1};
            if (corners.empty()) return found;
            std::vector<detail::Hit> hits;
            scan_(image.gray(), layer, corners, scale < 2 ? 2 : 1, hits);
            for (const detail::Hit& hit : hits) {
                const Rect box{times(hit.x, scale), times(hit.y, scale), times(window_.width, scale),
                               times(window_.height, scale)};
                found.push_back({box, 1, 1});
            }
        }
    }

private:
    Size window_;
    std::function<void(GrayView, Size, Rect, int, std::vector<detail::Hit>&)> scan_;
};

}  // namespace haarvest
