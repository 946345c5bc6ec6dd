#include <cmath>
#include <haarvest/features/haar/pool.hpp>
#include <haarvest/features/hog/pool.hpp>
#include <haarvest/features/lbp/pool.hpp>
#include <haarvest/learning/search/pool_columns.hpp>
#include <haarvest/model/feature.hpp>
#include <haarvest/training/detail/bare_patch.hpp>
#include <support/isa.hpp>
#include <support/noise.hpp>

using namespace haarvest;

static_assert(BatchFeature<HaarFeature, Patch<HaarFeature>> && BatchFeature<LbpFeature, Patch<LbpFeature>> &&
              BatchFeature<HogFeature, Patch<HogFeature>>);
static_assert(SmoothPool<HaarPool> && MirrorablePool<HaarPool> && SmoothPool<LbpPool> &&
              FeaturePool<HogPool>);
static_assert(CategoricalFeature<LbpFeature> && !CategoricalFeature<HaarFeature>);

namespace {

/// Adds up pixels one by one. A tilted rectangle is an upright one in the diagonal coordinates x + y and y -
/// x.
int slowSum(GrayView image, Rect r, bool tilted = false) {
    int sum = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const int along = tilted ? (x - r.x + 1) + (y - r.y) : 2 * (x - r.x);
            const int down = tilted ? (y - r.y) - (x - r.x + 1) : 2 * (y - r.y);
            if (along >= 0 && along < 2 * r.width && down >= 0 && down < 2 * r.height) sum += image(x, y);
        }
    }
    return sum;
}

template <class Sample, class F>
void checkBatchOf(const std::vector<Patch<F>>& patches, const std::vector<F>& features) {
    std::vector<Sample> samples;
    samples.reserve(patches.size());
    for (const Patch<F>& patch : patches) samples.emplace_back(GrayImage(patch.pixels()));
    const detail::SampleList<Sample> list(samples);
    const typename F::Batch batch{std::span<const Sample* const>(list.pointers)};
    support::forEachIsa([&] {
        std::vector<float> values(patches.size());
        std::vector<float> expected(patches.size());
        for (const F& feature : features) {
            feature.evaluate(batch, values);
            std::ranges::transform(patches, expected.begin(),
                                   [&](const Patch<F>& patch) { return static_cast<float>(feature(patch)); });
            REQUIRE(values == expected);
        }
    });
}

template <class Pool>
void checkBatches(const Pool& pool, std::vector<FeatureOf<Pool>> features = {}) {
    using F = FeatureOf<Pool>;
    for (std::size_t i = 0; i < pool.size(); i += 1 + pool.size() / 300) features.push_back(pool[i]);
    std::vector<Patch<F>> patches{Patch<F>(GrayImage(pool.window(), 77))};
    for (std::uint64_t seed = 0; seed < 36; ++seed)
        patches.emplace_back(support::noiseImage(pool.window(), seed));
    checkBatchOf<Patch<F>>(patches, features);
    STATIC_REQUIRE(detail::BatchesPixels<F>);
    checkBatchOf<detail::BarePatch<F>>(patches, features);
}

}  // namespace

TEST_CASE("pools have the sizes that OpenCV's trainers print") {
    struct Row {
        int side;
        std::array<std::size_t, 3> haar;
        std::array<std::size_t, 3> leftHalf;
        std::size_t lbp;
        std::size_t hogBlocks;
    };
    for (const Row& row : {Row{19, {63960, 82409, 101641}, {33000, 42510, 52126}, 3249, 1},
                           Row{24, {162336, 210400, 261600}, {85848, 111360, 138694}, 8464, 9},
                           Row{32, {510112, 664057, 832665}, {266016, 346473, 434929}, 27225, 36}}) {
        const Size window{row.side, row.side};
        for (std::size_t i = 0; i < 3; ++i) {
            const auto set = static_cast<HaarSet>(i);
            CHECK(HaarPool(window, set).size() == row.haar[i]);
            CHECK(HaarPool(window, {.set = set, .leftHalf = true}).size() == row.leftHalf[i]);
        }
        CHECK(LbpPool(window).size() == row.lbp);
        CHECK(HogPool(window).size() == 36 * row.hogBlocks);
    }
    CHECK_THROWS_WITH(HogPool({15, 24}), mentions("from 16"));
    CHECK_THROWS_WITH(HaarPool({24, 300}), mentions("24x300"));
}

TEST_CASE("the Haar pool lists what nested loops list") {
    const Size window{11, 9};
    const HaarPool pool(window, HaarSet::all);
    std::size_t index = 0;
    for (int place = 0; place < 99 * 99; ++place) {
        const int x = place / 99 / 9;
        const int y = place / 99 % 9;
        for (const detail::HaarShape& shape : detail::haarShapes) {
            const int w = (place % 99 / 9 + 1) * shape.extent.width;
            const int h = (place % 9 + 1) * shape.extent.height;
            if (x + w > 11 || (shape.tilted() ? x < h || y + w + h > 9 : y + h > 9)) continue;
            REQUIRE(pool[index].terms[0].rect == Rect{x, y, w, h});
            REQUIRE(pool[index].terms[1].weight == shape.weight);
            ++index;
        }
    }
    CHECK(index == pool.size());
}

TEMPLATE_TEST_CASE("indexOf undoes indexing, even in the largest pools", "", HaarPool, LbpPool, HogPool) {
    for (const Size window : {Size{20, 17}, Size{128, 128}}) {
        const TestType pool(window);
        for (std::size_t i = 0; i < pool.size(); i += 1 + pool.size() / 1500)
            REQUIRE(pool.indexOf(pool[i]) == i);
        CHECK_THROWS(pool[pool.size()]);
        CHECK_FALSE(pool.indexOf({}).has_value());
    }
}

TEST_CASE("neighbours are other features of the same shape nearby") {
    const HaarPool pool({20, 17}, HaarSet::all);
    std::vector<std::size_t> near;
    for (std::size_t i = 0; i < pool.size(); i += 97, near.clear()) {
        pool.neighbors(i, near);
        REQUIRE_FALSE(near.empty());
        for (const std::size_t other : near) {
            REQUIRE((other != i && pool[other].tilted == pool[i].tilted &&
                     pool[other].terms[1].weight == pool[i].terms[1].weight &&
                     std::abs(pool[other].terms[0].rect.x - pool[i].terms[0].rect.x) <= 4));
        }
    }
}

TEST_CASE("a Haar value is the weighted pixel sum over the contrast, wherever the window lies") {
    const GrayImage image = support::noiseImage({30, 25}, 3);
    const Rect region = GENERATE(Rect{0, 0, 14, 12}, Rect{16, 13, 14, 12});
    const GrayView pixels = image.view().crop(region);
    HaarIntegrals integrals;
    integrals.assign(image);
    const double mean = slowSum(pixels, {1, 1, 12, 10}) / 120.0;
    double variance = 0;
    for (int i = 0; i < 120; ++i) variance += std::pow(pixels(1 + i % 12, 1 + i / 12) - mean, 2) / 120;
    const HaarPool pool(region.size(), HaarSet::all);
    for (std::size_t i = 0; i < pool.size(); i += 7) {
        const HaarFeature feature = pool[i];
        double raw = 0;
        double area = 0;
        for (const HaarFeature::Term& term : feature.terms) {
            raw += double{term.weight} * slowSum(pixels, term.rect, feature.tilted);
            area += term.weight * static_cast<double>(term.rect.area());
        }
        REQUIRE(area == 0);
        REQUIRE(feature(integrals.window(region)) == Approx(raw / (120 * std::sqrt(variance))));
    }
}

TEST_CASE("a mirrored Haar feature sees the same in the mirrored window") {
    const GrayImage image = support::noiseImage({13, 12}, 4);
    GrayImage flipped = image;
    for (int y = 0; y < 12; ++y) std::reverse(flipped.row(y), flipped.row(y) + 13);
    const Patch<HaarFeature> original(image);
    const Patch<HaarFeature> mirror(flipped);
    const HaarPool pool(image.size(), HaarSet::all);
    for (std::size_t i = 0; i < pool.size(); i += 3) {
        const HaarFeature feature = pool[i];
        const Rect whole = pool.mirrored(feature).terms[0].rect;
        REQUIRE(whole.right() <= 13);
        if (feature.tilted && feature.terms[0].rect.x == feature.terms[0].rect.height) continue;
        REQUIRE(pool.mirrored(feature)(mirror) == feature(original));
    }
}

TEST_CASE("LBP bits run clockwise from the top left, and ties set them") {
    const std::array bits = {128, 64, 32, 1, 0, 16, 2, 4, 8};
    for (int cell = 0; cell < 9; ++cell) {
        GrayImage image({7, 4}, 10);
        image(1 + cell % 3 * 2, 1 + cell / 3) = 9;
        CHECK(LbpFeature{{1, 1, 2, 1}}(Patch<LbpFeature>(image)) ==
              255 - bits[static_cast<std::size_t>(cell)]);
    }
}

TEST_CASE("batches equal single calls on every instruction set") {
    checkBatches(HaarPool({13, 11}, HaarSet::all));
    checkBatches(LbpPool({13, 11}));
    checkBatches(HogPool({26, 19}), {HogFeature{{1, 2, 5, 7}, 13}});
}
