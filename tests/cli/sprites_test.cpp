// Pictures whose alpha is a mask, from the file to the detector.

#include <png.h>

#include <cmath>
#include <haarvest/io/image_file.hpp>
#include <haarvest/io/vec_file.hpp>
#include <haarvest/training/synthesis/pasted_scenes.hpp>
#include <nlohmann/json.hpp>
#include <string>
#include <support/catch.hpp>
#include <support/program.hpp>
#include <support/textures.hpp>
#include <vector>

using namespace haarvest;

namespace {

bool isOnRing(int x, int y) {
    return std::abs(std::hypot(x - 11.5, y - 11.5) - 8) < 3;
}

/// A ring of grey 30, with white hidden under its transparent pixels.
Image ring() {
    Image sprite({24, 24}, PixelFormat::rgba);
    for (int y = 0; y < 24; ++y) {
        for (int x = 0; x < 24; ++x) {
            std::fill_n(sprite.row(y) + 4 * x, 3, std::uint8_t(isOnRing(x, y) ? 30 : 255));
            sprite.row(y)[4 * x + 3] = isOnRing(x, y) ? 255 : 0;
        }
    }
    return sprite;
}

GrayImage lightBackground(std::uint64_t seed) {
    GrayImage image = support::texturedImage({160, 120}, seed);
    for (int at = 0; at < 160 * 120; ++at)
        image.row(0)[at] = static_cast<std::uint8_t>(70 + image.row(0)[at] / 2);
    return image;
}

struct Game : support::TempDir {
    Game() {
        for (const char* folder : {"sprites", "screens"}) std::filesystem::create_directory(path() / folder);
        png_image file{};
        file.version = PNG_IMAGE_VERSION;
        file.width = file.height = 24;
        file.format = PNG_FORMAT_RGBA;
        REQUIRE(png_image_write_to_file(&file, (path() / "sprites/ring.png").c_str(), 0, ring().row(0), 0,
                                        nullptr) != 0);
        for (std::uint64_t index = 0; index < 6; ++index)
            io::writeImage(path() / "screens" / (std::to_string(index) + ".png"), lightBackground(3 * index));
    }
};

}  // namespace

TEST_CASE("pasted scenes show the sprite in its box, and the background through it") {
    Image blue({10, 7}, PixelFormat::bgr);
    for (int at = 0; at < 70; ++at) blue.row(0)[3 * at] = 200;
    const PastedScenes scenes(std::vector{ring()}, std::vector{blue}, {.pastes = 20});
    std::size_t pastes = 0;
    for (std::size_t index = 0; index < scenes.size(); ++index) {
        const Image scene = scenes.color(index);
        CHECK(scene.size() == scenes.imageSize(index));
        const auto colorAt = [&](int x, int y) {
            return std::vector<int>(scene.row(y) + 3 * x, scene.row(y) + 3 * x + 3);
        };
        const Annotation marks = scenes.annotations()[index];
        for (const Rect box : marks.boxes) {
            CHECK(colorAt(box.x + box.width / 2, box.y + box.height / 2) == std::vector{0, 0, 200});
            CHECK(colorAt(box.x + box.width / 6, box.y + box.height / 2) == std::vector{30, 30, 30});
            ++pastes;
        }
    }
    CHECK(pastes == 20);
}

TEST_CASE("createsamples takes alpha for the mask") {
    const Game game;
    io::writeImage(game / "flat.png", GrayImage({50, 50}, 90));
    support::runProgram(
        {"createsamples", "-img", "sprites/ring.png", "-bg", "flat.png", "-vec", "a.vec", "-num", "1",
         "-maxxangle", "0", "-maxyangle", "0", "-maxzangle", "0", "-maxidev", "0"},
        game.path());
    const GrayImage sample = io::readVec(game / "a.vec").at(0);
    CHECK(sample(12, 12) == 90);
    CHECK(sample(4, 12) == 30);
    support::runProgram({"createsamples", "-img", "sprites/ring.png", "-vec", "a.vec", "-num", "1"},
                        game.path());
    CHECK(io::readVec(game / "a.vec").at(0)(12, 12) == 255);
}

TEST_CASE("a detector trained on one sprite finds its pastes") {
    const Game game;
    std::string truth;
    for (int index = 0; index < 40; ++index) {
        GrayImage scene = lightBackground(100 + 3 * static_cast<std::uint64_t>(index));
        const Rect box{5 + 3 * index, 85 - 2 * index, 24, 24};
        for (int at = 0; at < 24 * 24; ++at) {
            if (isOnRing(at % 24, at / 24)) scene(box.x + at % 24, box.y + at / 24) = 30;
        }
        io::writeImage(game / (std::to_string(index) + ".png"), scene);
        truth += detail::concat(index, ".png 1 ", box.x, ' ', box.y, " 24 24\n");
    }
    game.write("truth.txt", truth);
    REQUIRE(support::runProgram({"train", "--pos", "sprites", "--neg", "screens", "--out", "m.xml",
                                 "--stage-positives", "400", "--stage-negatives", "400"},
                                game.path())
                .status == 0);
    const auto score = nlohmann::json::parse(
        support::runProgram({"eval", "m.xml", "truth.txt", "--format", "json"}, game.path()).out);
    CHECK(score["hits"].get<int>() >= 38);
    CHECK(score["false_alarms"].get<int>() <= 4);
}
