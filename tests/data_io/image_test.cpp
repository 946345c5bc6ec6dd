#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <haarvest/io/image_files.hpp>
#include <haarvest/io/images/codecs.hpp>
#include <opencv2/imgcodecs.hpp>
#include <string>
#include <support/catch.hpp>
#include <support/data.hpp>
#include <support/exif.hpp>
#include <support/noise.hpp>
#include <support/temp_dir.hpp>
#include <vector>

using namespace haarvest;
using namespace std::string_literals;
namespace fs = std::filesystem;

namespace {

GrayImage fromMat(const cv::Mat& gray) {
    return GrayImage(GrayView{gray.data, gray.cols, gray.rows, static_cast<std::ptrdiff_t>(gray.step)});
}

GrayImage readByOpenCv(const fs::path& path) {
    return fromMat(cv::imread(path.string(), cv::IMREAD_GRAYSCALE));
}

cv::Mat randomMat(int type) {
    cv::Mat mat(27, 41, type);
    cv::RNG(7).fill(mat, cv::RNG::UNIFORM, 0, mat.depth() == CV_16U ? 65536 : 256);
    return mat;
}

std::string encoded(const std::string& extension, const cv::Mat& mat, const std::vector<int>& settings = {}) {
    std::vector<std::uint8_t> bytes;
    cv::imencode(extension, mat, bytes, settings);
    return {bytes.begin(), bytes.end()};
}

int largestDifference(const GrayImage& a, const GrayImage& b) {
    REQUIRE(a.size() == b.size());
    int largest = 0;
    for (int at = 0; at < a.size().area(); ++at)
        largest = std::max(largest, std::abs(a.row(0)[at] - b.row(0)[at]));
    return largest;
}

std::vector<int> pixelsOf(const GrayImage& image) {
    return {image.row(0), image.row(image.height())};
}

}  // namespace

TEST_CASE("a JPEG file is read as OpenCV reads it in grey, in each EXIF orientation") {
    const support::TempDir dir;
    for (const int progressive : {0, 1}) {
        const std::string plain =
            encoded(".jpg", randomMat(CV_8UC3), {cv::IMWRITE_JPEG_PROGRESSIVE, progressive});
        for (char orientation = 1; orientation <= 8; ++orientation) {
            const std::string exif = support::exifBlock(orientation);
            const fs::path path = dir.write("photo.JPG", plain.substr(0, 2) + exif + plain.substr(2));
            const GrayImage image = io::readImage(path);
            CHECK(image.size() == (orientation > 4 ? Size{27, 41} : Size{41, 27}));
            CHECK(image == readByOpenCv(path));
            CHECK(io::ImageFiles({path}).imageSize(0) == image.size());
        }
    }
}

TEST_CASE("a CMYK JPEG file is read nearly as OpenCV reads it") {
    const support::TempDir dir;
    cv::Mat inks = randomMat(CV_8UC4);
    {
        const io::detail::File file = io::detail::openFile(dir / "a.jpg", "wb");
        jpeg_error_mgr errors{};
        jpeg_compress_struct info{};
        info.err = jpeg_std_error(&errors);
        jpeg_create_compress(&info);
        jpeg_stdio_dest(&info, file.get());
        info.image_width = static_cast<JDIMENSION>(inks.cols);
        info.image_height = static_cast<JDIMENSION>(inks.rows);
        info.input_components = 4;
        info.in_color_space = JCS_CMYK;
        jpeg_set_defaults(&info);
        jpeg_start_compress(&info, TRUE);
        for (int y = 0; y < inks.rows; ++y) {
            JSAMPROW row = inks.ptr(y);
            jpeg_write_scanlines(&info, &row, 1);
        }
        jpeg_finish_compress(&info);
        jpeg_destroy_compress(&info);
    }
    CHECK(largestDifference(io::readImage(dir / "a.jpg"), readByOpenCv(dir / "a.jpg")) <= 2);
}

TEST_CASE("the backgrounds are read as OpenCV reads them") {
    SKIP_WITHOUT_DATA();
    const std::vector<fs::path> files = io::listImages(support::dataRoot() / "data/backgrounds");
    REQUIRE(files.size() > 1000);
    for (std::size_t at = 0; at < files.size(); at += 25)
        CHECK(io::readImage(files[at]) == readByOpenCv(files[at]));
}

TEST_CASE("files of every format and depth agree with OpenCV") {
    const support::TempDir dir;
    const std::vector<std::pair<std::string, int>> forms = {
        {".tif", CV_8UC1},  {".tif", CV_8UC3},  {".tif", CV_8UC4},  {".tif", CV_16UC1}, {".tif", CV_16UC3},
        {".webp", CV_8UC3}, {".webp", CV_8UC4}, {".bmp", CV_8UC4},  {".png", CV_8UC1},  {".png", CV_8UC3},
        {".png", CV_8UC4},  {".png", CV_16UC1}, {".png", CV_16UC3}, {".png", CV_16UC4}, {".bmp", CV_8UC1},
        {".bmp", CV_8UC3},  {".pgm", CV_8UC1},  {".pgm", CV_16UC1}, {".ppm", CV_8UC3},  {".ppm", CV_16UC3},
        {".pbm", CV_8UC1}};
    for (const auto& [extension, type] : forms) {
        for (const int binary : {0, 1}) {
            INFO(extension << " of type " << type << ", binary " << binary);
            const fs::path path =
                dir.write("picture", encoded(extension, randomMat(type), {cv::IMWRITE_PXM_BINARY, binary}));
            CHECK(io::readImage(path, {.openCv = true}) == readByOpenCv(path));
            CHECK(io::ImageFiles({path}).imageSize(0) == Size{41, 27});
            if (CV_MAT_CN(type) == 4) continue;
            // OpenCV's own readers differ by one in how they round colour.
            CHECK(largestDifference(io::readImage(path), readByOpenCv(path)) <=
                  (CV_MAT_CN(type) > 1 ? 1 : 0));
        }
    }
}

TEST_CASE("the same colours give the same grey in every lossless format") {
    const support::TempDir dir;
    const auto through = [&](const std::string& extension) {
        return io::readImage(dir.write("picture", encoded(extension, randomMat(CV_8UC3))));
    };
    CHECK(through(".png") == through(".bmp"));
    CHECK(through(".png") == through(".ppm"));
    CHECK(through(".png") == through(".tif"));
    CHECK(through(".png") == through(".webp"));
}

TEST_CASE("a PNG palette is looked up") {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = 3;
    image.height = 1;
    image.format = PNG_FORMAT_RGBA_COLORMAP;
    image.colormap_entries = 2;
    const std::vector<std::uint8_t> palette = {255, 0, 0, 255, 90, 90, 90, 255};
    const std::vector<std::uint8_t> indices = {1, 0, 1};
    const support::TempDir dir;
    REQUIRE(png_image_write_to_file(&image, (dir / "a.png").c_str(), 0, indices.data(), 0, palette.data()) !=
            0);
    CHECK(pixelsOf(io::readImage(dir / "a.png")) == std::vector{90, 76, 90});
}

TEST_CASE("a PNG file is turned as its EXIF data says") {
    const fs::path path = HAARVEST_SOURCE_DIR "/tests/fuzz/seeds/pictures/palette.png";
    CHECK(io::readImage(path).size() == Size{2, 4});
}

TEST_CASE("a PNM header may hold comments, CRLF and any maximum") {
    const support::TempDir dir;
    CHECK(pixelsOf(io::readImage(dir.write("a.pgm", "P2\n# made by hand\n3 1\n15\n0 5 15"))) ==
          std::vector{0, 85, 255});
    CHECK(pixelsOf(io::readImage(dir.write("b.pgm", "P5\r\n2 1\r\n255\r\nAB"))) == std::vector{65, 66});
    CHECK(pixelsOf(io::readImage(dir.write("c.pgm", "P5 2 1 255\r\nB"))) == std::vector{10, 66});
}

TEST_CASE("a file that is cut short is named, by the quick check too") {
    const support::TempDir dir;
    const cv::Mat mat = randomMat(CV_8UC3);
    for (const std::string& bytes :
         {encoded(".jpg", mat), encoded(".jpg", mat, {cv::IMWRITE_JPEG_PROGRESSIVE, 1}),
          encoded(".jpg", mat, {cv::IMWRITE_JPEG_RST_INTERVAL, 1}), encoded(".png", mat),
          encoded(".bmp", mat), encoded(".ppm", mat), encoded(".webp", mat)}) {
        for (std::size_t length = 0; length + 24 < bytes.size(); length += 37) {
            INFO(bytes.substr(1, 3) << " cut at " << length);
            const fs::path path = dir.write("cut.jpg", bytes.substr(0, length));
            CHECK_THROWS_WITH(io::readImage(path), mentions("cut.jpg: "));
            CHECK_THROWS_AS(io::ImageFiles({path}).imageSize(0), Error);
        }
    }
}

TEST_CASE("a JPEG file with all its pixels is read despite a missing end or a trailer") {
    const support::TempDir dir;
    const std::string bytes = encoded(".jpg", randomMat(CV_8UC3));
    const GrayImage whole = io::readImage(dir.write("a.jpg", bytes));
    CHECK(io::readImage(dir.write("a.jpg", bytes.substr(0, bytes.size() - 2))) == whole);
    CHECK(io::readImage(dir.write("a.jpg", bytes + "a camera's notes")) == whole);
}

TEST_CASE("an oversized image is refused from its header") {
    const support::TempDir dir;
    std::string jpeg = encoded(".jpg", randomMat(CV_8UC1));
    jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "\xEA\x60\xEA\x60");
    std::string bmp = encoded(".bmp", randomMat(CV_8UC3));
    bmp.replace(18, 8, "\x60\xEA\0\0\x60\xEA\0\0"s);
    for (const std::string& bytes : {jpeg, bmp, "P5 60000 60000 255 "s}) {
        CHECK_THROWS_WITH(io::readImage(dir.write("huge", bytes)), mentions("60000x60000"));
    }
}

TEST_CASE("what is not a picture gets a message with the cause") {
    const support::TempDir dir;
    CHECK_THROWS_WITH(io::readImage(dir / "none.png"), mentions("none.png: cannot be opened"));
    CHECK_THROWS_WITH(io::readImage(dir.path()), mentions("is a folder"));
    CHECK_THROWS_WITH(io::readImage(dir.write("a.jpg", "<html>404</html>")), mentions("is not a JPEG, PNG"));
    CHECK_THROWS_WITH(io::readImage(dir.write("b.jpg", "version https://git-lfs.github.com/spec/v1\n")),
                      mentions("Git LFS"));
}

TEST_CASE("written pictures read back, and boxes are drawn only on their outlines") {
    const support::TempDir dir;
    const GrayImage image = support::noiseImage({40, 30}, 1);
    for (const char* name : {"a.png", "a.BMP", "a.pgm"}) {
        io::writeImage(dir / name, image);
        CHECK(readByOpenCv(dir / name) == image);
    }
    io::writeImage(dir / "a.jpg", image);
    CHECK(largestDifference(readByOpenCv(dir / "a.jpg"), image) < 16);
    CHECK_THROWS_WITH(io::writeImage(dir / "a.gif", image), mentions(".png"));

    const cv::Mat colors = randomMat(CV_8UC3);
    const std::vector<Rect> boxes = {{5, 5, 10, 10}, {35, -4, 20, 9}, {500, 500, 5, 5}, {20, 20, 1, 1}};
    io::writeImage(dir / "d.png", io::readColorImage(dir.write("c.png", encoded(".png", colors))), boxes);
    const cv::Mat drawn = cv::imread((dir / "d.png").string());
    CHECK(drawn.at<cv::Vec3b>(10, 5) == cv::Vec3b(60, 230, 0));
    CHECK(drawn.at<cv::Vec3b>(10, 14) == cv::Vec3b(60, 230, 0));
    CHECK(drawn.at<cv::Vec3b>(10, 10) == colors.at<cv::Vec3b>(10, 10));
    CHECK(drawn.at<cv::Vec3b>(10, 15) == colors.at<cv::Vec3b>(10, 15));
}

TEST_CASE("a colour JPEG file keeps its colours and its turn when boxes are drawn on it") {
    const support::TempDir dir;
    cv::Mat colors(70, 90, CV_8UC3, cv::Scalar(200, 100, 20));
    colors.colRange(0, 48).setTo(cv::Scalar(10, 40, 220));
    const std::string plain = encoded(".jpg", colors);
    const std::string turned = plain.substr(0, 2) + support::exifBlock(6) + plain.substr(2);
    io::writeImage(dir / "b.jpg", io::readColorImage(dir.write("a.jpg", turned)), {});
    const cv::Mat copy = cv::imread((dir / "b.jpg").string());
    REQUIRE(copy.size() == cv::Size(70, 90));
    CHECK(cv::norm(copy, cv::imread((dir / "a.jpg").string()), cv::NORM_L1) < 2 * 3 * 70 * 90);
}

TEST_CASE("a picture too wide for JPEG is refused, and fits PNG") {
    const support::TempDir dir;
    const GrayImage wide = support::noiseImage({1'100'000, 1}, 1);
    CHECK_THROWS_WITH(io::writeImage(dir / "a.jpg", wide), mentions("65500"));
    io::writeImage(dir / "a.png", wide);
    CHECK(io::readImage(dir / "a.png") == wide);
}

TEST_CASE("a folder's pictures are listed in any letter case, without strays") {
    const support::TempDir dir;
    for (const char* name : {"b.JPG", "a.png", "deep/c.Bmp", "d.webp", "Thumbs.db", ".DS_Store", "._a.png",
                             "notes.txt", ".cache/e.png", "__MACOSX/f.png"}) {
        dir.write(name, "x");
    }
    dir.write("download", "\xFF\xD8\xFF\xE0");
    fs::create_directory_symlink(dir.path(), dir / "deep/loop");
    CHECK(io::listImages(dir.path()) ==
          std::vector{dir / "a.png", dir / "b.JPG", dir / "d.webp", dir / "deep/c.Bmp", dir / "download"});
}
