#include "samples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <haarvest/io/datasets/cut_samples.hpp>
#include <haarvest/io/detail/text.hpp>
#include <haarvest/io/vec_file.hpp>
#include <haarvest/training/synthesis/contact_sheet.hpp>

#include "console.hpp"
#include "inputs.hpp"

namespace cli {
namespace io = haarvest::io;
using haarvest::GrayImage;
using haarvest::Size;
using io::detail::counted;
using io::detail::textOf;

namespace {

io::Positives readSamples(const SamplesOptions& options) {
    if (!options.window.empty()) haarvest::detail::requireWindow(options.window);
    return readPositives(options.inputs, {.window = options.window, .label = options.label});
}

/// The window that was given, or else that of the .vec files; empty if there is neither.
Size windowFor(const io::Positives& positives, const SamplesOptions& options) {
    return positives.patches.empty() ? options.window : positives.patches[0].size();
}

/// A thumbnail in the shape of the median crop or box.
Size thumbnailFor(const io::Positives& positives) {
    std::vector<double> shapes;
    const auto add = [&](Size size) {
        shapes.push_back(std::clamp(1.0 * size.width / size.height, 0.125, 8.0));
    };
    for (std::size_t crop = 0; crop < positives.crops.size(); ++crop) add(positives.crops.imageSize(crop));
    for (const io::Scene& scene : positives.scenes) {
        for (const haarvest::Rect box : scene.boxes) add(box.size());
    }
    std::ranges::sort(shapes);
    const double stretch = std::sqrt(shapes[shapes.size() / 2]);
    return {static_cast<int>(std::lround(32 * stretch)), static_cast<int>(std::lround(32 / stretch))};
}

}  // namespace

void saveVec(const std::filesystem::path& path, std::span<const GrayImage> samples) {
    io::writeVec(path, samples);
    note(fmt::format("Wrote {} of {} to {}", counted(samples.size(), "sample"), textOf(samples[0].size()),
                     textOf(path)));
}

void saveSheet(std::span<const GrayImage> samples, const SamplesOptions& options) {
    io::writeImage(options.out, haarvest::detail::contactSheet(samples, options.count, options.zoom));
    note(fmt::format("Drew {} of {} on {}", std::min(options.count, samples.size()),
                     counted(samples.size(), "sample"), textOf(options.out)));
}

void mergeSamples(const SamplesOptions& options) {
    io::detail::checkWritable(options.out);
    const io::Positives positives = readSamples(options);
    const Size window = windowFor(positives, options);
    haarvest::detail::require(!window.empty(),
                              "the samples of a .vec file all have one size; give it with --window WxH");
    saveVec(options.out, io::detail::cutSamples(positives, window));
}

void extractSamples(const SamplesOptions& options) {
    const io::Positives positives = readSamples(options);
    const auto fileFor = [&](std::size_t index) { return options.out / fmt::format("{:06}.png", index + 1); };
    io::detail::makeFolder(options.out);
    for (std::size_t index = 0, count = positives.count(); index < count; ++index) {
        if (!std::filesystem::exists(fileFor(index))) continue;
        haarvest::detail::fail(textOf(fileFor(index)), ": exists already; extract into an empty folder");
    }
    io::detail::forEachSample(positives, options.window, {}, [&](std::size_t index, const GrayImage& sample) {
        io::writeImage(fileFor(index), sample);
    });
    note(fmt::format("Wrote {} to {}", counted(positives.count(), "picture"), textOf(options.out)));
}

void drawSamples(const SamplesOptions& options) {
    io::detail::checkWritable(options.out);
    const io::Positives positives = readSamples(options);
    const Size window = windowFor(positives, options);
    saveSheet(io::detail::cutSamples(positives, window.empty() ? thumbnailFor(positives) : window), options);
}

}  // namespace cli
