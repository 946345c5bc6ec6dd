#include <algorithm>
#include <cmath>
#include <haarvest/detection/channel_model.hpp>
#include <haarvest/detection/scan/scanner.hpp>
#include <haarvest/features/channels/pool.hpp>
#include <haarvest/imaging/warp_planes.hpp>
#include <set>
#include <support/colored_shapes.hpp>
#include <support/isa.hpp>
#include <tuple>
#include <vector>

using namespace haarvest;

namespace {

/// The channels by their definitions, one value at a time. Cell (0, 0) starts at pixel (1, 1).
struct SlowChannels {
    PlanesView image;

    [[nodiscard]] std::array<int, 4> directions(int x, int y) const {
        int across = 0;
        int down = 0;
        bool rising = false;
        for (int plane = 0; plane < 3; ++plane) {
            const GrayView pixels = image.plane(plane);
            const int dx = pixels(x + 1, y) - pixels(x - 1, y);
            const int dy = pixels(x, y + 1) - pixels(x, y - 1);
            const int a = std::min(std::abs(dx) * (plane == 0 ? 1 : 2), 255);
            const int d = std::min(std::abs(dy) * (plane == 0 ? 1 : 2), 255);
            if (plane == 0 || (a + d + 1) / 2 > (across + down + 1) / 2)
                std::tie(across, down, rising) = std::tuple(a, d, (dx > 0) != (dy > 0));
        }
        const int both = std::min(across, down);
        return {across - both, rising ? 0 : both, down - both, rising ? both : 0};
    }

    [[nodiscard]] int gradient(int channel, int x, int y) const {
        int total = 0;
        for (std::size_t direction = 0; direction < 4; ++direction) {
            int sum = 0;
            for (int pixel = 0; pixel < 4; ++pixel)
                sum += directions(2 * x + 1 + pixel % 2, 2 * y + 1 + pixel / 2)[direction];
            if (channel == 3 || channel == 4 + static_cast<int>(direction))
                total += (direction % 2 == 1 ? sum + sum / 2 : sum) / 2;
        }
        return std::min(total, 255);
    }

    [[nodiscard]] int operator()(int plane, int x, int y) const {
        if (plane >= CellSquare::channels) {
            const int below = plane - CellSquare::channels;
            const int half = plane / CellSquare::channels;
            const auto column = [&](int at) {
                return ((*this)(below, at, y) + (*this)(below, at, y + half) + 1) / 2;
            };
            return (column(x) + column(x + half) + 1) / 2;
        }
        int sum = 0;
        if (plane < 3) {
            for (int pixel = 0; pixel < 4; ++pixel)
                sum += image.plane(plane)(2 * x + 1 + pixel % 2, 2 * y + 1 + pixel / 2);
            return (sum + 2) / 4;
        }
        for (int near = 0; near < 25; ++near) sum += gradient(3, x + near % 5 - 2, y + near / 5 - 2);
        return std::min(gradient(plane, x, y) * (65535 / (sum + detail::CellGrid::damping)) / 32, 255);
    }
};

/// A whole tree whose thresholds are values that `typical` has, or lie outside every value.
Tree<ChannelFeature> randomTree(int depth, double unit, const ChannelWindow& typical,
                                detail::Random& random) {
    const ChannelPool pool({typical.cells.width * 2, typical.cells.height * 2});
    const int nodes = (1 << depth) - 1;
    Tree<ChannelFeature> tree;
    for (int node = 0; node < nodes; ++node) {
        const ChannelFeature feature = pool[random.below(ChannelPool::size())];
        const double threshold = random.below(12) == 0 ? random.between(-1, 1) * 300
                                                       : feature(typical) + random.between(-2, 2) / 2.0;
        const auto link = [&](int child) { return child < nodes ? child : nodes - child; };
        tree.nodes.push_back({feature, threshold, {}, link(2 * node + 1), link(2 * node + 2)});
    }
    for (int leaf = 0; leaf <= nodes; ++leaf) tree.leaves.push_back(random.between(-127, 127) * unit);
    return tree;
}

}  // namespace

TEST_CASE("colour planes are JPEG's Y, Cr and Cb in every pixel format") {
    const Image rgb = support::coloredTexture({75, 9}, 1);
    Image bgra(rgb.size(), PixelFormat::bgra);
    for (int i = 0; i < 75 * 9; ++i)
        std::reverse_copy(rgb.row(0) + 3 * i, rgb.row(0) + 3 * i + 3, bgra.row(0) + 4 * i);
    support::forEachIsa([&] {
        for (const ImageView view : {rgb.view(), bgra.view()}) {
            const Planes planes(view, ColorView::planes);
            const ColorView color{planes.view()};
            CHECK(GrayImage(color.luma()) == toGray(rgb));
            double worst = 0;
            for (int i = 0; i < 75 * 9; ++i) {
                const int luma = color.luma().data[i];
                worst =
                    std::max({worst, std::abs(128 + 0.713 * (rgb.row(0)[3 * i] - luma) - color.red().data[i]),
                              std::abs(128 + 0.564 * (rgb.row(0)[3 * i + 2] - luma) - color.blue().data[i])});
            }
            CHECK(worst < 1);
        }
    });
    CHECK_THROWS_WITH(Planes(rgb, DepthView::planes), mentions("has 8 bits"));
}

TEST_CASE("warping planes gives what warping each alone does") {
    const Planes source(support::coloredTexture({60, 40}, 2), ColorView::planes);
    const detail::Affine map{31.3, 18.2, 0.9, 0.3, -0.2, 1.1};
    Planes out;
    out.reshape({70, 50}, ColorView::planes);
    detail::warpPlanes(source.view(), map, true, out);
    int worst = 0;
    for (int plane = 0; plane < ColorView::planes; ++plane) {
        const GrayImage alone = detail::warp(source.view().plane(plane), map, out.size());
        for (int i = 0; i < 70 * 50; ++i)
            worst = std::max(worst, std::abs(alone.row(0)[i] - out.row(plane, 0)[i]));
    }
    CHECK(worst <= 2);
}

TEST_CASE("channels equal their definitions with every instruction set") {
    const Size size = GENERATE(Size{18, 18}, Size{77, 23}, Size{150, 20});
    const Planes planes(support::coloredTexture(size, 3), ColorView::planes);
    const SlowChannels slow{planes.view()};
    const Rect region{Channels::margin, Channels::margin, size.width - 2 * Channels::margin,
                      size.height - 2 * Channels::margin};
    const ChannelPool pool(region.size());
    support::forEachIsa([&] {
        Channels channels;
        channels.assign({planes.view()});
        for (std::size_t index = 0; index < 300; ++index) {
            const CellSquare square = pool[index].first;
            REQUIRE(pool[index].fits(region.size()));
            REQUIRE(int{*channels.window(region).at(square)} ==
                    slow(square.plane, square.x + 2, square.y + 2));
        }
    });
}

TEST_CASE("a batch of channel samples gives each one's values, copied or read in a table") {
    std::vector<Patch<ChannelFeature>> patches;
    patches.reserve(70);
    for (std::uint64_t seed = 0; seed < 70; ++seed)
        patches.emplace_back(support::coloredTexture({48, 24}, seed));
    const std::vector<ChannelWindow> loose(patches.begin(), patches.end());
    const ChannelPool pool({38, 14});
    support::forEachIsa([&] {
        detail::ChannelTable table;
        table.reshape(loose[0].cells, 70);
        table.write(0, std::span(loose).first(64));
        table.write(64, std::span(loose).subspan(64));
        std::vector<ChannelWindow> tabled;
        tabled.reserve(70);
        for (std::size_t i = 0; i < 70; ++i) tabled.push_back(table[i]);
        const std::vector<ChannelWindow> reversed(tabled.rbegin(), tabled.rend());
        for (const std::vector<ChannelWindow>& windows : {loose, tabled, reversed}) {
            std::vector<const ChannelWindow*> pointers;
            pointers.reserve(70);
            for (const ChannelWindow& window : windows) pointers.push_back(&window);
            const ChannelFeature::Batch batch{std::span<const ChannelWindow* const>(pointers)};
            std::vector<float> values(70);
            for (std::size_t index = 0; index < 100; ++index) {
                pool[index].evaluate(batch, values);
                if (windows[0].first == reversed[0].first) std::ranges::reverse(values);
                REQUIRE(std::ranges::equal(values, loose, {}, {}, pool[index]));
            }
        }
    });
}

TEST_CASE("the scan of a soft cascade accepts and scores the windows as the model does") {
    // Two levels in 128ths are summed as bytes; the others go through the nodes' decisions.
    const auto [depth, unit] =
        GENERATE(std::pair(1, 0x1p-7), std::pair(2, 0x1p-7), std::pair(2, 0x1p-9), std::pair(3, 0x1p-7));
    const Size size{620, 44};
    const Size window{12, 16};
    const Planes planes(support::coloredTexture(size, 4), ColorView::planes);
    Channels whole;
    whole.assign({planes.view()});
    detail::Random random(5);
    ImageCascade<ChannelFeature> model{.cascade = {}, .window = window};
    model.cascade.carriesScore = true;
    const auto windowAt = [&](int x, int y) { return whole.window({x, y, window.width, window.height}); };
    for (const int parent : {noStage, 0, 1, 0}) {
        Stage<ChannelFeature> stage;
        for (int tree = 0; tree < 5; ++tree)
            stage.trees.push_back(randomTree(depth, unit, windowAt(random.between(5, 500), 9), random));
        std::vector<double> scores;
        for (int x = 5; x < 500; x += 10)
            scores.push_back(model.cascade.carried(parent, windowAt(x, 7)) + stage.score(windowAt(x, 7)));
        std::ranges::sort(scores);
        stage.threshold = static_cast<float>(scores[30]);
        model.cascade.add(stage, parent);
    }
    const Rect corners{5, 5, size.width - window.width - 9, size.height - window.height - 9};
    std::set<std::pair<int, int>> expected;
    for (int y = corners.y; y < corners.bottom(); y += 2) {
        for (int x = corners.x; x < corners.right(); x += 2) {
            if (model.cascade.accepts(windowAt(x, y))) expected.emplace(x, y);
        }
    }
    REQUIRE((!expected.empty() && std::ssize(expected) < corners.area() / 5));
    support::forEachIsa([&] {
        detail::Scanner::Scratch scratch;
        std::vector<detail::Hit> hits;
        detail::Scanner(model).scan(planes.view(), size, corners,
                                    {.step = 2, .measure = detail::Measure::lastScore}, scratch, hits);
        std::set<std::pair<int, int>> found;
        for (const detail::Hit& hit : hits) {
            found.emplace(hit.x, hit.y);
            REQUIRE(hit.measure == model.cascade.carried(hit.stage, windowAt(hit.x, hit.y)));
        }
        CHECK(found == expected);
    });
}

TEST_CASE("a forest sums trees of any depth as they do themselves") {
    const Size window{20, 28};
    const Patch<ChannelFeature> typical(support::coloredTexture({30, 38}, 0));
    detail::Random random(6);
    ChannelTrees trees = {{{}, {0.25}}};
    for (int tree = 0; tree < 20; ++tree) trees.push_back(randomTree(1 + tree % 5, 0x1p-12, typical, random));
    const detail::Forest forest(trees, window);
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        const Patch<ChannelFeature> patch(support::coloredTexture({30, 38}, seed));
        CHECK(forest(patch) == Stage<ChannelFeature>{trees}.score(patch));
    }
}
