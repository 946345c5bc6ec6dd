#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <haarvest/io/embedded_header.hpp>
#include <haarvest/training/looks/size_budget.hpp>
#include <sstream>
#include <support/catch.hpp>
#include <support/temp_dir.hpp>

#include "models.hpp"

using namespace haarvest;
using embedded::EmbeddedModel;
using embedded::EmbeddedOptions;
using embedded::Status;
using support::Layout;
using support::Random;
using support::Shot;

namespace {

constexpr std::array layouts = {Layout::gray, Layout::rgb565, Layout::rgb565Swapped, Layout::rgb};

struct Found {
    Status status;
    std::vector<LabeledDetection> objects;
};

/// With scratch memory that is dirty, misaligned, and watched at its end.
Found detectIn(const EmbeddedModel& model, embedded::Frame frame, std::size_t lacking = 0) {
    constexpr std::size_t guard = 256;
    constexpr std::byte dirt{0xA7};
    std::vector<std::byte> memory(1 + model.scratchBytes() + guard, dirt);
    const std::span scratch = std::span(memory).subspan(1, model.scratchBytes() - lacking);
    const auto [status, objects] = std::visit(
        [&](const auto& tables) { return embedded::detect(tables, frame, scratch); }, model.tables());
    CHECK(std::count(memory.end() - guard, memory.end(), dirt) == guard);
    Found found{status, {}};
    for (const embedded::Object& one : objects)
        found.objects.push_back({{one.box, one.neighbors, one.score}, one.label});
    return found;
}

/// Returns how many objects there are.
std::size_t compare(const AnyModel& model, int trial, Random& random) {
    EmbeddedOptions options{.frame = {random.between(40, 110), random.between(40, 110)},
                            .search = {.minNeighbors = 1 + trial % 3, .threads = 1, .all = trial % 2 == 0},
                            .maxWindows = 30'000,
                            .maxBoxes = 3000};
    if (trial % 5 == 1 || trial % 5 == 3) options.search.step = random.between(1, trial % 5 + 1);
    if (trial % 5 == 4) options.search.minSize = {25, 25};
    if (trial % 7 == 5) options.search.minScore = 0.4;
    const Shot shot(options.frame, layouts[static_cast<std::size_t>(trial) % layouts.size()], random.next());
    const EmbeddedModel small(model, options);
    const Found found = detectIn(small, shot.frame());
    const std::vector<LabeledDetection> wanted = Detector(model).detectLabeled(shot.image, small.search());
    INFO("trial " << trial << " in " << options.frame);
    CHECK(found.status == Status::ok);
    REQUIRE(found.objects.size() == wanted.size());
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        REQUIRE(found.objects[i].box == wanted[i].box);
        CHECK(found.objects[i].label == wanted[i].label);
        CHECK(found.objects[i].neighbors == wanted[i].neighbors);
        CHECK(found.objects[i].score == Approx(wanted[i].score).epsilon(1e-12));
    }
    return wanted.size();
}

ChannelModel channelModel(int classes = 3) {
    Random random(5);
    return support::ChannelModelMaker(random).make(classes, 2, false);
}

}  // namespace

TEST_CASE("streamed channels equal the vector kernels', inside a layer and around it") {
    Random random(1);
    for (std::size_t trial = 0; trial < 200; ++trial) {
        const Shot shot({random.between(8, 90), random.between(8, 90)}, layouts[trial % 4], trial);
        // Rounding ties need a multiple of 256.
        const Size layer{trial % 10 == 0 ? 768 : random.between(1, 100),
                         trial % 10 == 5 ? 256 : random.between(1, 100)};
        const Size window{2 * random.between(4, 20), 2 * random.between(4, 20)};
        const Rect region{random.between(-50, layer.width + 8), random.between(-50, layer.height + 8),
                          window.width, window.height};
        detail::Octaves octaves;
        octaves.assign(shot.image, 3);
        Planes pixels;
        constexpr int margin = Channels::margin;
        octaves.cut(
            layer,
            {region.x - margin, region.y - margin, window.width + 2 * margin, window.height + 2 * margin},
            pixels);
        Channels channels;
        channels.assign({pixels.view()});
        const ChannelWindow wanted = channels.window({margin, margin, window.width, window.height});

        std::vector<std::byte> memory(40'000);
        embedded::detail::Arena arena(memory.data());
        embedded::detail::FrameOctaves picture(arena, shot.image.size());
        picture.assign(shot.frame(), arena);
        embedded::detail::CellStream stream(arena, shot.image.size().width, window, window);
        stream.aim(picture, layer, region);
        stream.makeRows(wanted.cells.height);
        ChannelWindow made = embedded::detail::CellStream::layoutFor(window);
        made.first = stream.at(0, 0);
        int wrong = 0;
        for (CellSquare square; square.plane < CellSquare::planes; ++square.plane) {
            for (square.y = 0; square.y + square.side() <= wanted.cells.height; ++square.y) {
                for (square.x = 0; square.x + square.side() <= wanted.cells.width; ++square.x)
                    wrong += *made.at(square) != *wanted.at(square) ? 1 : 0;
            }
        }
        INFO(region << " of " << shot.image.size() << " at " << layer);
        REQUIRE(wrong == 0);
    }
}

TEST_CASE("a window's gain needs no double precision") {
    Random random(2);
    int wrong = 0;
    for (int trial = 0; trial < 100'000; ++trial) {
        const auto spread = static_cast<std::int64_t>(random.next() >> random.between(17, 60)) + 1;
        wrong +=
            embedded::detail::gainOf(spread) != static_cast<float>(1 / std::sqrt(static_cast<double>(spread)))
                ? 1
                : 0;
    }
    CHECK(wrong == 0);
}

TEST_CASE("a channel model gives the desktop's objects") {
    Random random(3);
    std::size_t objects = 0;
    for (int trial = 0; trial < 20; ++trial)
        objects +=
            compare(support::ChannelModelMaker(random).make(1 + trial % 3, 1 + trial / 2 % 3, trial % 4 == 1),
                    trial, random);
    CHECK(objects > 200);
}

TEST_CASE("Haar and LBP cascades give the desktop's objects") {
    Random random(4);
    std::size_t haarObjects = 0;
    std::size_t lbpObjects = 0;
    for (int trial = 0; trial < 20; ++trial) {
        const Size window{random.between(9, 20), random.between(9, 20)};
        const HaarPool pool(window, trial % 3 == 0 ? HaarSet::core : HaarSet::all);
        ImageCascade<HaarFeature> haar = support::grayModel(pool, 1 + trial % 3, trial % 4 == 1, random);
        haar.minContrast = 10 * (trial % 4);
        if (trial % 3 == 1) std::tie(haar.usualSide, haar.minScore) = std::pair(30.0, 0.5);
        if (trial % 2 == 1) haar.objectBox = {1, 2, window.width - 3, window.height - 3};
        haarObjects += compare(haar, trial, random);
        lbpObjects += compare(support::grayModel(LbpPool(window), 1 + trial % 3, trial % 4 == 2, random),
                              trial, random);
    }
    CHECK(haarObjects > 100);
    CHECK(lbpObjects > 100);
}

TEST_CASE("the status tells of bad arguments and of crowds") {
    const ChannelModel model = channelModel();
    const EmbeddedModel roomy(model, {.maxWindows = 10'000, .maxBoxes = 1000});
    const Shot shot({96, 96}, Layout::rgb565, 1);
    const embedded::Frame frame = shot.frame();
    REQUIRE(detectIn(roomy, frame).status == Status::ok);
    CHECK(detectIn(roomy, frame, 1).status == Status::smallScratch);
    CHECK(detectIn(roomy, {frame.pixels, {96, 95}, frame.layout}).status == Status::wrongSize);
    CHECK(detectIn(roomy, {nullptr, frame.size, frame.layout}).status == Status::badFrame);
    CHECK(detectIn(roomy, {frame.pixels, frame.size, frame.layout, 191}).status == Status::badFrame);
    for (const EmbeddedOptions& tight : {EmbeddedOptions{.search = {.all = true}, .maxWindows = 4},
                                         {.search = {.all = true}, .maxWindows = 10'000, .maxBoxes = 4}}) {
        const Found found = detectIn(EmbeddedModel(model, tight), frame);
        CHECK(found.status == Status::crowded);
        CHECK((!found.objects.empty() && found.objects.size() <= 4));
    }
    Random random(6);
    CHECK(detectIn(EmbeddedModel(support::grayModel(LbpPool({12, 12}), 1, false, random), {.maxWindows = 4}),
                   frame)
              .status == Status::crowded);
}

TEST_CASE("what the embedded detector cannot do is refused") {
    ChannelModel model = channelModel();
    CHECK_THROWS_WITH(EmbeddedModel(model, {.frame = {7, 96}}), mentions("8 to 2048"));
    CHECK_THROWS_WITH(EmbeddedModel(model, {.search = {.mirror = true}}), mentions("mirror"));
    CHECK_THROWS_WITH(EmbeddedModel(model, {.search = {.minSize = {400, 400}}}),
                      mentions("fits a frame of 96x96"));
    ImageCascade<HogFeature> hog{{}, {24, 24}};
    hog.cascade.add({});
    CHECK_THROWS_WITH(EmbeddedModel(hog), mentions("not HOG"));
    model.proposals.cascade.add({{{{}, {0.1}}}});
    CHECK_THROWS_WITH(EmbeddedModel(model), mentions("4096ths"));
}

TEST_CASE("a recipe that is fitted to a budget gives tables that nearly fill it") {
    for (const auto& [kib, classes] :
         {std::pair<std::size_t, int>{20, 1}, {40, 1}, {80, 1}, {96, 4}, {64, 12}}) {
        const SceneRecipe recipe = detail::fittedTo(kib << 10U, {}, static_cast<std::size_t>(classes));
        ChannelModel model = channelModel(classes);
        const auto full = [](int count, int depth) {
            Tree<ChannelFeature> tree{{}, std::vector<double>(static_cast<std::size_t>(depth) + 1)};
            for (int level = 0; level < depth; ++level)
                tree.nodes.push_back({{}, 0, {}, -level, level + 1 < depth ? level + 1 : -depth});
            return ChannelTrees(static_cast<std::size_t>(count), tree);
        };
        const auto grown = [&](const RoundRecipe& round, int perRound) {
            return full(round.rounds * round.trees * perRound, round.depth);
        };
        model.look.edges.fill(grown(recipe.look.edges, 1));
        model.look.object = grown(recipe.look.objects, 2);
        for (ObjectClass& kind : model.classes) kind.trees = grown(recipe.look.classes, classes > 1 ? 1 : 0);
        model.proposals.cascade = {};
        model.proposals.cascade.carriesScore = true;
        for (const int trees : recipe.proposals.trees) model.proposals.cascade.add({full(trees, 2)});
        const std::size_t bytes = EmbeddedModel(model).flashBytes();
        CHECK(bytes <= kib << 10U);
        CHECK(bytes > (kib << 10U) * 2 / 3);
    }
    CHECK_THROWS_WITH(detail::fittedTo(8 << 10U, {}, 12), mentions("12 classes needs at least"));
}

#ifdef __GNUC__
TEST_CASE(
    "the example firmware finds the desktop's objects with a written header, and no exceptions or RTTI") {
    Random random(7);
    const std::array<AnyModel, 3> models = {
        channelModel(), support::grayModel(HaarPool({14, 14}, HaarSet::all), 2, true, random),
        support::grayModel(LbpPool({14, 14}), 2, false, random)};
    const Shot shot({64, 48}, Layout::rgb565, 2, 0);
    const EmbeddedOptions options{shot.image.size(), {.step = 2, .all = true}, 10'000, 1000};
    for (const AnyModel& model : models) {
        const support::TempDir folder;
        io::saveEmbeddedHeader(folder.path() / "model.hpp", EmbeddedModel(model, options), "model");
        std::ofstream(folder.path() / "frames", std::ios::binary)
            << std::string(shot.bytes.begin(), shot.bytes.end());
        const std::string command = detail::concat(
            "cd ", folder.path(), " && root=", std::filesystem::path(HAARVEST_SOURCE_DIR), " && ",
            std::filesystem::path(HAARVEST_COMPILER),
            " -std=c++20 -fno-exceptions -fno-rtti -Wall -Wextra -Wconversion -Werror -I. -I\"$root/include\""
            " -I\"$root/examples/firmware\" \"$root/examples/firmware/firmware.cpp\" "
            "\"$root/tests/embedded/host/board.cpp\""
            " -o firmware && ./firmware frames >found");
        REQUIRE(std::system(command.c_str()) == 0);  // NOLINT(cert-env33-c,concurrency-mt-unsafe)
        std::string wanted;
        for (const LabeledDetection& one : Detector(model).detectLabeled(shot.image, options.search)) {
            wanted += detail::concat("object ", one.label, ' ', one.box.x, ' ', one.box.y, ' ', one.box.width,
                                     ' ', one.box.height, ' ', std::lround(one.score * 10000), '\n');
        }
        CHECK(!wanted.empty());
        CHECK(support::readFile(folder.path() / "found") == "frame 0 0\n" + wanted + "stack 0\n");
    }
}
#endif
