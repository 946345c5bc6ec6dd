// What keeps a stream from loading as something that it is not.

#include <bit>
#include <charconv>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/model/any_of.hpp>
#include <haarvest/model/archive.hpp>
#include <haarvest/model/boosted_model.hpp>
#include <sstream>
#include <string>
#include <support/catch.hpp>

using namespace haarvest;

namespace {

struct Letter {
    std::size_t index = 0;

    int operator()(const std::string& word) const { return word[index]; }
    template <class Archive>
    void serialize(Archive& archive) {
        archive(index);
    }
};

struct Digit : Letter {};

struct Renamed : Letter {
    static constexpr std::string_view featureName = "Letter";
};

template <class First, class Second>
struct Scaled : Letter {};

template <int Shift>
struct Shifted : Letter {};

template <class F>
std::string savedStump(F feature = {}) {
    std::ostringstream out;
    haarvest::save(out, Tree<F>{{{feature, 0.5}}, {1, 2}});
    return out.str();
}

template <class Model>
Model loaded(const std::string& text) {
    std::istringstream in(text);
    return haarvest::load<Model>(in);
}

}  // namespace

TEST_CASE("a feature without a name is known by that of its type") {
    CHECK(detail::storedNameOf<Scaled<Shifted<-2>, float>>() == "Scaled<Shifted<-2>,f4>");
    CHECK(detail::storedNameOf<AnyOf<Digit, Renamed>>() == "Digit+Letter");
    CHECK_THROWS_WITH(loaded<Tree<Digit>>(savedStump<Letter>()), mentions("on Letter features, not"));
    CHECK_THROWS_AS(loaded<Tree<Shifted<1>>>(savedStump<Shifted<2>>()), Error);
    CHECK_THROWS_AS((loaded<Tree<AnyOf<Digit, Letter>>>(savedStump<AnyOf<Letter, Digit>>())), Error);
    CHECK(loaded<Tree<Renamed>>(savedStump<Letter>()).leaves.size() == 2);
}

TEST_CASE("a boosted model of version 1, which names no type, still loads") {
    const auto model =
        loaded<BoostedModel<Letter>>("haarvest model 1\nboosted '\n[1\n1 [0] 98.5 0 -1 2 -1 1 2]\nend\n");
    CHECK(model.score(std::string("c")) == 1);
    CHECK(model.probability(std::string("c")) == Approx(0.880797));
}

TEST_CASE("damage to a feature that cannot check itself is caught by the checksum") {
    std::string text = savedStump(Letter{7});
    text.replace(text.find("[7]"), 3, "[ 7\r\n]");
    CHECK(loaded<Tree<Letter>>(text).nodes[0].feature.index == 7);
    text.replace(text.find("[ 7"), 3, "[7000");
    CHECK_THROWS_WITH(loaded<Tree<Letter>>(text), mentions("does not match its checksum"));
    CHECK(loaded<Tree<Letter>>(text.substr(0, text.find("checksum")) + "end").nodes[0].feature.index == 7000);
}

TEMPLATE_TEST_CASE("real numbers are read back exactly, and nothing else is read", "", float, double) {
    using Bits = std::conditional_t<sizeof(TestType) == 4, std::uint32_t, std::uint64_t>;
    detail::Random random(1);
    for (int trial = 0; trial < 5000; ++trial) {
        const auto bits =
            static_cast<Bits>(static_cast<Bits>(random.next()) >> (trial % 10 == 0 ? random.below(32) : 0));
        if (detail::isNaN(std::bit_cast<TestType>(bits))) continue;
        std::string text(64, ' ');
        text.resize(static_cast<std::size_t>(
            std::to_chars(text.data(), text.data() + 64, std::bit_cast<TestType>(bits)).ptr - text.data()));
        REQUIRE(std::bit_cast<Bits>(detail::parseReal<TestType>(text).value()) == bits);
    }
    CHECK(detail::parseReal<TestType>("-.5E+1") == -5);
    for (const char* text :
         {"", "-", ".", "e5", "1e", "1e+", "1,5", "1.2.3", "0x10", " 1", "1e999", "1e-999"}) {
        CHECK_FALSE(detail::parseReal<TestType>(text));
    }
}
