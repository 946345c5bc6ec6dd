#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/imaging/warp.hpp>
#include <haarvest/io/positives.hpp>
#include <haarvest/io/samples.hpp>
#include <vector>

namespace haarvest::io {
namespace detail {

/// A box of a picture at the size `window`, or at its own if that is empty. No pixel outside the box is read.
inline GrayImage cutOut(GrayView picture, Rect box, Size window) {
    const Rect inside = intersection(box, {0, 0, picture.width, picture.height});
    return haarvest::resample(picture.crop(inside),
                              Rect{box.x - inside.x, box.y - inside.y, box.width, box.height},
                              window.empty() ? box.size() : window);
}

}  // namespace detail

HAARVEST_DECL void checkSampleSize(Size window) {
    haarvest::detail::requireWindow(window);
}

HAARVEST_DECL void forEachSample(const Positives& positives, Size window,
                                 const std::function<void(std::size_t, GrayImage&&)>& use, Threads threads) {
    const std::size_t patches = positives.patches.size();
    const std::size_t wholes = patches + positives.crops.size();
    std::vector<std::size_t> firsts = {wholes};
    for (const Scene& scene : positives.scenes) firsts.push_back(firsts.back() + scene.boxes.size());
    haarvest::detail::Workers(threads).forEach(wholes + positives.scenes.size(), [&](std::size_t item,
                                                                                     std::size_t) {
        if (item < wholes) {
            GrayImage whole = item < patches ? positives.patches[item] : positives.crops[item - patches];
            const bool ready = window.empty() || whole.size() == window;
            return use(item, ready ? std::move(whole)
                                   : detail::cutOut(whole, {0, 0, whole.width(), whole.height()}, window));
        }
        const Scene& scene = positives.scenes[item - wholes];
        if (scene.boxes.empty()) return;
        const GrayImage picture = io::readImage(scene.file);
        std::size_t index = firsts[item - wholes];
        for (const Rect box : scene.boxes) use(index++, detail::cutOut(picture, box, window));
    });
}

HAARVEST_DECL std::vector<GrayImage> cutSamples(const Positives& positives, Size window, Threads threads) {
    std::vector<GrayImage> samples(positives.count());
    io::forEachSample(
        positives, window, [&](std::size_t index, GrayImage&& sample) { samples[index] = std::move(sample); },
        threads);
    return samples;
}

}  // namespace haarvest::io
