#pragma once

// Random pictures and models, which reach more corners of the embedded detector than trained ones would.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/detection/detector.hpp>
#include <haarvest/embedded/embedded_model.hpp>
#include <haarvest/features/channels/pool.hpp>
#include <haarvest/features/haar/pool.hpp>
#include <haarvest/features/lbp/pool.hpp>
#include <string>
#include <support/random_cascade.hpp>
#include <support/textures.hpp>
#include <vector>

namespace support {

using haarvest::detail::Random;
using haarvest::embedded::Layout;

/// A frame with padded rows, and the same pixels for the desktop.
struct Shot {
    Shot(haarvest::Size size, Layout kind, std::uint64_t seed, int padding = 3)
        : layout(kind),
          stride(size.width * haarvest::embedded::bytesPerPixel(kind) + padding),
          image(size, haarvest::PixelFormat::rgb) {
        const auto texture = [&](std::uint64_t color) {
            return texturedImage(size, 3 * seed + (kind == Layout::gray ? 0 : color));
        };
        const std::array colors = {texture(0), texture(1), texture(2)};
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x)
                add({colors[0].view()(x, y), colors[1].view()(x, y), colors[2].view()(x, y)},
                    image.row(y) + 3 * x);
            bytes.resize(bytes.size() + static_cast<std::size_t>(padding));
        }
    }

    [[nodiscard]] haarvest::embedded::Frame frame() const {
        return {bytes.data(), image.size(), layout, stride};
    }

    Layout layout;
    int stride;
    haarvest::Image image;
    std::vector<std::uint8_t> bytes;

private:
    void add(std::array<std::uint8_t, 3> rgb, std::uint8_t* pixel) {
        if (layout == Layout::gray || layout == Layout::rgb) {
            bytes.insert(bytes.end(), rgb.begin(), layout == Layout::gray ? rgb.begin() + 1 : rgb.end());
        } else {
            const int word = rgb[0] >> 3 << 11 | rgb[1] >> 2 << 5 | rgb[2] >> 3;
            const int first = layout == Layout::rgb565 ? 0 : 8;
            for (const int shift : {first, 8 - first})
                bytes.push_back(static_cast<std::uint8_t>(word >> shift));
            for (const std::size_t color : {0U, 1U, 2U}) {
                const int bits = color == 1 ? 6 : 5;
                rgb[color] =
                    static_cast<std::uint8_t>(rgb[color] >> (8 - bits) << (8 - bits) | rgb[color] >> bits);
            }
        }
        std::ranges::copy(rgb, pixel);
    }
};

template <class Pool>
auto grayModel(const Pool& pool, int nodes, bool forks, Random& random) {
    const haarvest::GrayImage image = texturedImage({90, 90}, random.next());
    return randomCascade(
        {pool.window(), 7, 12, nodes, forks}, image.view(), [&] { return pool[random.below(pool.size())]; },
        random);
}

/// Its thresholds are values that windows of a picture take.
class ChannelModelMaker {
public:
    explicit ChannelModelMaker(Random& random) : random_(random) {
        const haarvest::Planes planes(Shot({side, side}, Layout::rgb, random.next()).image, 3);
        channels_.assign({planes.view()});
    }

    haarvest::ChannelModel make(int classes, int depth, bool forks) {
        haarvest::ChannelModel model{
            .leastSize = 12, .mostSize = 90, .slope = 0.7, .offset = -0.3, .minScore = 0.05};
        const haarvest::Size window{2 * random_.between(8, 12), 2 * random_.between(8, 12)};
        model.proposals = {{}, window, {2, 4, window.width - 4, window.height - 6}};
        auto& cascade = model.proposals.cascade;
        cascade.carriesScore = true;
        for (int index = 0; index < 4; ++index) {
            const int parent = forks && index == 3 ? 1 : index - 1;
            haarvest::Stage<haarvest::ChannelFeature> stage{trees(window, 5 + index, depth, 0.5, 128)};
            std::vector<double> scores(41);
            for (double& score : scores) {
                const haarvest::ChannelWindow cells = anyWindow(window);
                score = cascade.carried(parent, cells) + stage.score(cells);
            }
            std::ranges::sort(scores);
            stage.threshold = static_cast<float>(scores[30]);
            cascade.add(stage, parent);
        }
        model.look = {{26, 30}, {4, 6, 18, 20}};
        for (haarvest::ChannelTrees& edge : model.look.edges)
            edge = trees(model.look.window, 9, 3, 0.05, 4096);
        model.look.object = trees(model.look.window, 20, 4, 1, 4096);
        for (int kind = 0; kind < classes; ++kind) {
            model.classes.push_back({"\"kind\\ \xC3\xA4" + std::to_string(kind),
                                     trees(model.look.window, classes > 1 ? 6 : 0, 2, 1, 4096),
                                     {-0.25F, 0, -0.125F, 0, -0.0625F}});
        }
        return model;
    }

private:
    static constexpr int side = 120;

    haarvest::ChannelWindow anyWindow(haarvest::Size window) {
        return channels_.window(
            {5 + 2 * random_.between(0, 38), 5 + 2 * random_.between(0, 38), window.width, window.height});
    }

    haarvest::ChannelTrees trees(haarvest::Size window, int count, int depth, double largest, double unit) {
        const haarvest::ChannelPool pool(window, random_.next());
        haarvest::ChannelTrees all(static_cast<std::size_t>(count));
        const int nodes = (1 << depth) - 1;
        for (haarvest::Tree<haarvest::ChannelFeature>& tree : all) {
            const auto link = [&](int child) { return child < nodes ? child : nodes - child; };
            for (int node = 0; node < nodes; ++node) {
                const haarvest::ChannelFeature feature = pool[random_.below(pool.size())];
                tree.nodes.push_back(
                    {feature, feature(anyWindow(window)), {}, link(2 * node + 1), link(2 * node + 2)});
            }
            tree.leaves.resize(tree.nodes.size() + 1);
            for (double& leaf : tree.leaves)
                leaf = std::round(random_.uniform(-largest, largest) * unit) / unit;
        }
        return all;
    }

    Random& random_;
    haarvest::Channels channels_;
};

}  // namespace support
