#include <algorithm>
#include <cstddef>
#include <haarvest/detection/error_analysis.hpp>
#include <random>
#include <string>
#include <support/catch.hpp>
#include <vector>

using namespace haarvest;

namespace {

using Names = std::vector<std::string>;
using Found = std::vector<LabeledDetection>;

const Names pets = {"cat", "dog", "fox"};
constexpr Rect object{100, 100, 20, 20};

LabeledDetection shifted(int pixels, int label, double score = 0.9) {
    return {{{object.x + pixels, object.y, object.width, object.height}, 1, score}, label};
}

/// Of a picture with one cat.
Miss missOf(const Found& kept, const Found& weak, SizeRange sizes = {}) {
    ErrorAnalysis analysis(ClassMatch(pets, {{"cat", 1}}), sizes);
    analysis.add(kept, weak, std::vector{object}, Names{"cat"});
    REQUIRE(analysis.misses().size() == 1);
    return analysis.misses()[0];
}

}  // namespace

TEST_CASE("each miss gets the most telling cause") {
    CHECK(missOf({}, {}).cause == MissCause::rejected);
    CHECK(missOf({shifted(18, 0), shifted(10, 1)}, {shifted(10, 0)}).cause == MissCause::rejected);
    CHECK(missOf({shifted(10, 0)}, {shifted(0, 1)}).cause == MissCause::looseBox);
    CHECK(missOf({}, {shifted(0, 1)}).cause == MissCause::wrongClass);
    CHECK(missOf({shifted(10, 0)}, {}, {.least = 21}).cause == MissCause::tooSmall);
    CHECK(missOf({}, {}, {.most = 19}).cause == MissCause::tooLarge);
    CHECK(missOf({}, {}, {20, 20}).cause == MissCause::rejected);

    const Miss weak = missOf({shifted(10, 0)}, {shifted(1, 0, 0.1), shifted(2, 0, 0.2)}, {.least = 21});
    CHECK(weak.cause == MissCause::belowThreshold);
    CHECK(weak.found == shifted(2, 0, 0.2));
    const Miss misnamed = missOf({shifted(3, 2)}, {shifted(0, 0, 0.1)});
    CHECK(misnamed.cause == MissCause::wrongClass);
    CHECK(misnamed.found == shifted(3, 2));
}

TEST_CASE("the hit of a neighbour is no loose box") {
    ErrorAnalysis analysis(ClassMatch(pets, {{"cat", 2}}));
    analysis.add(Found{shifted(10, 0)}, {}, std::vector{object, shifted(10, 0).box}, Names{"cat", "cat"});
    CHECK(analysis.misses().size() == 1);
    CHECK(analysis.count(MissCause::rejected) == 1);
}

TEST_CASE("the causes of a class add up to its misses") {
    std::mt19937 random(1);
    const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
    const auto anyBox = [&] { return Rect{below(40), below(40), 10 + below(20), 10 + below(20)}; };
    ErrorAnalysis analysis(ClassMatch(pets, {{"cat", 1}, {"dog", 1}, {"fox", 1}}, Names{"fox", "dog"}),
                           {13, 26});
    for (int picture = 0; picture < 300; ++picture) {
        Found found;
        std::vector<Rect> truth;
        Names names;
        for (int box = 0; box < 6; ++box) {
            found.push_back({{anyBox(), 1, 1.0 * below(100)}, below(3)});
            truth.push_back(anyBox());
            names.push_back(pets[random() % 3]);
        }
        analysis.add(std::span(found).first(3), std::span(found).last(3), truth, names);
    }
    for (int label = 0; const Evaluation& kept : analysis.kept().classes()) {
        std::size_t sum = 0;
        for (const MissCause cause : missCauses) {
            CHECK(analysis.count(cause, label) > 0);
            sum += analysis.count(cause, label);
        }
        CHECK(sum == kept.misses().size());
        CHECK(analysis.all().classes()[static_cast<std::size_t>(label++)].hits().size() > kept.hits().size());
    }
}

TEST_CASE("classes are paired by name") {
    const ClassMatch all(pets, {{"Dog", 2}, {"cow", 3}, {"fox", 1}, {"FOX", 4}});
    CHECK(all.names() == pets);
    CHECK(all.ofTruth("Dog") == 1);
    CHECK(all.ofTruth("cow") == -1);
    CHECK(all.unknown() == ClassMatch::Counts{{"FOX", 4}, {"cow", 3}});

    const ClassMatch some(pets, {{"cat", 1}, {"fox", 1}}, Names{"fox"});
    CHECK(some.names() == Names{"fox"});
    CHECK((some.ofTruth("fox") == 0 && some.ofDetection(2) == 0));
    CHECK((some.ofTruth("cat") == -1 && some.ofDetection(0) == -1));
    CHECK(some.unknown().empty());

    CHECK(ClassMatch(Names{"dog"}, {{"cat", 1}, {"dog", 1}}).ofTruth("cat") == -1);
    CHECK(ClassMatch(Names{"dog"}, {{"0", 1}}).ofTruth("0") == 0);
    for (const ClassMatch& blind :
         {ClassMatch(pets, {{"", 1}}), ClassMatch(pets, {{"cow", 1}}, Names{"*"})}) {
        CHECK(blind.names() == Names{""});
        CHECK((blind.ofTruth("cow") == 0 && blind.ofDetection(2) == 0));
    }
    CHECK_THROWS_WITH(ClassMatch(pets, {{"cow", 1}}), mentions("'cow'") && mentions("'fox'"));
    CHECK_THROWS_WITH(ClassMatch(pets, {{"cow", 1}}, Names{"cow"}), mentions("no class 'cow'"));
}

TEST_CASE("a size limit widens the range of a channel model, but not that of a cascade") {
    ImageCascade<HaarFeature> cascade;
    cascade.window = {10, 40};
    CHECK(searchedSizes(cascade, {.minSize = {5, 5}}).least == 20);
    CHECK(searchedSizes(cascade, {.minSize = {20, 0}}).least == 40);
    CHECK(searchedSizes(cascade, {.scales = {2, 0.5}}).least == 10);
    ChannelModel model{.leastSize = 20, .mostSize = 50};
    model.proposals.window = {16, 16};
    CHECK(searchedSizes(model).most == 50);
    CHECK(searchedSizes(model, {.minSize = {5, 5}}).least == 5);
    CHECK(searchedSizes(model, {.maxSize = {90, 90}}).most == 90);
    // Below the model's own range, the octave under the limit is searched.
    CHECK(searchedSizes(model, {.maxSize = {16, 16}}).least == 8);
}
