// A detector on a feature of one's own: training, mining, saving, loading and detection at several sizes.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <haarvest/haarvest.hpp>
#include <iostream>
#include <random>
#include <sstream>
#include <vector>

#include "pixel_pair.hpp"

using haarvest::GrayImage;
using haarvest::Rect;

int below(std::minstd_rand& random, int bound) {
    return static_cast<int>(random() % static_cast<unsigned>(bound));
}

// Overlapping grey rectangles.
GrayImage clutter(haarvest::Size size, std::minstd_rand& random) {
    GrayImage picture(size, 128);
    for (int count = 0; count < 8 + size.area() / 50; ++count) {
        const Rect drawn{below(random, size.width + 8) - 8, below(random, size.height + 8) - 8,
                         2 + below(random, 16), 2 + below(random, 16)};
        const Rect part = haarvest::intersection(drawn, {0, 0, size.width, size.height});
        const auto shade = static_cast<std::uint8_t>(below(random, 256));
        for (int y = part.y; y < part.bottom(); ++y) std::fill_n(picture.row(y) + part.x, part.width, shade);
    }
    return picture;
}

// A bright ring around a dark disc, a little off the box's centre and size.
void drawRing(GrayImage& picture, Rect box, std::minstd_rand& random) {
    const auto jitter = [&] { return box.width * (below(random, 161) - 80) / 1000.0; };
    const double centreX = box.x + (box.width - 1) / 2.0 + jitter();
    const double centreY = box.y + (box.width - 1) / 2.0 + jitter();
    const double radius = 0.42 * box.width + jitter() / 2;
    const int dark = below(random, 100);
    const int bright = dark + 60 + below(random, 90);
    for (int y = box.y; y < box.bottom(); ++y) {
        for (int x = box.x; x < box.right(); ++x) {
            const double distance = std::hypot(x - centreX, y - centreY) / radius;
            if (distance < 1) picture(x, y) = static_cast<std::uint8_t>(distance < 0.55 ? dark : bright);
        }
    }
}

int main() {
    constexpr haarvest::Size window{12, 12};
    std::minstd_rand random(1);
    std::vector<haarvest::Patch<PixelPair>> positives;
    for (int count = 0; count < 1500; ++count) {
        GrayImage picture = clutter({36, 36}, random);
        drawRing(picture, {0, 0, 36, 36}, random);
        positives.emplace_back(haarvest::resize(picture, window));
    }
    std::vector<GrayImage> backgrounds(20);
    for (GrayImage& picture : backgrounds) picture = clutter({200, 200}, random);

    haarvest::NegativeMiner<PixelPair> negatives(backgrounds, window);
    auto [cascade, report] =
        haarvest::trainCascade(allPixelPairs(window), positives, negatives, haarvest::GentleBoost{},
                               {.stages = 18, .stage = {.negatives = 500, .minTrees = 4}});
    std::stringstream file;
    haarvest::save(file, haarvest::ImageCascade<PixelPair>{cascade, window});
    const haarvest::Detector detector(haarvest::load<haarvest::ImageCascade<PixelPair>>(file));

    GrayImage scene = clutter({240, 160}, random);
    const std::vector<Rect> truth = {{20, 30, 28, 28}, {70, 90, 40, 40}, {150, 20, 64, 64}};
    for (const Rect box : truth) drawRing(scene, box, random);
    const std::vector<haarvest::Detection> found = detector.detect(scene);
    for (const haarvest::Detection& one : found) {
        std::cout << "A ring " << one.box.width << " wide at " << one.box.x << ", " << one.box.y << " in "
                  << one.neighbors << " windows\n";
    }
    haarvest::Evaluation evaluation;
    evaluation.add(found, truth);
    std::cout << report << "Found " << evaluation.hits().size() << " of " << truth.size() << " rings, with "
              << evaluation.falseAlarms().size() << " false alarms\n";
    return evaluation.misses().empty() && evaluation.falseAlarms().empty() ? 0 : 1;
}
