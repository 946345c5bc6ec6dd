// A feature of one's own with a `Scan`, which decides a node for 32 neighbouring windows at once.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/detect.hpp>
#include <iostream>
#include <random>
#include <span>
#include <vector>

// How much brighter a pixel is than the one below it.
struct Edge {
    int x = 0, y = 0;

    int operator()(haarvest::GrayView window) const { return window(x, y) - window(x, y + 1); }
};

struct ScannedEdge : Edge {
    class Scan;
};

class ScannedEdge::Scan {
public:
    // What one thread knows of the tile that it searches. Edges need only its pixels.
    using Tile = haarvest::TileView;

    Scan(haarvest::Size /*window*/, std::span<const std::span<const haarvest::Tree<ScannedEdge>>> stages) {
        for (const auto trees : stages) {
            auto& nodes = stages_.emplace_back();
            for (const auto& tree : trees) nodes.insert(nodes.end(), tree.nodes.begin(), tree.nodes.end());
        }
    }

    void prepare(const haarvest::TileView& view, std::span<haarvest::WindowRun> /*runs*/, Tile& tile) const {
        tile = view;
    }

    // A word for each run and node, whose bit i says that window i goes left. The tile's slack lets the
    // loop read all 32 windows, live or not.
    void decide(const Tile& tile, std::size_t stage, std::span<const haarvest::WindowRun> runs,
                std::span<std::uint32_t> left) const {
        auto word = left.begin();
        for (const haarvest::WindowRun run : runs) {
            for (const haarvest::Node<ScannedEdge>& node : stages_[stage]) {
                const std::uint8_t* upper =
                    tile.pixels.row(run.y * tile.step + node.feature.y) + run.x * tile.step + node.feature.x;
                const std::uint8_t* lower = upper + tile.pixels.stride;
                std::uint32_t bits = 0;
                for (int i = 0; i < haarvest::WindowRun::length; ++i)
                    bits |= node.goesLeft(upper[i * tile.step] - lower[i * tile.step]) ? 1U << i : 0U;
                *word++ = bits;
            }
        }
    }

private:
    std::vector<std::vector<haarvest::Node<ScannedEdge>>> stages_;
};

static_assert(haarvest::ScanFeature<ScannedEdge> && !haarvest::ScanFeature<Edge>);

// Accepts a window that is brighter above its middle than below, at three places.
template <class Feature>
haarvest::ImageCascade<Feature> horizons() {
    haarvest::ImageCascade<Feature> model{.cascade = {}, .window = {12, 12}};
    for (const int x : {1, 6, 10}) {
        const Feature feature{Edge{x, 5}};
        model.cascade.add({.trees = {{.nodes = {{.feature = feature, .threshold = 20}}, .leaves = {-1, 1}}}});
    }
    return model;
}

int main() {
    haarvest::GrayImage picture({301, 200});
    std::minstd_rand random(1);
    std::generate_n(picture.row(0), picture.size().area(),
                    [&] { return static_cast<std::uint8_t>(random() >> 8U); });

    const haarvest::DetectOptions everyWindow{.minNeighbors = 0};
    const auto plain = haarvest::Detector(horizons<Edge>()).detect(picture, everyWindow);
    const auto scanned = haarvest::Detector(horizons<ScannedEdge>()).detect(picture, everyWindow);
    std::cout << plain.size() << " windows one at a time, and " << scanned.size() << " with the Scan\n";
    return !plain.empty() && plain == scanned ? 0 : 1;
}
