// make_frames MODEL FOLDER PICTURE...: cuts the pictures into frames of 96x96 for the firmware's camera, and
// prints what the desktop's detector finds in each.

#include <cmath>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <fstream>
#include <haarvest/detection/detector.hpp>
#include <haarvest/embedded/embedded_model.hpp>
#include <haarvest/io/image_file.hpp>
#include <haarvest/io/model_file.hpp>
#include <iostream>
#include <span>

namespace {

constexpr int side = 96;

/// Writes the frame as RGB565, and rounds its pixels to what that holds.
void film(haarvest::Image& frame, std::ostream& camera) {
    std::uint8_t* pixel = frame.row(0);
    for (int i = 0; i < side * side; ++i, pixel += 3) {
        const int red = pixel[0] >> 3;
        const int green = pixel[1] >> 2;
        const int blue = pixel[2] >> 3;
        camera.put(static_cast<char>(green << 5 | blue)).put(static_cast<char>(red << 3 | green >> 3));
        pixel[0] = static_cast<std::uint8_t>(red << 3 | red >> 2);
        pixel[1] = static_cast<std::uint8_t>(green << 2 | green >> 4);
        pixel[2] = static_cast<std::uint8_t>(blue << 3 | blue >> 2);
    }
}

haarvest::Image rgbOf(haarvest::ImageView part) {
    if (part.format() == haarvest::PixelFormat::rgb) return haarvest::Image(part);
    const haarvest::GrayImage gray = haarvest::toGray(part);
    haarvest::Image frame(part.size(), haarvest::PixelFormat::rgb);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < 3 * side; ++x) frame.row(y)[x] = gray.view()(x / 3, y);
    }
    return frame;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc < 4) {
        std::cerr << "usage: make_frames MODEL FOLDER PICTURE...\n";
        return 2;
    }
    const haarvest::AnyModel model = haarvest::io::loadModel(argv[1]);
    const haarvest::Detector detector(model);
    const haarvest::DetectOptions options = haarvest::embedded::EmbeddedModel(model).search();
    std::ofstream camera(std::filesystem::path(argv[2]) / "frames.rgb565", std::ios::binary);
    camera.exceptions(std::ios::failbit | std::ios::badbit);
    for (const char* path : std::span(argv + 3, argv + argc)) {
        const haarvest::Image picture = haarvest::io::readColorImage(path);
        for (int top = 0; top + side <= picture.size().height; top += side) {
            for (int left = 0; left + side <= picture.size().width; left += side) {
                haarvest::Image frame = rgbOf(picture.view().crop({left, top, side, side}));
                film(frame, camera);
                std::cout << "frame\n";
                for (const haarvest::LabeledDetection& one : detector.detectLabeled(frame, options)) {
                    std::cout << "object " << one.label << ' ' << one.box.x << ' ' << one.box.y << ' '
                              << one.box.width << ' ' << one.box.height << ' '
                              << std::lround(one.score * 10000) << '\n';
                }
            }
        }
    }
    camera.close();
} catch (const std::exception& error) {
    std::cerr << "make_frames: " << error.what() << '\n';
    return 1;
}
