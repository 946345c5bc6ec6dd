#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/training/holdout/near_copies.hpp>
#include <haarvest/training/objects/object_samples.hpp>
#include <numeric>
#include <set>
#include <vector>

namespace haarvest::detail {

/// Whether the mirror image of an object is about as like the objects of other sources as the object itself
/// is: true of faces and of animals that look either way, false of writing and of arrows that all point left.
/// With few sources any other object must do, and a lone object is not mirrored.
[[nodiscard]] inline bool looksMirrorable(std::vector<const ObjectSample*> objects, Size window) {
    constexpr std::size_t enough = 300;
    constexpr std::size_t fewSources = 5;
    constexpr double mostRatio = 1.6;
    if (objects.size() < 2) return false;
    Random(0).shuffle(objects);
    objects.resize((std::min)(objects.size(), enough));
    const auto shapeOf = [](GrayView pixels) {
        const GrayImage thumbnail =
            haarvest::resample(pixels, Rect{0, 0, pixels.width, pixels.height}, {8, 8});
        const auto mean = static_cast<float>(std::accumulate(thumbnail.row(0), thumbnail.row(8), 0)) / 64;
        const auto deviation = static_cast<float>(detail::deviationOf(pixels)) + 1;
        Signature shape{};
        std::transform(thumbnail.row(0), thumbnail.row(8), shape.begin(),
                       [&](std::uint8_t grey) { return (static_cast<float>(grey) - mean) / deviation; });
        return shape;
    };
    std::vector<Signature> shapes;
    std::set<int> sources;
    for (const ObjectSample* object : objects) {
        shapes.push_back(shapeOf(detail::plainWindow(*object, window)));
        sources.insert(object->source);
    }
    std::vector<double> ratios;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        const Signature mirror = shapeOf(detail::mirrored(detail::plainWindow(*objects[i], window)));
        Nearest asItIs;
        Nearest inMirror;
        for (std::size_t j = 0; j < objects.size(); ++j) {
            if (sources.size() < fewSources ? i == j : objects[i]->source == objects[j]->source) continue;
            asItIs.offer({detail::squaredDistance(shapes[i], shapes[j]), j});
            inMirror.offer({detail::squaredDistance(mirror, shapes[j]), j});
        }
        ratios.push_back((inMirror.entries[0].distance + 0.1) / (asItIs.entries[0].distance + 0.1));
    }
    return detail::quantile(ratios, 0.5) < mostRatio;
}

}  // namespace haarvest::detail
