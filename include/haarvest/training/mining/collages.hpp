#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/imaging/warp.hpp>
#include <haarvest/training/training_set.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// Scenes made of pieces of backgrounds, with cropped objects pasted on. They give crops the near misses that
/// marked scenes have, and make a few small backgrounds go much further.
class Collages {
public:
    /// They cover `pixels`, or else are as many as it takes to paste each crop once. The pieces are from the
    /// unmarked ones of `pictures`; without any there is no collage. Crops get the shape of `window`.
    Collages(const PictureList& pictures, std::vector<GrayImage> crops, Size window,
             std::optional<double> pixels, std::uint64_t seed)
        : crops_(std::move(crops)),
          size_{(std::max)(480, 6 * window.width), (std::max)(320, 6 * window.height)},
          seed_(seed) {
        stockUp(pictures);
        for (std::size_t pasted = 0; !stock_.empty(); pasted += boxes_.back().size()) {
            if (pixels ? static_cast<double>(size()) * static_cast<double>(size_.area()) >= *pixels
                       : pasted == crops_.size())
                break;
            firstCrop_.push_back(pasted);
            boxes_.push_back(placesFor(size(), window, pixels ? crops_.size() : crops_.size() - pasted));
        }
    }

    static void addTo(PictureList& pictures, Collages collages) {
        std::vector<Annotation> marks;
        marks.reserve(collages.boxes_.size());
        for (const std::vector<Rect>& boxes : collages.boxes_) marks.push_back({boxes});
        pictures.add(std::move(collages), Picture::Kind::scene, std::move(marks));
    }

    [[nodiscard]] std::size_t size() const { return boxes_.size(); }
    [[nodiscard]] Size imageSize(std::size_t /*index*/) const { return size_; }

    [[nodiscard]] GrayImage operator[](std::size_t index) const {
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
        for (std::size_t crop = firstCrop_[index]; const Rect box : boxes_[index]) {
            const GrayView object = crops_[crop++ % crops_.size()];
            paste(haarvest::resample(object, Rect{0, 0, object.width, object.height}, box.size()), box.x,
                  box.y, canvas);
        }
        return canvas;
    }

private:
    /// Keeps parts of the backgrounds, none much larger than a collage, so that each is read once.
    void stockUp(const PictureList& pictures) {
        constexpr std::int64_t mostPixels = 16'000'000;
        std::vector<const Picture*> bare;
        for (const Picture& picture : pictures.all()) {
            if (picture.isBare()) bare.push_back(&picture);
        }
        Random random(seed_);
        random.shuffle(bare);
        std::int64_t room = mostPixels;
        for (const Picture* picture : bare) {
            if (room <= 0) return;
            GrayImage loaded;
            const GrayView image = pictures.view(*picture, loaded);
            const Size part{(std::min)(image.width, size_.width * 3 / 2),
                            (std::min)(image.height, size_.height * 3 / 2)};
            std::int64_t share = (std::min)(image.size().area(), mostPixels / std::ssize(bare) + 1);
            for (; share > 0; share -= part.area(), room -= part.area()) {
                stock_.emplace_back(
                    image.crop({random.between(0, image.width - part.width),
                                random.between(0, image.height - part.height), part.width, part.height}));
            }
        }
    }

    /// At least one unless `most` is 0, and all apart.
    [[nodiscard]] std::vector<Rect> placesFor(std::size_t index, Size window, std::size_t most) const {
        Random random(detail::mix(seed_, 2 * index));
        std::vector<Rect> placed;
        for (int attempt = 0; attempt < 12 && placed.size() < most; ++attempt) {
            const double scale = random.uniform(1.2, 3);
            const Size size{static_cast<int>(window.width * scale), static_cast<int>(window.height * scale)};
            const Rect box{random.between(0, size_.width - size.width),
                           random.between(0, size_.height - size.height), size.width, size.height};
            const auto overlaps = [&](Rect other) { return !haarvest::intersection(box, other).empty(); };
            if (std::ranges::none_of(placed, overlaps)) placed.push_back(box);
        }
        return placed;
    }

    /// Part of a background, a little stretched. It has this height or, given 0, about its own.
    [[nodiscard]] GrayImage drawPiece(int height, Random& random) const {
        const GrayView image = stock_[random.below(stock_.size())];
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

    std::vector<GrayImage> stock_;
    std::vector<GrayImage> crops_;
    std::vector<std::vector<Rect>> boxes_;
    std::vector<std::size_t> firstCrop_;
    Size size_;
    std::uint64_t seed_;
};

}  // namespace haarvest::detail
