#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/cascade/training.hpp>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/detection/detector.hpp>
#include <haarvest/features/haar/pool.hpp>
#include <haarvest/features/lbp/pool.hpp>
#include <haarvest/learning/boosting.hpp>
#include <haarvest/model/any_of.hpp>
#include <haarvest/model/archive.hpp>
#include <haarvest/training/mining/negative_miner.hpp>
#include <set>
#include <span>
#include <sstream>
#include <support/catch.hpp>
#include <vector>

using namespace haarvest;

namespace {

constexpr Size window{9, 9};

struct Brightness {
    int x = 0;
    int y = 0;

    std::uint8_t operator()(GrayView pixels) const { return pixels(x, y); }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(x, y);
    }
    bool operator==(const Brightness&) const = default;
};

/// A preparation of the user's own: the image's negative.
class Inverted {
public:
    void assign(GrayView image) {
        image_ = GrayImage(image);
        for (int y = 0; y < image.height; ++y) {
            for (int x = 0; x < image.width; ++x) image_(x, y) = static_cast<std::uint8_t>(255 - image(x, y));
        }
    }
    [[nodiscard]] GrayView window(Rect region) const { return image_.view().crop(region); }

private:
    GrayImage image_;
};

struct Darkness : Brightness {
    using Preparation = Inverted;
};

using Mixed = AnyOf<HaarFeature, LbpFeature, Brightness, Darkness>;

struct Record {
    double amount = 0;
    int colour = 0;
};

struct Amount {
    double operator()(const Record& record) const { return record.amount; }
};

struct Colour {
    static std::size_t categories() { return 6; }
    int operator()(const Record& record) const { return record.colour; }
};

static_assert(ImageFeature<Mixed> && BatchFeature<Mixed, Patch<Mixed>> && ContrastGated<WindowOf<Mixed>>);
static_assert(!ContrastGated<WindowOf<AnyOf<LbpFeature, Brightness>>>);
static_assert(std::same_as<PreparationOf<AnyOf<HaarFeature, HaarFeature>>, HaarIntegrals>);
static_assert(!Feature<AnyOf<Amount, Brightness>, Record> && !BatchFeature<AnyOf<Amount, Colour>, Record>);
static_assert(!CategoricalFeature<AnyOf<Amount>> && !std::equality_comparable<AnyOf<Amount>>);
static_assert(MirrorablePool<JoinedPool<HaarPool, HaarPool>> &&
              !MirrorablePool<JoinedPool<HaarPool, std::vector<Amount>>>);

auto mixedPool() {
    return JoinedPool(HaarPool(window), LbpPool(window), std::vector<Brightness>{{4, 4}, {0, 0}},
                      std::vector<Darkness>{{{8, 8}}});
}

GrayImage noise(Size size, detail::Random& random) {
    GrayImage image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) image(x, y) = static_cast<std::uint8_t>(random.below(256));
    }
    return image;
}

/// Noise with a brighter middle, which Haar and LBP features see, and two telling corners, which they cannot.
GrayImage object(detail::Random& random) {
    GrayImage image = noise(window, random);
    for (int y = 3; y < 6; ++y) {
        for (int x = 3; x < 6; ++x) image(x, y) = static_cast<std::uint8_t>(random.between(120, 255));
    }
    image(0, 0) = static_cast<std::uint8_t>(random.between(200, 255));
    image(8, 8) = static_cast<std::uint8_t>(random.between(0, 50));
    return image;
}

}  // namespace

TEST_CASE("a joined pool lists its pools in order, with their neighbours and mirror images") {
    const HaarPool haar(window);
    const std::vector<Brightness> pixels(3);
    const JoinedPool pool(pixels, std::vector<Darkness>(), haar);
    REQUIRE(pool.size() == 3 + haar.size());
    CHECK(pool[2].feature.index() == 0);
    CHECK(std::get<2>(pool[3].feature) == haar[0]);
    CHECK_THROWS_WITH(pool[pool.size()], mentions("no feature"));

    std::vector<std::size_t> expected;
    haar.neighbors(100, expected);
    for (std::size_t& index : expected) index += 3;
    expected.insert(expected.begin(), 7);
    std::vector<std::size_t> found{7};
    pool.neighbors(0, found);
    pool.neighbors(103, found);
    CHECK(found == expected);

    const JoinedPool twice(haar, haar);
    CHECK(std::get<1>(twice.mirrored(twice[haar.size() + 5]).feature) == haar.mirrored(haar[5]));
}

TEST_CASE("joined image features give their own values, alone and in batches") {
    detail::Random random(1);
    std::vector<Patch<Mixed>> patches;
    patches.reserve(37);
    std::vector<const Patch<Mixed>*> pointers;
    while (patches.size() < 37) pointers.push_back(&patches.emplace_back(noise(window, random)));
    const Mixed::Batch batch{std::span<const Patch<Mixed>* const>(pointers)};
    const auto pool = mixedPool();
    std::vector<float> values(patches.size());
    for (std::size_t index = pool.size() - 200; index < pool.size(); ++index) {
        const Mixed mixed = pool[index];
        mixed.evaluate(batch, values);
        CHECK(mixed.categories() == (std::holds_alternative<LbpFeature>(mixed.feature) ? 256 : 0));
        for (std::size_t sample = 0; sample < patches.size(); ++sample) {
            const auto alone = []<class F>(const F& feature, GrayView pixels) {
                return static_cast<float>(feature(Patch<F>(GrayImage(pixels))));
            };
            const float expected = std::visit(
                [&](const auto& feature) { return alone(feature, patches[sample].pixels()); }, mixed.feature);
            REQUIRE(mixed(patches[sample]) == expected);
            REQUIRE(values[sample] == expected);
        }
    }
    CHECK_FALSE(Mixed{LbpFeature{{1, 0, 3, 3}}}.fits(window));
    CHECK_FALSE(Patch<Mixed>(GrayImage(window, 7)).hasContrast(1));
}

TEST_CASE("ordered and categorical features share a tree") {
    detail::Random random(2);
    std::vector<Record> records(300);
    std::vector<int> labels;
    for (Record& record : records) {
        // The amounts differ in digits that a float lacks.
        record = {1e9 + random.unit(), random.between(0, 5)};
        labels.push_back(record.amount > 1e9 + 0.3 && record.colour % 2 == 0 ? 1 : 0);
    }
    const JoinedPool pool(std::vector<Amount>(1), std::vector<Colour>(1));
    const auto model = trainBoosted(pool, records, labels, GentleBoost{}, {.rounds = 1, .maxSplits = 2});
    for (std::size_t i = 0; i < records.size(); ++i) CHECK((model.score(records[i]) > 0) == (labels[i] == 1));
}

TEST_CASE("joined image features are trained, mined, saved, loaded and detected") {
    detail::Random random(3);
    std::vector<Patch<Mixed>> positives;
    while (positives.size() < 400) positives.emplace_back(object(random));
    const std::vector<GrayImage> backgrounds{noise({300, 300}, random)};
    const auto trained = trainCascade(
        mixedPool(), positives, NegativeMiner<Mixed>(backgrounds, window), GentleBoost{},
        {.stages = 3, .stage = {.negatives = 300, .minTrees = 6}, .branchFalseAlarm = 0, .threads = 2});
    std::set<std::size_t> used;
    for (const Stage<Mixed>& stage : trained.cascade.stages()) {
        for (const Tree<Mixed>& tree : stage.trees) used.insert(tree.nodes[0].feature.feature.index());
    }
    CHECK(used.size() >= 3);

    std::stringstream file;
    save(file, ImageCascade<Mixed>{trained.cascade, window});
    const auto model = load<ImageCascade<Mixed>>(file);
    REQUIRE(model.cascade == trained.cascade);

    GrayImage scene = noise({90, 70}, random);
    const Rect placed{31, 17, window.width, window.height};
    const auto accepted =
        std::ranges::find_if(positives, [&](const auto& one) { return model.cascade.accepts(one); });
    for (int y = 0; y < window.height; ++y)
        std::copy_n(accepted->pixels().row(y), window.width, scene.row(placed.y + y) + placed.x);
    // Windows that reach over the border are reported at it.
    const Rect inner{1, 1, scene.width() - 2, scene.height() - 2};
    std::vector<Rect> expected;
    for (int y = inner.y; y + window.height <= inner.bottom(); ++y) {
        for (int x = inner.x; x + window.width <= inner.right(); ++x) {
            const Rect box{x, y, window.width, window.height};
            if (model.cascade.accepts(Patch<Mixed>(GrayImage(scene.view().crop(box)))))
                expected.push_back(box);
        }
    }
    std::vector<Rect> found;
    for (const Detection& one :
         Detector(model).detect(scene, {.minNeighbors = 0, .step = 1, .scales = {1}})) {
        if (intersection(one.box, inner) == one.box) found.push_back(one.box);
    }
    CHECK(found == expected);
    CHECK(std::ranges::count(found, placed) == 1);
    CHECK(found.size() < 100);
}
