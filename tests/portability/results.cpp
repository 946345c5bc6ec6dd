// Prints what the core computes from generated input. Every build on every processor must print the same.
// The instruction set in use goes to the error stream.

#ifdef _WIN32
#include <windows.h>
#endif

#include <bit>
#include <cstdint>
#include <haarvest/haarvest.hpp>
#include <iostream>
#include <sstream>
#include <string>
#include <string_view>
#include <support/random_cascade.hpp>
#include <support/textures.hpp>
#include <vector>

using namespace haarvest;

namespace {

/// Counts and hashes results, and prints them on one line.
class Digest {
public:
    void add(std::uint64_t bits) {
        hash_ = detail::mix(hash_, bits);
        ++count_;
    }

    void add(Rect box, double value) {
        for (const int side : {box.x, box.y, box.width, box.height}) add(static_cast<std::uint64_t>(side));
        add(std::bit_cast<std::uint64_t>(value));
    }

    void print(std::string_view name) const {
        detail::require(count_ > 0, name, " gave nothing to compare");
        std::cout << name << ": " << count_ << " values, hash " << hash_ << '\n';
    }

private:
    std::uint64_t hash_ = 0;
    std::size_t count_ = 0;
};

template <class Pool>
void detect(const std::string& name, const Pool& pool, Size window) {
    const GrayImage image = support::texturedImage({181, 97}, 1);
    detail::Random random(2);
    const auto draw = [&] { return pool[random.below(pool.size())]; };
    for (const int nodes : {1, 3}) {
        const Detector detector(support::randomCascade(
            {.window = window, .stages = 3 + 2 * nodes, .nodes = nodes, .forks = nodes > 1}, image, draw,
            random));
        Digest digest;
        for (const DetectOptions& options :
             {DetectOptions{.mirror = true}, DetectOptions{.minNeighbors = 0, .scales = {0.7, 1, 2.3}},
              DetectOptions{.scaleFactor = 1.2, .minNeighbors = 1, .openCv = true}}) {
            for (const Detection& found : detector.detect(image, options)) digest.add(found.box, found.score);
        }
        digest.print(name + (nodes == 1 ? " stumps" : " trees"));
    }
}

void convertColours() {
    const GrayImage bytes = support::noiseImage({4 * 67, 9}, 3);
    Digest digest;
    for (const PixelFormat format : {PixelFormat::rgb, PixelFormat::bgra}) {
        const GrayImage gray = toGray({bytes.row(0), {67, 9}, format});
        for (int at = 0; at < 67 * 9; ++at) digest.add(gray.row(0)[at]);
    }
    digest.print("colours");
}

void group() {
    detail::Random random(4);
    std::vector<Rect> boxes(4000);
    std::vector<double> scores;
    for (Rect& box : boxes) {
        const int side = random.between(20, 60);
        box = {random.between(0, 600), random.between(0, 400), side, side};
        scores.push_back(random.unit());
    }
    Digest digest;
    for (const auto& one :
         groupBoxes(boxes, scores, SimilarRects{0.2}, {.merge = Merge::weightedMean}).groups)
        digest.add(one.box, one.size);
    for (const int kept : suppressNonMaxima(boxes, scores, OverlappingRects{0.3}))
        digest.add(static_cast<std::uint64_t>(kept));
    groupRectangles(boxes, 1);
    for (const Rect box : boxes) digest.add(box, 0);
    digest.print("grouping");
}

/// Faint squares on texture.
GrayImage object(std::uint64_t seed) {
    GrayImage image = support::texturedImage({16, 16}, seed);
    for (int y = 0; y < 16; ++y) {
        for (int x = 0; x < 16; ++x) {
            const bool inside = x >= 5 && x < 11 && y >= 5 && y < 11;
            image(x, y) = static_cast<std::uint8_t>(image(x, y) / 2 + (inside ? 20 : 0));
        }
    }
    return image;
}

template <class Pool>
void train(const std::string& name, const Pool& pool) {
    std::vector<GrayImage> crops;
    while (crops.size() < 60) crops.push_back(object(100 + 3 * crops.size()));
    const std::vector backgrounds = {support::texturedImage({200, 150}, 5)};
    TrainingSet set;
    set.addCrops(crops);
    set.addBackgrounds(backgrounds);
    const TrainingPlan plan(set, {.window = {16, 16}, .stages = 3, .positives = 200, .negatives = 200});
    const auto model = trainDetector(pool, plan).model;
    detail::require(!model.cascade.empty(), "no stage was trained");
    std::ostringstream text;
    save(text, model);
    Digest digest;
    for (const char letter : text.str()) digest.add(static_cast<std::uint64_t>(letter));
    digest.print("training " + name);
}

}  // namespace

int main() {
    std::cerr << isaName(activeIsa()) << '\n';
    constexpr Size window{24, 20};
    detect("haar", HaarPool(window, {.set = HaarSet::core}), window);
    detect("tilted", HaarPool(window, {.set = HaarSet::all}), window);
    detect("lbp", LbpPool(window), window);
    detect("hog", HogPool(window), window);
    convertColours();
    group();
    train("haar", HaarPool({16, 16}, {.set = HaarSet::all}));
    train("lbp", LbpPool({16, 16}));
    train("hog", HogPool({16, 16}));
}
