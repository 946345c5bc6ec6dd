// A colour feature and a 16-bit depth feature of one's own: trained, saved, loaded and run.

#include <cmath>
#include <cstdint>
#include <cstring>
#include <haarvest/haarvest.hpp>
#include <iostream>
#include <random>
#include <sstream>
#include <string_view>
#include <vector>

using haarvest::Rect;

// How much redder one pixel of the window is than another.
struct Redder {
    using Preparation = haarvest::Pixels<haarvest::ColorView>;

    int x1 = 0, y1 = 0, x2 = 0, y2 = 0;

    int operator()(haarvest::ColorView window) const { return window.red()(x1, y1) - window.red()(x2, y2); }

    static constexpr std::string_view featureName = "redder";

    template <class Archive>
    void serialize(Archive& archive) {
        archive(x1, y1, x2, y2);
    }
};

// How much further away it is.
struct Further : Redder {
    using Preparation = haarvest::Pixels<haarvest::DepthView>;

    int operator()(haarvest::DepthView window) const { return window(x1, y1) - window(x2, y2); }

    static constexpr std::string_view featureName = "further";
};

namespace {

// A disc on noise: as bright as the noise but red, or 40 millimetres above a floor that is 3 metres away.
haarvest::Image sceneWith(Rect disc, haarvest::PixelFormat format, std::mt19937& random) {
    haarvest::Image image({128, 96}, format);
    for (int y = 0; y < 96; ++y) {
        for (int x = 0; x < 128; ++x) {
            const bool inside = std::hypot(2 * (x - disc.x) + 1 - disc.width,
                                           2 * (y - disc.y) + 1 - disc.height) < disc.width;
            const auto noise = [&] { return static_cast<int>(random() % 24); };
            if (format == haarvest::PixelFormat::gray16) {
                const auto depth = static_cast<std::uint16_t>(3060 + noise() - (inside ? 40 : 0));
                std::memcpy(image.row(y) + 2 * x, &depth, sizeof depth);
                continue;
            }
            for (int part = 0; const int tint : {40, -17, -17})
                image.row(y)[3 * x + part++] = static_cast<std::uint8_t>(110 + noise() + (inside ? tint : 0));
        }
    }
    return image;
}

template <class F>
bool findsTheDisc(haarvest::PixelFormat format) {
    std::mt19937 random(1);
    const auto below = [&](int end) { return static_cast<int>(random() % static_cast<unsigned>(end)); };
    std::vector<haarvest::Image> pictures;
    std::vector<haarvest::Annotation> marks;
    for (int i = 0; i < 20; ++i) {
        const int side = 24 + below(20);
        marks.push_back({{{below(128 - side), below(96 - side), side, side}}});
        pictures.push_back(sceneWith(marks.back().boxes[0], format, random));
    }
    haarvest::TrainingSet set;
    set.addScenes(pictures, marks);
    const haarvest::TrainingPlan plan(set, {.stages = 6, .positives = 400, .negatives = 400});
    const auto [width, height] = plan.window();
    std::vector<F> pool(500);
    for (Redder& feature : pool) feature = {below(width), below(height), below(width), below(height)};

    std::stringstream file;
    haarvest::save(file, haarvest::trainDetector(pool, plan).model);
    const haarvest::Detector detector(haarvest::load<haarvest::ImageCascade<F>>(file));
    const Rect disc{70, 40, 34, 34};
    const std::vector<haarvest::Detection> found = detector.detect(sceneWith(disc, format, random));
    for (const haarvest::Detection& one : found) std::cout << F::featureName << ": " << one.box << '\n';
    return found.size() == 1 && haarvest::intersectionOverUnion(found[0], disc) > 0.6;
}

}  // namespace

int main() {
    const bool color = findsTheDisc<Redder>(haarvest::PixelFormat::rgb);
    return findsTheDisc<Further>(haarvest::PixelFormat::gray16) && color ? 0 : 1;
}
