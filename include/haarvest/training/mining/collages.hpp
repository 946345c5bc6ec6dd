#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/imaging/warp.hpp>
#include <haarvest/training/objects/object_samples.hpp>
#include <haarvest/training/training_set.hpp>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// Scenes made of pieces of backgrounds, with cropped objects pasted on. They give crops the near misses that
/// marked scenes have, and make a few small backgrounds go much further.
class Collages {
public:
    Collages(const PictureList& pictures, std::vector<const Picture*> backgrounds,
             std::vector<const ObjectSample*> crops, Size window, std::uint64_t seed)
        : pictures_(&pictures),
          backgrounds_(std::move(backgrounds)),
          crops_(std::move(crops)),
          window_(window),
          size_{(std::max)(480, 6 * window.width), (std::max)(320, 6 * window.height)},
          seed_(seed) {
        constexpr double enoughPixels = 40e6;
        constexpr double nearMissShare = 0.05;
        double pixels = 0;
        for (const Picture* background : backgrounds_) pixels += static_cast<double>(background->size.area());
        // Rearranging the same pixels over and over teaches nothing new.
        const double filler = (std::min)(enoughPixels - pixels, 30 * pixels);
        const double wanted =
            (std::max)(filler, crops_.empty() ? 0 : nearMissShare * (std::min)(pixels, 1e9));
        count_ = static_cast<std::size_t>(std::ceil(wanted / static_cast<double>(size_.area())));
    }

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] Size size() const { return size_; }

    /// Where the objects of a collage are.
    [[nodiscard]] std::vector<Rect> boxes(std::size_t index) const {
        Random random(detail::mix(seed_, 2 * index));
        std::vector<Rect> placed;

        for (int attempt = 0; attempt < 12 && !crops_.empty(); ++attempt) {
            const double scale = random.uniform(1.2, 3);
            const Size size{static_cast<int>(window_.width * scale),
                            static_cast<int>(window_.height * scale)};
            const Rect box{random.between(0, size_.width - size.width),
                           random.between(0, size_.height - size.height), size.width, size.height};
            const auto overlaps = [&](Rect other) { return !haarvest::intersection(box, other).empty(); };
            if (std::ranges::none_of(placed, overlaps)) placed.push_back(box);
        }
        return placed;
    }

    [[nodiscard]] GrayImage draw(std::size_t index) const {
        Random random(detail::mix(seed_, 2 * index + 1));
        GrayImage canvas(size_);
        for (int y = 0, rowHeight = 0; y < size_.height; y += rowHeight) {
            for (int x = 0; x < size_.width;) {
                const GrayImage piece = drawPiece(x == 0 ? 0 : rowHeight, random);
                paste(piece, x, y, canvas);
                rowHeight = piece.height();
                x += piece.width();
            }
        }
        for (const Rect box : boxes(index)) {
            const GrayView object = crops_[random.below(crops_.size())]->pixels;
            paste(haarvest::resample(object, Rect{0, 0, object.width, object.height}, box.size()), box.x,
                  box.y, canvas);
        }
        return canvas;
    }

private:
    /// Part of a background, a little stretched. It has this height or, given 0, about its own.
    [[nodiscard]] GrayImage drawPiece(int height, Random& random) const {
        GrayImage loaded;
        const GrayView image = pictures_->view(*backgrounds_[random.below(backgrounds_.size())], loaded);
        double scale = random.uniform(0.6, 1.3);
        if (height == 0) height = std::clamp(static_cast<int>(image.height * scale), 8, size_.height);
        scale = (std::max)(scale, static_cast<double>(height) / image.height);
        const double across = scale * random.uniform(0.85, 1.15);
        const int width = std::clamp(static_cast<int>(image.width * across), 8, size_.width);
        const Region part{random.unit() * (image.width - width / across),
                          random.unit() * (image.height - height / scale), width / across, height / scale};
        return detail::resample(image, part, {width, height});
    }

    static void paste(GrayView piece, int x, int y, GrayImage& canvas) {
        const Rect area = haarvest::intersection({x, y, piece.width, piece.height},
                                                 {0, 0, canvas.width(), canvas.height()});
        for (int row = 0; row < area.height; ++row)
            std::copy_n(piece.row(row), area.width, canvas.row(y + row) + x);
    }

    const PictureList* pictures_;
    std::vector<const Picture*> backgrounds_;
    std::vector<const ObjectSample*> crops_;
    Size window_;
    Size size_;
    std::uint64_t seed_;
    std::size_t count_ = 0;
};

}  // namespace haarvest::detail
