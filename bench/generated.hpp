#pragma once

// Inputs for the surveys. No default or kernel was tuned on them.

#include <cmath>
#include <filesystem>
#include <haarvest/features/haar/pool.hpp>
#include <haarvest/imaging/warp.hpp>
#include <string>
#include <support/random_cascade.hpp>
#include <support/temp_dir.hpp>
#include <support/textures.hpp>
#include <vector>

#include "../examples/demo/toy_scenes.hpp"

namespace generated {

using haarvest::GrayImage;
using haarvest::detail::concat;

/// Drawn clutter and faces, half hidden by a texture so that no single feature finds the faces.
inline toy::Scene scene(haarvest::Size size, int faces, unsigned seed) {
    toy::Scene drawn = toy::scene(size, faces, seed);
    const GrayImage texture = support::texturedImage(size, std::uint64_t{3} * seed);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x)
            drawn.image(x, y) = static_cast<std::uint8_t>((drawn.image(x, y) + 2 * texture(x, y)) / 3);
    }
    return drawn;
}

/// A scene at 4:3.
inline GrayImage picture(int kilopixels) {
    const double side = std::sqrt(kilopixels * 1000 / 12.0);
    return scene({static_cast<int>(4 * side), static_cast<int>(3 * side)}, 5, 1).image;
}

/// Drawn faces, all different, at 24x24.
inline std::vector<GrayImage> faces(int count) {
    std::vector<GrayImage> crops;
    for (unsigned seed = 1000; std::ssize(crops) < count; ++seed) {
        const toy::Scene drawn = scene({84, 84}, 4, seed);
        for (const haarvest::Rect box : drawn.faces)
            crops.push_back(haarvest::resample(drawn.image, box, {24, 24}));
    }
    crops.resize(static_cast<std::size_t>(count));
    return crops;
}

/// Clutter without faces, at 320x240.
inline std::vector<GrayImage> backgrounds(int count) {
    std::vector<GrayImage> pictures(static_cast<std::size_t>(count));
    unsigned seed = 500'000;
    for (GrayImage& one : pictures) one = scene({320, 240}, 0, ++seed).image;
    return pictures;
}

/// Stages of random features from a pool, each of which passes about half of its windows.
template <class Pool>
auto model(const Pool& pool, support::CascadeShape shape) {
    haarvest::detail::Random random(7);
    return support::randomCascade(
        shape, picture(50), [&] { return pool[random.below(pool.size())]; }, random);
}

/// A Haar model of about this many stumps.
inline auto haarModel(int stumps) {
    return model(haarvest::HaarPool({24, 24}), {.window = {24, 24}, .stages = stumps / 50, .trees = 99});
}

/// Tiny pictures in `dir` with two boxes each, marked in one of "list", "COCO", "imglab", "VOC" and "YOLO".
/// Returns the path to read.
inline std::filesystem::path annotations(const support::TempDir& dir, const std::string& format, int count) {
    std::string entries;
    std::string boxes;
    for (int i = 0; i < count; ++i) {
        const std::string name = concat("images/", i, ".pgm");
        dir.write(name, "P5 8 8 255\n" + std::string(64, 'x'));
        const auto twice = [](const std::string& text) { return text + text; };
        if (format == "list") {
            entries += name + " 2 0 0 4 4 2 2 5 5\n";
        } else if (format == "COCO") {
            entries += concat(R"(,{"id":)", i, R"(,"file_name":")", name, R"(","width":8,"height":8})");
            boxes += twice(concat(R"(,{"image_id":)", i, R"(,"category_id":1,"bbox":[0,0,4.5,4]})"));
        } else if (format == "imglab") {
            entries += concat("<image file='", name, "'>",
                              twice("<box top='1' left='1' width='4' height='4'/>"), "</image>\n");
        } else if (format == "VOC") {
            dir.write(
                concat("Annotations/", i, ".xml"),
                concat("<annotation><filename>", i, ".pgm</filename>",
                       twice("<object><name>cat</name><bndbox><xmin>1</xmin><ymin>1</ymin><xmax>5</xmax>"
                             "<ymax>5</ymax></bndbox></object>"),
                       "</annotation>"));
        } else {
            dir.write(concat("labels/", i, ".txt"), twice("0 0.5 0.5 0.5 0.5\n"));
        }
    }
    if (format == "list") return dir.write("info.txt", entries);
    if (format == "imglab")
        return dir.write("set.xml", "<dataset><images>" + entries + "</images></dataset>");
    if (format != "COCO") return dir / (format == "VOC" ? "Annotations" : "labels");
    return dir.write("set.json", concat(R"({"images":[)", entries.substr(1), R"(],"annotations":[)",
                                        boxes.substr(1), R"(],"categories":[{"id":1,"name":"cat"}]})"));
}

}  // namespace generated
