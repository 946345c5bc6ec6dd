// Detection in a stream of colour frames, with one workspace for them all. The model is written by hand, and
// the frames show a dark square that moves across a bright ground.

#include <algorithm>
#include <cstdint>
#include <haarvest/detection/detector.hpp>
#include <haarvest/features/haar.hpp>
#include <iostream>
#include <vector>

namespace {

constexpr haarvest::Size frameSize{320, 240};

haarvest::ImageCascade<haarvest::HaarFeature> darkSquareModel() {
    const haarvest::HaarFeature centre{{{{{0, 0, 24, 24}, -1}, {{6, 6, 12, 12}, 4}}}};
    const haarvest::Tree<haarvest::HaarFeature> stump{.nodes = {{.feature = centre, .threshold = -1.5}},
                                                      .leaves = {1, -1}};
    haarvest::ImageCascade<haarvest::HaarFeature> model{
        .cascade = {}, .window = {24, 24}, .objectBox = {6, 6, 12, 12}};
    model.cascade.add({.trees = {stump}, .threshold = 0});
    return model;
}

void drawFrame(haarvest::Rect square, std::vector<std::uint8_t>& rgb) {
    rgb.assign(static_cast<std::size_t>(3 * frameSize.area()), 220);
    for (int y = square.y; y < square.bottom(); ++y) {
        std::fill_n(rgb.begin() + 3 * (y * frameSize.width + square.x), 3 * square.width, 30);
    }
}

}  // namespace

int main() {
    const haarvest::Detector detector(darkSquareModel());
    const haarvest::DetectOptions options{.minSize = {20, 20}, .maxSize = {80, 80}};
    haarvest::Detector::Workspace workspace;
    std::vector<std::uint8_t> rgb;
    for (haarvest::Rect square{40, 100, 40, 40}; square.x < 260; square.x += 30) {
        drawFrame(square, rgb);
        const haarvest::ImageView frame(rgb.data(), frameSize, haarvest::PixelFormat::rgb);
        const std::vector<haarvest::Detection>& found = detector.detect(frame, options, workspace);
        if (found.size() != 1 || haarvest::intersectionOverUnion(found[0].box, square) < 0.7) return 1;
        std::cout << found[0].box.x << ", " << found[0].box.y << ": score " << found[0].score << '\n';
    }
}
