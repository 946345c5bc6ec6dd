#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/features/haar.hpp>
#include <haarvest/features/hog.hpp>
#include <haarvest/features/lbp.hpp>
#include <haarvest/model/any_of.hpp>
#include <haarvest/model/archive.hpp>
#include <limits>
#include <locale>
#include <sstream>
#include <string>
#include <support/catch.hpp>
#include <utility>
#include <vector>

using namespace haarvest;

namespace {

enum class Side : std::uint8_t { near, far };

struct Everything {
    bool flag = false;
    char letter = 0;
    std::int8_t tiny = 0;
    std::int64_t low = 0;
    std::uint64_t high = 0;
    float single = 0;
    double wide = 0;
    Side side = Side::near;
    std::string text{};
    std::array<std::pair<short, Size>, 2> pairs{};
    std::vector<bool> bits{};
    std::vector<Everything> nested{};

    template <class Archive>
    void serialize(Archive& archive) {
        archive(flag, letter, tiny, low, high, single, wide, side, text, pairs, bits, nested);
    }
    bool operator==(const Everything&) const = default;
};

struct Byte {
    std::uint8_t value = 0;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(value);
    }
};

struct Unlisted {};

static_assert(SerializableFeature<HaarFeature> && SerializableFeature<AnyOf<LbpFeature, Byte>>);
static_assert(!SerializableFeature<Unlisted> && !SerializableFeature<AnyOf<LbpFeature, Unlisted>>);

template <class Model>
std::string saved(const Model& model) {
    std::ostringstream out;
    save(out, model);
    return out.str();
}

template <class Model>
Model loaded(const std::string& text) {
    std::istringstream in(text);
    return load<Model>(in);
}

template <class F>
Tree<F> stump(F feature) {
    return {{{std::move(feature)}}, {-0.25, 0.1}};
}

ImageCascade<HaarFeature> forkedModel() {
    const HaarFeature edge{{{{{0, 0, 4, 4}, -1}, {{2, 0, 2, 4}, 2}}}};
    const Tree<HaarFeature> deep{{{edge, 0.5, {}, 1, 0}, {edge, -2, {}, -1, -2}}, {1, 2, 3}};
    ImageCascade<HaarFeature> model{{}, {8, 6}, {1, 1, 6, 4}, 2.5};
    model.cascade.add({{stump(edge)}, -0.3F});
    model.cascade.add({{deep}, 1.5F}, 0);
    model.cascade.add({{stump(edge)}, 0}, 0);
    return model;
}

const std::string forkedText = R"(haarvest model 1
image-cascade 'haar
[8 6 1 1 6 4 2.5 [3
-1 -0.3 1
1 [[0 0 4 4 -1] [2 0 2 4 2] [0 0 0 0 0] 0] 0 0 -1 2 -0.25 0.1
0 1.5 1
2 [[0 0 4 4 -1] [2 0 2 4 2] [0 0 0 0 0] 0] 0.5 1 0 [[0 0 4 4 -1] [2 0 2 4 2] [0 0 0 0 0] 0] -2 -1 -2 3 1 2 3
0 0 1
1 [[0 0 4 4 -1] [2 0 2 4 2] [0 0 0 0 0] 0] 0 0 -1 2 -0.25 0.1]]
end
)";

ImageCascade<HaarFeature> loadEdited(const std::string& from, const std::string& to) {
    std::string text = forkedText;
    return loaded<ImageCascade<HaarFeature>>(text.replace(text.find(from), from.size(), to));
}

}  // namespace

TEST_CASE("version 1 of the model stream is read, and saved as version 2") {
    CHECK(saved(forkedModel()).starts_with("haarvest model 2\nimage-cascade 'haar\n"));
    CHECK(loaded<ImageCascade<HaarFeature>>(saved(forkedModel())) == forkedModel());
    CHECK(loaded<ImageCascade<HaarFeature>>(forkedText) == forkedModel());
}

TEST_CASE("every kind of field comes back, through printable ASCII") {
    Everything feature{true, '\xE9', -128, INT64_MIN, UINT64_MAX, 1e-45F, -0.1, Side::far};
    for (int byte = 0; byte < 256; ++byte) feature.text += static_cast<char>(byte);
    feature.pairs[1] = {-7, {3, 4}};
    feature.bits = {true, false, true};
    feature.nested = {Everything{.wide = std::numeric_limits<double>::infinity()}};
    const std::string text = saved(stump(feature));
    CHECK(loaded<Tree<Everything>>(text) == stump(feature));
    CHECK(std::ranges::all_of(text, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }));
    CHECK(text.find_first_of("\"\\") == std::string::npos);
}

TEST_CASE("numbers come back bit for bit") {
    detail::Random random(1);
    for (int trial = 0; trial < 500; ++trial) {
        const Everything feature{.single = std::bit_cast<float>(static_cast<std::uint32_t>(random.next())),
                                 .wide = std::bit_cast<double>(random.next())};
        if (std::isnan(feature.single) || std::isnan(feature.wide)) continue;
        REQUIRE(loaded<Tree<Everything>>(saved(stump(feature))) == stump(feature));
    }
}

TEST_CASE("models follow one another in a stream, whatever its locale") {
    struct Commas : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }  // NOLINT(readability-identifier-naming)
    };
    using Joined = AnyOf<HogFeature, LbpFeature>;
    Cascade<Joined> mixed;
    Tree<Joined> categorical = stump(Joined{LbpFeature{{1, 2, 3, 4}}});
    categorical.nodes[0].subset.insert(255);
    mixed.add({{categorical, stump(Joined{HogFeature{{0, 0, 8, 8}, 35}})}, 0.5F});

    std::stringstream stream;
    stream.imbue(std::locale(std::locale::classic(), new Commas));
    save(stream, mixed);
    save(stream, forkedModel());
    stream << "more";
    CHECK_THAT(stream.str(), mentions("cascade 'hog+lbp\n"));
    CHECK(load<Cascade<Joined>>(stream) == mixed);
    CHECK(load<ImageCascade<HaarFeature>>(stream) == forkedModel());
    CHECK(stream.get() == 'm');
}

TEST_CASE("a model loads as an editor may have saved it") {
    std::string text = "\xEF\xBB\xBF";
    for (const char letter : forkedText) text += letter == '\n' ? "\r\n" : std::string(1, letter);
    CHECK(loaded<ImageCascade<HaarFeature>>(text) == forkedModel());

    std::istringstream noLastNewline(forkedText.substr(0, forkedText.size() - 1));
    noLastNewline.exceptions(std::ios::failbit);
    CHECK(load<ImageCascade<HaarFeature>>(noLastNewline) == forkedModel());
}

TEST_CASE("another kind of model or feature is refused") {
    CHECK_THROWS_WITH(loaded<ImageCascade<LbpFeature>>(forkedText), mentions("on haar features, not"));
    CHECK_THROWS_WITH(loaded<Cascade<HaarFeature>>(forkedText), mentions("not \"cascade\""));
    CHECK_THROWS_WITH(loaded<Tree<Byte>>(saved(stump(Everything{}))),
                      mentions("on Everything features, not"));
    CHECK_THROWS_WITH(loaded<Tree<Byte>>("<?xml version=\"1.0\"?>"), mentions("not a haarvest model"));
    CHECK_THROWS_WITH(loaded<Tree<Byte>>(""), mentions("not a haarvest model"));
    CHECK_THROWS_WITH(loadEdited("model 1", "model 3"), mentions("version 3"));
}

TEST_CASE("an unsound model is refused with its line and cause") {
    CHECK_THROWS_WITH(loadEdited("0.5 1 0", "0.5 2 0"),
                      mentions("line 7: node 0 links to node 2, which does not"));
    CHECK_THROWS_WITH(loadEdited("-2 -1 -2", "-2 1 -2"), mentions("not a later one"));
    CHECK_THROWS_WITH(loadEdited("-2 -1 -2", "-2 -2 -2"), mentions("already has a parent"));
    CHECK_THROWS_WITH(loadEdited("-2 -1 -2", "-2 -1 -2147483648"), mentions("leaf 2147483648"));
    CHECK_THROWS_WITH(loadEdited("3 1 2 3", "2 1 2"), mentions("2 leaves instead of 3"));
    CHECK_THROWS_WITH(loadEdited("3 1 2 3", "3 1 inf 3"), mentions("leaf is not a finite"));
    CHECK_THROWS_WITH(loadEdited("0.5 1 0", "nan 1 0"), mentions("NaN"));
    CHECK_THROWS_WITH(loadEdited("0 1.5 1", "0 nan 1"), mentions("threshold is not a finite"));
    CHECK_THROWS_WITH(loadEdited("0 1.5 1", "1 1.5 1"), mentions("not an earlier stage"));
    CHECK_THROWS_WITH(loadEdited("[8 6", "[800 6"), mentions("800x6"));
    CHECK_THROWS_WITH(loadEdited("1 1 6 4", "1 1 8 4"), mentions("box"));
    CHECK_THROWS_WITH(loadEdited("2 0 2 4", "7 0 2 4"), mentions("does not fit the 8x6 window"));
    CHECK_THROWS_WITH(loadEdited("0] 0] 0 0", "0] 2] 0 0"), mentions("2 does not fit its field"));
    CHECK_THROWS_AS(loadEdited("-0.3 1", "-0.3 18446744073709551615"), Error);
    CHECK_THROWS_AS(loadEdited("[3", "[4294967295"), Error);
    CHECK_THROWS_WITH((loaded<Tree<AnyOf<Byte, Byte>>>("haarvest model 1 tree '+ 1 [2 [0]]")),
                      mentions("none of the joined types"));
}

TEST_CASE("nesting is limited") {
    std::string text = "haarvest model 1 tree ' 1";
    for (int depth = 0; depth < 100; ++depth) text += " [0 0 0 0 0 0 0 0 ' 0 0 0 0 0 0 0 1";
    CHECK_THROWS_WITH(loaded<Tree<Everything>>(text), mentions("nested more than 64"));
}

TEST_CASE("a model that is cut anywhere is refused") {
    for (std::size_t size = detail::modelSignature.size(); size + 1 < forkedText.size(); ++size) {
        INFO(size << " bytes");
        REQUIRE_THROWS_AS(loaded<ImageCascade<HaarFeature>>(forkedText.substr(0, size)), Error);
    }
    CHECK_THROWS_WITH(loaded<ImageCascade<HaarFeature>>(forkedText.substr(0, 90)), mentions("cut short"));
}

TEST_CASE("a damaged model is refused or sound") {
    detail::Random random(2);
    const std::string letters = "0123456789-. []'%e\n";
    int refused = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        std::string text = forkedText;
        text[random.below(text.size())] = letters[random.below(letters.size())];
        try {
            const auto model = loaded<ImageCascade<HaarFeature>>(text);
            REQUIRE(detail::faultOf(model).empty());
        } catch (const Error&) {
            ++refused;
        }
    }
    CHECK(refused > 1000);
}

TEST_CASE("saving reports a failed stream, and writes nothing of an unsound model") {
    std::ostringstream out;
    CHECK_THROWS_AS(save(out, Tree<Byte>{}), std::invalid_argument);
    CHECK(out.str().empty());
    out.setstate(std::ios::badbit);
    CHECK_THROWS_AS(save(out, stump(Byte{})), Error);
}
