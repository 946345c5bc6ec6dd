// A tree of stages for an object that comes upright or on its side, beside a chain for the same samples.

#include <cstddef>
#include <cstdint>
#include <haarvest/haarvest.hpp>
#include <iostream>
#include <random>
#include <vector>

using haarvest::HaarFeature;
using Patch = haarvest::Patch<HaarFeature>;

constexpr int side = 8;

enum class Pose { none, upright, sideways };

// Noise, and in it a dark letter F.
Patch draw(Pose pose, std::uint64_t seed) {
    std::minstd_rand random(static_cast<std::uint32_t>(seed * 2654435761U));
    haarvest::GrayImage picture({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const bool ink = pose != Pose::none && (x < 2 || y < 2 || (y / 2 == 2 && x < 6));
            const auto value = static_cast<std::uint8_t>(random() % 184 + (ink ? 0 : 72));
            (pose == Pose::sideways ? picture(side - 1 - y, x) : picture(x, y)) = value;
        }
    }
    return Patch(picture);
}

Patch object(std::uint64_t seed) {
    return draw(seed % 2 == 0 ? Pose::upright : Pose::sideways, seed);
}

Patch background(std::uint64_t seed) {
    return draw(Pose::none, seed);
}

struct Quality {
    double recall = 0;
    double featuresPerWindow = 0;
};

Quality judge(const haarvest::Cascade<HaarFeature>& cascade) {
    constexpr int count = 2000;
    int found = 0;
    int falseAlarms = 0;
    std::size_t features = 0;
    for (std::uint64_t seed = 10'000; seed < 10'000 + count; ++seed) {
        found += cascade.accepts(object(seed)) ? 1 : 0;
        const Patch window = background(seed + count);
        const int leaf = cascade.walk([&](int stage) {
            features += cascade[stage].trees.size();
            return cascade[stage].passes(window);
        });
        falseAlarms += leaf != haarvest::noStage ? 1 : 0;
    }
    const Quality quality{1.0 * found / count, static_cast<double>(features) / count};
    std::cout << haarvest::outline(cascade) << "recall " << quality.recall << ", false alarms "
              << 1.0 * falseAlarms / count << ", features for each window " << quality.featuresPerWindow
              << "\n\n";
    return quality;
}

int main() {
    const haarvest::HaarPool pool({side, side});
    const haarvest::GeneratorSource negatives(background, 100'000);
    std::vector<Patch> positives;
    positives.reserve(1200);
    for (std::uint64_t seed = 0; seed < 1200; ++seed) positives.push_back(object(seed));

    haarvest::CascadeOptions options{.stages = 7, .stage = {.negatives = 600}, .minPos = 100};
    const auto chain = haarvest::trainCascade(pool, positives, negatives, haarvest::GentleBoost{}, options);
    options.maxTreeSplits = 1;
    const auto tree = haarvest::trainCascade(pool, positives, negatives, haarvest::GentleBoost{}, options);

    const Quality ofChain = judge(chain.cascade);
    const Quality ofTree = judge(tree.cascade);
    const bool better =
        ofTree.recall > ofChain.recall - 0.01 && ofTree.featuresPerWindow < ofChain.featuresPerWindow;
    return !tree.cascade.isChain() && better ? 0 : 1;
}
