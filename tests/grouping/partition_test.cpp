#include <array>
#include <climits>
#include <cmath>
#include <cstdint>
#include <deque>
#include <haarvest/grouping/disjoint_sets.hpp>
#include <haarvest/grouping/partition.hpp>
#include <haarvest/grouping/rect_predicates.hpp>
#include <limits>
#include <list>
#include <numeric>
#include <ranges>
#include <string>
#include <support/box_shapes.hpp>
#include <support/catch.hpp>
#include <utility>
#include <vector>

#include "reference.hpp"

using namespace haarvest;
using reference::Random;

namespace {

struct Event {
    double time;
    double length;
    std::int64_t channel;
};

/// Asymmetric: the second starts while the first lasts.
struct Interrupts {
    bool operator()(const Event& a, const Event& b) const {
        return a.channel == b.channel && a.time <= b.time && b.time <= a.time + a.length;
    }
};

struct InterruptsByTime : Interrupts {
    static Interval reach(const Event& event) { return {event.time, event.time + event.length}; }
};

struct InterruptsByChannel : Interrupts {
    static std::int64_t reach(const Event& event) { return event.channel; }
};

struct InterruptsByBoth : Interrupts {
    static std::array<Interval, 2> reach(const Event& event) {
        const auto channel = static_cast<double>(event.channel);
        return {InterruptsByTime::reach(event), {channel, channel}};
    }
};

struct Touching {
    bool operator()(const Rect& a, const Rect& b) const {
        return a.x <= b.right() && b.x <= a.right() && a.y <= b.bottom() && b.y <= a.bottom();
    }
    static Rect reach(const Rect& box) { return box; }
};

struct TooManyAxes : Interrupts {
    static std::array<Interval, 5> reach(const Event& /*event*/) { return {}; }
};

template <class Range, class Predicate>
concept Partitionable = requires(Range range, Predicate predicate) { haarvest::partition(range, predicate); };

static_assert(ReachingPredicate<SimilarRects, Rect> && SymmetricPredicate<SimilarRects, Rect>);
static_assert(ReachingPredicate<OverlappingRects, Rect> && ReachingPredicate<ContainedRects, Rect>);
static_assert(ReachingPredicate<InterruptsByTime, Event> && ReachingPredicate<InterruptsByChannel, Event>);
static_assert(ReachingPredicate<InterruptsByBoth, Event> && ReachingPredicate<Touching, Rect>);
static_assert(!ReachingPredicate<Interrupts, Event> && !SymmetricPredicate<Interrupts, Event>);
static_assert(!ReachingPredicate<TooManyAxes, Event> && !PairPredicate<SimilarRects, Event>);
static_assert(Partitionable<std::deque<Rect>, SimilarRects> && !Partitionable<std::list<Rect>, SimilarRects>);

template <class Item, class Predicate>
void checkAgainstFloodFill(const std::vector<Item>& items, Predicate predicate) {
    const Partition found = haarvest::partition(items, predicate);
    const std::vector<int> expected = reference::floodFill(items, predicate);
    REQUIRE(found.labels == expected);
    REQUIRE(found.count == (items.empty() ? 0 : 1 + std::ranges::max(expected)));
}

}  // namespace

TEST_CASE("rectangle predicates give the classes of a flood fill") {
    Random random(1);
    for (int trial = 0; trial < 300; ++trial) {
        CAPTURE(trial);
        const auto boxes = reference::randomBoxes(random, reference::randomCount(random));
        checkAgainstFloodFill(boxes, SimilarRects(random.between(-1, 12) / 8.0));
        checkAgainstFloodFill(boxes, OverlappingRects(random.between(0, 10) / 10.0));
        checkAgainstFloodFill(boxes, ContainedRects(random.between(1, 5) / 5.0));
        checkAgainstFloodFill(boxes, Touching{});
    }
}

TEST_CASE("rounding never hides a match between floating boxes") {
    Random random(2);
    for (int trial = 0; trial < 200; ++trial) {
        CAPTURE(trial);
        const double unit = std::pow(10, random.between(-9, 3));
        const double shift = unit * std::pow(10, random.between(0, 15));
        std::vector<BasicRect<double>> boxes;
        for (const Rect box : reference::randomBoxes(random, 200)) {
            boxes.push_back({shift + box.x * unit, box.y * unit, box.width * unit, box.height * unit});
        }
        checkAgainstFloodFill(boxes, SimilarRects(random.between(0, 5) / 10.0));
        checkAgainstFloodFill(boxes, OverlappingRects(random.between(0, 9) / 10.0));
        checkAgainstFloodFill(boxes, ContainedRects());
    }
}

TEST_CASE("each shape gives the classes of a flood fill") {
    for (const auto [shape, name] : support::shapes) {
        CAPTURE(name);
        checkAgainstFloodFill(support::makeBoxes(shape, 3000), SimilarRects(0.2));
    }
}

TEST_CASE("every kind of reach gives the classes of a flood fill, at extreme values too") {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const std::array oddities = {infinity, -infinity, std::nan(""), 1e308, -1e308, 1e-310, 1e18};
    Random random(3);
    for (int trial = 0; trial < 200; ++trial) {
        CAPTURE(trial);
        const std::size_t rarity = std::size_t{1} << random.below(12);
        const auto perhapsOdd = [&](double usual) {
            return random.below(rarity) == 0 ? oddities[random.below(oddities.size())] : usual;
        };
        const std::int64_t firstChannel = trial % 2 == 0 ? 0 : std::int64_t{1} << 60;
        std::vector<Event> events(static_cast<std::size_t>(reference::randomCount(random)));
        for (Event& event : events) {
            event = {perhapsOdd(random.between(0, 300)), std::abs(perhapsOdd(random.between(0, 6))),
                     firstChannel + random.between(0, 3)};
            // A reach with a NaN promises that the event matches nothing.
            if (std::isnan(event.time + event.length)) event.time = std::nan("");
        }
        checkAgainstFloodFill(events, Interrupts{});
        checkAgainstFloodFill(events, InterruptsByTime{});
        checkAgainstFloodFill(events, InterruptsByChannel{});
        checkAgainstFloodFill(events, InterruptsByBoth{});
    }
}

TEST_CASE("a predicate derived from SimilarRects may tell equal rectangles apart") {
    struct Tagged : Rect {
        int tag = 0;
    };
    struct SimilarWithTag : SimilarRects {
        bool operator()(const Tagged& a, const Tagged& b) const {
            return a.tag == b.tag && SimilarRects::operator()(a, b);
        }
    };
    std::vector<Tagged> boxes(200, {{0, 0, 10, 10}});
    boxes[150].tag = 1;
    CHECK(haarvest::partition(boxes, SimilarWithTag{0.2}).count == 2);
}

namespace {

/// Accepts more than its base, and in one order only.
struct SimilarOrLeftOf : SimilarRects {
    SimilarOrLeftOf() : SimilarRects(0.2) {}
    bool operator()(const Rect& a, const Rect& b) const {
        return SimilarRects::operator()(a, b) || a.x == b.x + 100;
    }
};

struct Near {
    static constexpr bool symmetric = true;
    int gap = 1;
    bool operator()(const Rect& a, const Rect& b) const { return std::abs(a.x - b.x) <= gap; }
    [[nodiscard]] Interval reach(const Rect& box) const { return {box.x + 0.0, box.x + gap + 0.0}; }
};

struct NearOrLeftOf : Near {
    bool operator()(const Rect& a, const Rect& b) const { return Near::operator()(a, b) || a.x == b.x + 100; }
};

struct TouchingOrLeftOf : Touching {
    bool operator()(const Rect& a, const Rect& b) const {
        return Touching::operator()(a, b) || a.x == b.x + 100;
    }
};

/// Accepts less, and makes its base's promises anew.
struct SimilarInRow : SimilarRects {
    static constexpr bool symmetric = true;
    bool operator()(const Rect& a, const Rect& b) const {
        return a.y == b.y && SimilarRects::operator()(a, b);
    }
    [[nodiscard]] auto reach(const Rect& box) const { return SimilarRects::reach(box); }
};

static_assert(ReachingPredicate<SimilarInRow, Rect> && SymmetricPredicate<SimilarInRow, Rect>);
static_assert(ReachingPredicate<Near, Rect> && SymmetricPredicate<Near, Rect>);

}  // namespace

TEMPLATE_TEST_CASE("no shortcut is taken on an inherited promise", "", SimilarOrLeftOf, NearOrLeftOf,
                   TouchingOrLeftOf) {
    STATIC_REQUIRE_FALSE(ReachingPredicate<TestType, Rect>);
    STATIC_REQUIRE_FALSE(SymmetricPredicate<TestType, Rect>);
    std::vector<Rect> chain;
    for (int i = 0; i < 100; ++i) {
        chain.push_back({100 * i, 0, 10, 10});
        REQUIRE(haarvest::partition(chain, TestType()).count == 1);
    }
}

TEST_CASE("the work for each item does not grow with the number of items") {
    constexpr int count = 50'000;
    for (const auto [shape, name] : support::shapes) {
        if (shape == support::Shape::nearMiss) continue;
        CAPTURE(name);
        std::size_t calls = 0;
        const reference::Counted<SimilarRects> predicate{0.2, &calls};
        CHECK(haarvest::partition(support::makeBoxes(shape, count), predicate).count > 0);
        CHECK(calls < 12 * count);
    }
    CHECK(haarvest::partition(support::makeBoxes(support::Shape::nearMiss, 1'000'000), SimilarRects(0.2))
              .count == 2);
}

TEST_CASE("overlap and containment stay cheap among many neighbours that do not match") {
    constexpr int count = 20'000;
    Random random(5);
    std::vector<Rect> sliding;
    std::vector<Rect> sticks;
    for (int i = 0; i < count; ++i) {
        sliding.push_back({i, 0, 5000, 100});
        const int length = random.between(1000, 5000);
        const bool upright = i % 2 == 0;
        sticks.push_back(
            {random.between(0, 5000), random.between(0, 5000), upright ? 2 : length, upright ? length : 2});
    }
    std::size_t calls = 0;
    CHECK(haarvest::partition(sliding, reference::Counted<ContainedRects>{ContainedRects(), &calls}).count ==
          count);
    CHECK(std::exchange(calls, 0) < 12 * count);
    CHECK(haarvest::partition(sticks, reference::Counted<OverlappingRects>{OverlappingRects(0.5), &calls})
              .count > 1);
    CHECK(calls < 60 * count);
}

TEST_CASE("an opaque predicate is asked about a pair once if it is symmetric, and never about one item") {
    std::vector<int> items(100);
    std::iota(items.begin(), items.end(), 0);
    int calls = 0;
    const auto same = [&calls](int a, int b) {
        ++calls;
        return a == b;
    };
    CHECK(haarvest::partition(items, same).count == 100);
    CHECK(std::exchange(calls, 0) == 100 * 99);
    CHECK(haarvest::partition(items, Symmetric{same}).count == 100);
    CHECK(std::exchange(calls, 0) == 100 * 99 / 2);
    CHECK(haarvest::partition(std::vector<int>(100, 7), same).count == 1);
    CHECK(calls == 99);
}

TEST_CASE("partition takes any random-access range and OpenCV's call shapes") {
    const std::vector expected{0, 1, 0, 1};
    const auto sameParity = [](int a, int b) { return (a - b) % 2 == 0; };
    const int plain[] = {1, 2, 3, 4};
    CHECK(haarvest::partition(plain, +sameParity).labels == expected);
    CHECK(haarvest::partition(std::views::iota(1, 5), sameParity).labels == expected);
    CHECK(haarvest::partition(std::vector{true, false, true, false}, std::equal_to<>()).labels == expected);

    const std::vector<std::string> words{"a", "b", "a", "b"};
    std::vector<int> labels(9, 9);
    CHECK(haarvest::partition<std::string, std::equal_to<>>(words, labels) == 2);
    CHECK(labels == expected);
    CHECK(haarvest::partition(labels, labels, sameParity) == 2);
    CHECK(haarvest::partition(std::vector<int>(), labels, sameParity) == 0);
    CHECK(labels.empty());
    CHECK_THROWS_WITH(haarvest::partition(std::views::iota(0U, 1U << 31U), std::equal_to<>()),
                      mentions("limit"));
}

TEST_CASE("the rectangle predicates hold up to their stated bounds") {
    const Rect box{0, 0, 10, 10};
    CHECK(SimilarRects(0.2)(box, Rect{2, -2, 10, 10}));
    CHECK_FALSE(SimilarRects(0.2)(box, Rect{2, 0, 11, 10}));
    CHECK_FALSE(SimilarRects(0.2)(Rect{INT_MAX, 0, 10, 10}, Rect{INT_MIN, 0, 10, 10}));
    CHECK(intersectionOverUnion(box, BasicRect<float>{5, 0, 10, 10}) == 50.0 / 150);
    CHECK_FALSE(SimilarRects(0.2)(box, BasicRect<float>{0, 0, 10, NAN}));
    CHECK(intersectionOverUnion(Rect{}, Rect{}) == 0);
    CHECK(OverlappingRects(0.49)(box, Rect{0, 0, 10, 5}));
    CHECK_FALSE(OverlappingRects(0.5)(box, Rect{0, 0, 10, 5}));
    CHECK_FALSE(OverlappingRects(0)(box, Rect{10, 0, 10, 10}));
    CHECK(ContainedRects()(Rect{6, 6, 4, 4}, box));
    CHECK(ContainedRects()(BasicRect<double>{0.1, 0.7, 0.2, 0.1}, box));
    CHECK_FALSE(ContainedRects()(box, Rect{7, 6, 4, 4}));
    CHECK(ContainedRects(0.75)(box, Rect{7, 6, 4, 4}));
    CHECK_THROWS_WITH(SimilarRects(std::nan("")), mentions("eps"));
    CHECK_THROWS_WITH(haarvest::partition(std::vector{BasicRect<float>{NAN}}, ContainedRects()),
                      mentions("box 0"));
    CHECK_THROWS_WITH(OverlappingRects(50), mentions("from 0 to 1"));
    CHECK_THROWS_WITH(ContainedRects(0), mentions("above 0"));
}

TEST_CASE("disjoint sets agree with relabelling by hand") {
    Random random(4);
    DisjointSets sets(50);
    std::vector<int> owners(50);
    std::iota(owners.begin(), owners.end(), 0);
    for (int step = 0; step < 200; ++step) {
        if (step % 2 == 0) owners.push_back(sets.add());
        const int a = random.between(0, sets.size() - 1);
        const int b = random.between(0, sets.size() - 1);
        const int ownerA = owners.begin()[a];
        const int ownerB = owners.begin()[b];
        REQUIRE(sets.connected(a, b) == (ownerA == ownerB));
        REQUIRE(sets.unite(a, b) == (ownerA != ownerB));
        std::ranges::replace(owners, ownerA, ownerB);
        REQUIRE(sets.sizeOf(a) == std::ranges::count(owners, ownerB));
        const std::vector<int> expected = reference::floodFill(owners, std::equal_to<>());
        REQUIRE(sets.labels() == expected);
        REQUIRE(sets.count() == 1 + std::ranges::max(expected));
    }
    CHECK_THROWS_WITH(sets.find(150), mentions("no element 150"));
    CHECK_THROWS_AS(sets.unite(0, -1), std::invalid_argument);
}
