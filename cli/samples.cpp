#include "samples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <haarvest/io/output_files.hpp>
#include <haarvest/io/samples.hpp>
#include <haarvest/io/vec_file.hpp>
#include <haarvest/training/synthesis/contact_sheet.hpp>
#include <stdexcept>
#include <system_error>

#include "console.hpp"
#include "inputs.hpp"
#include "outputs.hpp"

namespace cli {
namespace io = haarvest::io;
using haarvest::GrayImage;
using haarvest::Size;

namespace {

io::Positives readSamples(const SamplesOptions& options) {
    if (!options.window.empty()) io::checkSampleSize(options.window);
    return readPositives(options.inputs, {.window = options.window, .label = options.label});
}

/// The window that was given, or else that of the .vec files; empty if there is neither.
Size windowFor(const io::Positives& positives, const SamplesOptions& options) {
    return positives.patches.empty() ? options.window : positives.patches[0].size();
}

/// Samples that are only joined need no shape, and are read as single rows. Empty if there is other input.
Size rowFor(const std::vector<std::filesystem::path>& inputs) {
    int pixels = 0;
    for (const std::filesystem::path& input : inputs) {
        // A pipe can be read only once.
        std::error_code unknown;
        const int own = std::filesystem::is_other(input, unknown) ? 0 : samplePixelsOf(input);
        if (own == 0) return {};
        if (pixels != 0 && own != pixels) {
            throw haarvest::Error(
                fmt::format("{}: its samples have {} pixels, but those of {} have {}; only samples "
                            "of one size can be joined",
                            input.string(), own, inputs[0].string(), pixels));
        }
        pixels = own;
    }
    return {pixels, 1};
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
    const auto [width, height] = samples[0].size();
    note(fmt::format(
        "Wrote {} of {} to {}", counted(samples.size(), "sample"),
        height == 1 ? counted(static_cast<std::size_t>(width), "pixel") : fmt::format("{}x{}", width, height),
        path.string()));
}

void saveSheet(std::span<const GrayImage> samples, const SamplesOptions& options) {
    io::writeImage(options.out, haarvest::contactSheet(samples, options.count, options.zoom));
    note(fmt::format("Drew {} of {} on {}", std::min(options.count, samples.size()),
                     counted(samples.size(), "sample"), options.out.string()));
}

void mergeSamples(const SamplesOptions& options) {
    // A .vec file that is named goes into the result whole, so nothing is lost when it is replaced.
    const auto isOutput = [&](const std::filesystem::path& input) {
        std::error_code unknown;
        return extensionOf(input) == ".vec" && std::filesystem::equivalent(input, options.out, unknown);
    };
    std::ranges::any_of(options.inputs, isOutput) ? io::checkWritable(options.out)
                                                  : prepareOutput(options.out);
    const Size row = options.window.empty() ? rowFor(options.inputs) : Size{};
    const io::Positives positives =
        row.empty() ? readSamples(options) : readPositives(options.inputs, {.window = row});
    const Size window = windowFor(positives, options);
    if (window.empty())
        throw std::invalid_argument(
            "the samples of a .vec file all have one size; give it with --window WxH");
    saveVec(options.out, io::cutSamples(positives, window));
}

void extractSamples(const SamplesOptions& options) {
    const io::Positives positives = readSamples(options);
    const auto fileFor = [&](std::size_t index) { return options.out / fmt::format("{:06}.png", index + 1); };
    io::makeFolder(options.out);
    for (std::size_t index = 0, count = positives.count(); index < count; ++index) {
        if (!std::filesystem::exists(fileFor(index))) continue;
        throw haarvest::Error(fileFor(index).string() + ": exists already; extract into an empty folder");
    }
    io::forEachSample(positives, options.window, [&](std::size_t index, const GrayImage& sample) {
        io::writeImage(fileFor(index), sample);
    });
    note(fmt::format("Wrote {} to {}", counted(positives.count(), "picture"), options.out.string()));
}

void drawSamples(const SamplesOptions& options) {
    prepareOutput(options.out);
    const io::Positives positives = readSamples(options);
    const Size window = windowFor(positives, options);
    saveSheet(io::cutSamples(positives, window.empty() ? thumbnailFor(positives) : window), options);
}

}  // namespace cli
