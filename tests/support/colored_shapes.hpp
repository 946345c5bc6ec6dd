#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/imaging/color_image.hpp>
#include <haarvest/training/training_set.hpp>
#include <support/textures.hpp>
#include <vector>

namespace support {

/// Blobs in all three colours.
inline haarvest::Image coloredTexture(haarvest::Size size, std::uint64_t seed) {
    haarvest::Image image(size, haarvest::PixelFormat::rgb);
    for (int plane = 0; plane < 3; ++plane) {
        const haarvest::GrayImage one = texturedImage(size, 8 * seed + static_cast<std::uint64_t>(plane));
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) image.row(y)[3 * x + plane] = one(x, y);
        }
    }
    return image;
}

/// Draws an ellipse with a dark rim. The three fillings are equally bright, so only colour tells them apart.
inline void drawEgg(haarvest::Image& image, haarvest::Rect box, std::size_t filling) {
    using Color = std::array<std::uint8_t, 3>;
    constexpr std::array<Color, 3> fillings = {{{230, 80, 80}, {60, 170, 60}, {100, 113, 250}}};
    const haarvest::Rect seen = haarvest::intersection(box, {0, 0, image.size().width, image.size().height});
    for (int y = seen.y; y < seen.bottom(); ++y) {
        for (int x = seen.x; x < seen.right(); ++x) {
            const double radius =
                std::hypot((2 * (x - box.x) + 1.0) / box.width - 1, (2 * (y - box.y) + 1.0) / box.height - 1);
            if (radius <= 1)
                std::ranges::copy(radius > 0.8 ? Color{10, 10, 10} : fillings.at(filling),
                                  image.row(y) + 3 * x);
        }
    }
}

/// Pictures with a red and a green egg of 20 to 36 pixels, and a blue one that is not marked.
struct EggScenes {
    std::vector<haarvest::Image> images;
    std::vector<haarvest::Annotation> marks;

    EggScenes(std::uint64_t first, std::uint64_t count) {
        for (std::uint64_t seed = first; seed < first + count; ++seed) {
            haarvest::detail::Random random(seed);
            haarvest::Image& image = images.emplace_back(coloredTexture({144, 80}, seed));
            haarvest::Annotation& marked = marks.emplace_back();
            for (std::size_t place = 0; place < 3; ++place) {
                const std::size_t filling = (place + seed) % 3;
                const haarvest::Rect box{48 * static_cast<int>(place) + random.between(0, 12),
                                         random.between(0, 44), random.between(20, 36),
                                         random.between(20, 36)};
                drawEgg(image, box, filling);
                if (filling == 2) continue;
                marked.boxes.push_back(box);
                marked.labels.emplace_back(filling == 0 ? "red" : "green");
            }
        }
    }

    /// It borrows the pictures.
    [[nodiscard]] haarvest::TrainingSet set() const {
        haarvest::TrainingSet made;
        made.addScenes(images, marks);
        return made;
    }
};

}  // namespace support
