#include <haarvest/imaging/warp.hpp>
#include <support/catch.hpp>
#include <support/noise.hpp>

using namespace haarvest;

TEST_CASE("resampling copies at the same size, and repeats the border") {
    const GrayImage image = support::noiseImage({9, 7}, 1);
    const GrayImage wider = resample(image, Rect{-2, -3, 14, 12}, {14, 12});
    for (int y = 0; y < 12; ++y) {
        for (int x = 0; x < 14; ++x)
            REQUIRE(wider(x, y) == image(std::clamp(x - 2, 0, 8), std::clamp(y - 3, 0, 6)));
    }
}

TEST_CASE("shrinking averages by area") {
    const GrayImage image = support::noiseImage({15, 14}, 2);
    const GrayImage shrunk = resample(image, Rect{0, 0, 15, 14}, {6, 4});
    for (int y = 0; y < 4; ++y) {
        for (int x = 0; x < 6; ++x) {
            double sum = 0;
            for (int half = 0; half < 35; ++half)
                sum += image((5 * x + half % 5) / 2, (7 * y + half / 5) / 2);
            REQUIRE(std::abs(shrunk(x, y) - sum / 35) < 0.6);
        }
    }
}

TEST_CASE("enlarging agrees with a bilinear warp") {
    const GrayImage image = support::noiseImage({6, 5}, 3);
    const GrayImage enlarged = resample(image, Rect{0, 0, 6, 5}, {24, 10});
    CHECK(enlarged == detail::warp(image, {3, 2.5, 0.25, 0, 0, 0.5}, {24, 10}));
}

TEST_CASE("a warp can turn an image a quarter") {
    const GrayImage image = support::noiseImage({6, 5}, 4);
    const GrayImage turned = detail::warp(image, {3, 2.5, 0, 1, -1, 0}, {5, 6});
    for (int y = 0; y < 6; ++y) {
        for (int x = 0; x < 5; ++x) REQUIRE(turned(x, y) == image(5 - y, x));
    }
}
