#include <algorithm>
#include <cmath>
#include <haarvest/imaging/gradient_integrals.hpp>
#include <haarvest/imaging/image_view.hpp>
#include <haarvest/imaging/resize.hpp>
#include <numbers>
#include <opencv2/imgproc.hpp>
#include <support/isa.hpp>
#include <support/noise.hpp>

using haarvest::GrayImage;
using haarvest::GrayView;
using haarvest::ImageView;
using haarvest::PixelFormat;
using haarvest::Rect;
using haarvest::Size;
using haarvest::detail::Random;

namespace {

cv::Mat matOf(GrayImage& image, int channels = 1) {
    return {image.height(), image.width() / channels, CV_8UC(channels), image.row(0)};
}

GrayImage imageOf(const cv::Mat& mat) {
    return GrayImage(GrayView{mat.data, mat.cols, mat.rows, static_cast<std::ptrdiff_t>(mat.step[0])});
}

}  // namespace

TEST_CASE("resize equals OpenCV's INTER_LINEAR_EXACT") {
    Random random(1);
    for (int trial = 0; trial < 300; ++trial) {
        const int longest = trial % 10 == 0 ? 5000 : trial % 2 == 0 ? 300 : 40;
        GrayImage source =
            support::noiseImage({random.between(1, longest), random.between(1, 30)}, random.next());
        const Size size{random.between(1, longest / random.between(1, 20)), random.between(1, 30)};
        cv::Mat expected;
        cv::resize(matOf(source), expected, {size.width, size.height}, 0, 0, cv::INTER_LINEAR_EXACT);
        CAPTURE(source.width(), source.height(), size.width, size.height);
        support::forEachIsa([&] { REQUIRE(haarvest::resize(source, size) == imageOf(expected)); });
    }
}

TEST_CASE("a region of a layer is cut from the whole, whose edges repeat") {
    Random random(2);
    const GrayImage source = support::noiseImage({211, 57}, 3);
    for (int trial = 0; trial < 50; ++trial) {
        const Size layer =
            trial % 4 == 0 ? source.size() : Size{random.between(1, 300), random.between(1, 60)};
        const GrayImage whole = haarvest::resize(source, layer);
        const Rect region{random.between(-20, layer.width), random.between(-5, layer.height),
                          random.between(1, 90), random.between(1, 20)};
        GrayImage expected(region.size());
        for (int y = 0; y < region.height; ++y) {
            for (int x = 0; x < region.width; ++x) {
                expected(x, y) = whole(std::clamp(region.x + x, 0, layer.width - 1),
                                       std::clamp(region.y + y, 0, layer.height - 1));
            }
        }
        support::forEachIsa([&] {
            GrayImage part;
            haarvest::detail::resizeRegion(source, layer, region, part);
            REQUIRE(part == expected);
        });
    }
    CHECK_THROWS_WITH(haarvest::resize(GrayImage(), {2, 2}), mentions("empty"));
}

TEST_CASE("grey values equal OpenCV's in every format") {
    struct Case {
        PixelFormat format;
        int channels;
        int code;
    };
    for (const Case test :
         {Case{PixelFormat::bgr, 3, cv::COLOR_BGR2GRAY}, Case{PixelFormat::rgb, 3, cv::COLOR_RGB2GRAY},
          Case{PixelFormat::bgra, 4, cv::COLOR_BGRA2GRAY}, Case{PixelFormat::rgba, 4, cv::COLOR_RGBA2GRAY}}) {
        for (const int width : {1, 7, 16, 32, 33, 37, 38, 64, 101, 2000}) {
            GrayImage bytes = support::noiseImage({width * test.channels, 20}, 4);
            cv::Mat expected;
            cv::cvtColor(matOf(bytes, test.channels), expected, test.code);
            const ImageView view(bytes.row(0), {width, 20}, test.format);
            support::forEachIsa([&] { REQUIRE(haarvest::toGray(view) == imageOf(expected)); });
        }
    }
}

TEST_CASE("a cv::Mat, a part of one and a bottom-up image convert to views") {
    GrayImage bytes = support::noiseImage({3 * 50, 40}, 5);
    const cv::Mat part = matOf(bytes, 3)(cv::Rect(3, 4, 41, 30));
    cv::Mat expected;
    cv::cvtColor(part, expected, cv::COLOR_BGR2GRAY);
    CHECK(haarvest::toGray(part) == imageOf(expected));
    CHECK(haarvest::toGray(expected) == imageOf(expected));
    cv::flip(expected, expected, 0);
    CHECK(haarvest::toGray({part.ptr(29), {41, 30}, PixelFormat::bgr, -150}) == imageOf(expected));
    CHECK(ImageView(cv::Mat()).size().empty());
}

TEST_CASE("what cannot be an image is refused") {
    const GrayImage image({8, 8});
    CHECK_THROWS_WITH(ImageView(cv::Mat(4, 4, CV_32F)), mentions("CV_8UC1"));
    CHECK_THROWS_WITH(ImageView(cv::Mat(4, 4, CV_8UC2)), mentions("CV_8UC1"));
    CHECK_THROWS_WITH(ImageView(nullptr, {8, 8}, PixelFormat::gray), mentions("no pixels"));
    CHECK_THROWS_WITH(ImageView(image.row(0), {4, 2}, PixelFormat::rgb, 4), mentions("stride"));
    CHECK_THROWS_WITH(ImageView(image.row(0), {-1, 2}, PixelFormat::gray), mentions("-1x2"));
    CHECK_THROWS_WITH(ImageView(image.row(0), {1 << 15, 1 << 15}, PixelFormat::gray), mentions("limit"));
}

TEST_CASE("gradient integrals hold each pixel's magnitude in the bin of its angle") {
    using haarvest::GradientWindow;
    haarvest::GradientIntegrals integrals;
    for (const Size size : {Size{70, 33}, Size{1, 1}, Size{3, 9}, Size{16, 2}, Size{31, 5}}) {
        const GrayImage image = support::noiseImage(size, 6);
        const auto at = [&](int x, int y) {
            return image(std::clamp(x, 0, size.width - 1), std::clamp(y, 0, size.height - 1));
        };
        support::forEachIsa([&] {
            integrals.assign(image);
            const GradientWindow window = integrals.window({0, 0, size.width, size.height});
            int wrong = 0;
            for (int i = 0; i < size.area(); ++i) {
                const int x = i % size.width;
                const int y = i / size.width;
                const int dx = at(x + 1, y) - at(x - 1, y);
                const int dy = at(x, y + 1) - at(x, y - 1);
                const float length = std::floor(std::sqrt(static_cast<float>(dx * dx + dy * dy)) * 64) / 64;
                const int own = static_cast<int>(std::atan2(dy, dx) / std::numbers::pi * 9 + 17.5 + 1e-9) % 9;
                for (int bin = 0; bin <= GradientWindow::bins; ++bin) {
                    const float expected = bin == own || bin == GradientWindow::bins ? length : 0;
                    wrong += window.magnitude({x, y, 1, 1}, bin) != expected ? 1 : 0;
                }
            }
            CHECK(wrong == 0);
        });
    }
}

TEST_CASE("upright and tilted integrals are OpenCV's at every width, and the contrast follows from them") {
    const GrayImage whole = support::noiseImage({80, 9}, 5);
    haarvest::HaarIntegrals integrals;
    support::forEachIsa([&] {
        for (int width = 70; width >= 1; --width) {
            const Size size{width, 1 + width % 9};
            GrayImage image(whole.view().crop({3, 0, size.width, size.height}));
            const cv::Mat pixels(size.height, size.width, CV_8U, image.row(0));
            cv::Mat sums;
            cv::Mat squares;
            cv::Mat tilted;
            cv::integral(pixels, sums, squares, tilted, CV_32S, CV_32S);
            integrals.assign(image);
            const haarvest::HaarWindow window = integrals.window({0, 0, size.width, size.height});
            INFO(size);
            REQUIRE(
                std::equal(sums.ptr<std::uint32_t>(), sums.ptr<std::uint32_t>() + sums.total(), window.sums));
            REQUIRE(std::equal(tilted.ptr<std::uint32_t>(), tilted.ptr<std::uint32_t>() + tilted.total(),
                               window.tiltedSums));
            if (size.width < 4 || size.height < 3) continue;
            const cv::Mat inner = pixels({1, 1, size.width - 2, size.height - 2});
            cv::Scalar mean;
            cv::Scalar deviation;
            cv::meanStdDev(inner, mean, deviation);
            REQUIRE(window.gain * deviation[0] * static_cast<double>(inner.total()) == Approx(1));
        }
    });
}
