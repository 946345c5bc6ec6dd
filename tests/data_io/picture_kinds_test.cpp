// Deep, transparent and moving pictures, and the formats beyond JPEG and PNG. The files among the fuzzer's
// seeds were written by ffmpeg, libtiff's and libwebp's tools, and OpenCV.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <haarvest/io/frame_reader.hpp>
#include <haarvest/io/image_files.hpp>
#include <opencv2/imgcodecs.hpp>
#include <string>
#include <support/catch.hpp>
#include <support/noise.hpp>
#include <support/temp_dir.hpp>
#include <vector>

using namespace haarvest;
using namespace std::string_literals;
namespace fs = std::filesystem;

namespace {

fs::path seed(const char* name) {
    return fs::path(HAARVEST_SOURCE_DIR "/tests/fuzz/seeds/pictures") / name;
}

/// The seeds show this chart, whose red grows to the right and whose green grows downwards.
int distanceFromChart(ImageView image, int columns = 18) {
    REQUIRE(image.size() == Size{18, 10});
    int largest = 0;
    for (int y = 0; y < 10; ++y) {
        for (int x = 0; x < columns; ++x) {
            const std::uint8_t* pixel = image.crop({x, y, 1, 1}).row(0);
            largest = std::max({largest, std::abs(pixel[0] - 40 - 10 * x), std::abs(pixel[1] - 30 - 20 * y),
                                std::abs(pixel[2] - 90)});
        }
    }
    return largest;
}

cv::Mat matOf(GrayImage image) {
    return cv::Mat(image.height(), image.width(), CV_8UC1, image.row(0)).clone();
}

GrayImage throughFile(const cv::Mat& mat, const std::string& name) {
    const support::TempDir dir;
    cv::imwrite((dir / name).string(), mat);
    return io::readImage(dir / name);
}

cv::Mat deepened(const GrayImage& image, double gain, double offset = 0) {
    cv::Mat deep;
    matOf(image).convertTo(deep, CV_16U, gain, offset);
    return deep;
}

std::vector<GrayImage> framesOf(const std::string& bytes) {
    const support::TempDir dir;
    std::vector<GrayImage> frames;
    for (io::FrameReader reader(dir.write("film", bytes)); reader.next();) frames.emplace_back(reader.gray());
    return frames;
}

}  // namespace

TEST_CASE("TIFF, WebP, GIF and BMP files give their colours, whatever their layout") {
    for (const char* name : {"chart-tiles.tif", "chart-planes.tif", "chart-deep-big.tif", "chart-palette.tif",
                             "chart-film.webp", "chart.gif", "chart-palette.bmp"}) {
        INFO(name);
        CHECK(distanceFromChart(io::readColorImage(seed(name))) == 0);
        CHECK_FALSE(io::readSprite(seed(name)));
    }
    for (const char* name : {"lossy-jpeg.tif", "lossy.webp", "lossy-565.bmp"}) {
        INFO(name);
        CHECK(distanceFromChart(io::readColorImage(seed(name))) <= 16);
    }
    const GrayImage runs = io::readImage(seed("runs.bmp"));
    CHECK(std::vector<int>(runs.row(0), runs.row(2)) ==
          std::vector{200, 200, 200, 200, 200, 100, 100, 200, 0, 200});
}

TEST_CASE("an orientation is heeded in TIFF and WebP, and after a PNG file's pixels") {
    for (const char* name : {"turned.tif", "turned.webp"}) {
        const Image turned = io::readColorImage(seed(name));
        REQUIRE(turned.size() == Size{10, 18});
        CHECK(std::vector<int>(turned.row(0), turned.row(0) + 3) == std::vector{40, 210, 90});
    }
    CHECK(io::readImage(seed("exif-after-idat.png")).size() == Size{48, 64});
    CHECK(io::ImageFiles({seed("exif-after-idat.png")}).imageSize(0) == Size{48, 64});
}

TEST_CASE("OpenCV's reading is kept on request") {
    CHECK(io::readImage(seed("red-srgb.png"))(0, 0) == 76);
    CHECK(io::readImage(seed("red-srgb.png"), {.openCv = true})(0, 0) == 147);
    for (const char* name :
         {"thermal.png", "half-clear-deep.png", "half-clear.tif", "chart-palette.tif", "chart-tiles.tif",
          "lossy.webp", "lossy-565.bmp", "runs.bmp", "chart-palette.bmp", "p2.pnm", "p4.pnm"}) {
        INFO(name);
        CHECK(cv::norm(matOf(io::readImage(seed(name), {.openCv = true})),
                       cv::imread(seed(name).string(), cv::IMREAD_GRAYSCALE)) == 0);
    }
}

TEST_CASE("alpha is a mask in every format that has it") {
    for (const char* name :
         {"half-clear.tif", "half-clear.webp", "half-clear.gif", "half-clear.bmp", "half-clear-deep.png"}) {
        INFO(name);
        const Image sprite = io::readSprite(seed(name)).value();
        CHECK(distanceFromChart(sprite, 9) <= 1);
        CHECK(sprite.row(5)[4 * 8 + 3] == 255);
        CHECK(sprite.row(5)[4 * 9 + 3] == 0);
        CHECK(io::readImage(seed(name))(12, 5) == 255);
    }
}

TEST_CASE("an icon stands out from its backdrop, and alpha that hides everything is unused") {
    for (const int level : {0, 255}) {
        cv::Mat icon(4, 4, CV_8UC4, cv::Scalar(level, level, level, 0));
        CHECK(throughFile(icon, "a.png")(0, 0) == level);
        icon.at<cv::Vec4b>(1, 1)[3] = 255;
        CHECK(throughFile(icon, "a.png")(1, 1) == level);
        CHECK(throughFile(icon, "a.png")(0, 0) == 255 - level);
    }
}

TEST_CASE("a picture of 10 to 16 bits equals its 8-bit twin") {
    const GrayImage twin = support::noiseImage({40, 30}, 1);
    for (const char* name : {"a.png", "a.tif", "a.pgm"}) {
        for (const double gain : {1.0, 4.0, 1023 / 255.0, 16.0, 4095 / 255.0, 64.0, 256.0, 257.0}) {
            INFO(name << " times " << gain);
            CHECK(throughFile(deepened(twin, gain), name) == twin);
        }
    }
}

TEST_CASE("a narrow band of 16 bits keeps its contrast, even beside dead pixels") {
    const GrayImage ring = io::readImage(seed("thermal.png"));
    CHECK(ring(12, 12) - ring(4, 12) == 8042 - 7811);

    GrayImage twin({32, 30});
    for (int at = 0; at < 32 * 30; ++at)
        twin.row(0)[at] = static_cast<std::uint8_t>(at % 32 * 8 + at / 32 % 8);
    cv::Mat thermal = deepened(twin, 1, 29000);
    CHECK(throughFile(thermal, "a.tif") == twin);
    thermal.at<std::uint16_t>(5, 5) = 65535;
    thermal.col(20) = 0;
    CHECK(std::abs(throughFile(thermal, "a.tif")(25, 0) - twin(25, 0)) <= 2);

    const GrayImage celsius = io::readImage(seed("ramp-celsius.tif"));
    CHECK(celsius(0, 0) == 0);
    CHECK(celsius(17, 9) == 255);
}

TEST_CASE("a large uncompressed file is read in bands to the same pixels") {
    const support::TempDir dir;
    for (const int type : {CV_8UC1, CV_8UC3}) {
        cv::Mat mat(301, 403, type);
        cv::RNG(3).fill(mat, cv::RNG::UNIFORM, 0, 256);
        for (const char* name : {"a.bmp", "a.pnm"}) {
            CHECK(throughFile(mat, name) == toGray(mat));
            io::writeImage(dir / name, mat);
            CHECK(cv::norm(cv::imread((dir / name).string(), cv::IMREAD_UNCHANGED), mat) == 0);
            fs::resize_file(dir / name, fs::file_size(dir / name) - 9);
            CHECK_THROWS_WITH(io::readImage(dir / name), mentions("cut short"));
        }
    }
}

TEST_CASE("TIFF, WebP and GIF files that are cut short are refused, by the quick check too") {
    const support::TempDir dir;
    for (const char* name : {"chart-tiles.tif", "chart-film.webp", "chart.gif"}) {
        const std::string bytes = support::readFile(seed(name));
        for (std::size_t length = 16; length < bytes.size() * 2 / 3; length += 13) {
            const fs::path path = dir.write("cut", bytes.substr(0, length));
            CHECK_THROWS_WITH(io::readImage(path), mentions("damaged"));
            CHECK_THROWS_AS(io::ImageFiles({path}).imageSize(0), Error);
        }
    }
}

TEST_CASE("AVIF and HEIC are named, and a JPEG file of too many scans is refused") {
    const support::TempDir dir;
    CHECK_THROWS_WITH(io::readImage(dir.write("a.jpg", "\0\0\0 ftypavif\0\0\0\0avifmif1"s)),
                      mentions("AVIF"));
    CHECK_THROWS_WITH(io::readImage(dir.write("a.jpg", "\0\0\0 ftypmif1\0\0\0\0mif1heic"s)),
                      mentions("HEIC"));

    std::string bytes = support::readFile(seed("progressive.jpg"));
    const std::size_t last = bytes.rfind("\xFF\xDA");
    const std::string scan = bytes.substr(last, bytes.size() - 2 - last);
    bytes.resize(last);
    for (int copy = 0; copy < 20'000; ++copy) bytes += scan;
    CHECK_THROWS_WITH(io::readImage(dir.write("a.jpg", bytes + "\xFF\xD9")), mentions("scans"));
}

TEST_CASE("ffmpeg's streams give each frame, in grey and in colour") {
    const GrayImage still = io::readImage(seed("chart.gif"));
    for (const auto& [name, tolerance] : {std::pair{"chart-film.ppm", 0},
                                          {"lossy-yuvj444p.y4m", 2},
                                          {"lossy-yuv422p10le.y4m", 8},
                                          {"lossy-yuv420p.y4m", 12}}) {
        INFO(name);
        CHECK(io::FrameReader::isStream(seed(name)));
        int count = 0;
        for (io::FrameReader frames(seed(name)); frames.next(); ++count) {
            CHECK(distanceFromChart(frames.color()) <= tolerance);
            CHECK(cv::norm(matOf(GrayImage(frames.gray())), matOf(still), cv::NORM_INF) <=
                  std::min(tolerance, 2));
        }
        CHECK(count == 2);
    }
    CHECK(framesOf(support::readFile(seed("ramp-deep.y4m"))).at(1)(3, 2) == 44);
    CHECK_FALSE(io::FrameReader::isStream(seed("p5.pnm")));
}

TEST_CASE("PNM frames may differ in kind and size, and a stream that breaks says where") {
    const std::vector<GrayImage> frames =
        framesOf("P5 2 1 255\nABP2\n# note\n1 1 15\n5\nP1 3 1 010\nP5 1 1 255 C\n");
    REQUIRE(frames.size() == 4);
    CHECK(std::vector<int>{frames[0](1, 0), frames[1](0, 0), frames[2](2, 0), frames[3](0, 0)} ==
          std::vector{66, 85, 255, 67});
    CHECK_THROWS_WITH(framesOf("P5 2 1 255\nABP5 2 1 255\nA"), mentions("frame 1: is cut short"));
    CHECK_THROWS_WITH(framesOf("YUV4MPEG2 W2 H1 Cmono\nFRAME\nABCFRAME\nAB"), mentions("frame 1"));
    CHECK_THROWS_WITH(framesOf(""), mentions("is empty"));
    for (const char* name : {"turned.jpg", "palette.png"}) {
        const std::string picture = support::readFile(seed(name));
        CHECK(framesOf(picture) == std::vector{io::readImage(seed(name))});
        CHECK_THROWS_WITH(framesOf(picture + picture), mentions("yuv4mpegpipe"));
    }
}

TEST_CASE("a caption is written in black on its box's colour") {
    const support::TempDir dir;
    const std::vector<io::CaptionedBox> boxes = {{{10, 20, 30, 30}, "caf\xC3\xA9 0.91", 2},
                                                 {{500, 0, 9, 9}, "far"}};
    io::writeImage(dir / "a.png", GrayImage({80, 60}, 128), boxes);
    const cv::Mat drawn = cv::imread((dir / "a.png").string());
    CHECK(drawn.at<cv::Vec3b>(8, 10) == cv::Vec3b(0, 220, 255));
    CHECK(drawn.at<cv::Vec3b>(30, 20) == cv::Vec3b(128, 128, 128));
    cv::Mat black;
    cv::inRange(drawn, cv::Scalar::all(0), cv::Scalar::all(0), black);
    CHECK(cv::countNonZero(black) > 40);
    CHECK(cv::countNonZero(black.rowRange(8, 20)) == cv::countNonZero(black));
}
