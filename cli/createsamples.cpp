#include "createsamples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <haarvest/io/datasets/cut_samples.hpp>
#include <haarvest/io/detail/text.hpp>
#include <haarvest/io/vec_file.hpp>
#include <vector>

#include "console.hpp"
#include "inputs.hpp"
#include "samples.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;
namespace io = haarvest::io;
using haarvest::GrayImage;
using haarvest::Rect;
using haarvest::detail::Distorter;
using haarvest::detail::Random;
using haarvest::detail::Workers;
using io::detail::counted;
using io::detail::textOf;

Random randomFor(const CreateSamplesOptions& options, std::size_t item) {
    return Random(haarvest::detail::mix(static_cast<std::uint64_t>(options.seed), item));
}

Distorter distorterFor(const CreateSamplesOptions& options) {
    try {
        return {io::readImage(options.image), options.distortion};
    } catch (const std::invalid_argument& error) {
        haarvest::detail::fail(textOf(options.image), ": ", error.what());
    }
}

/// The backgrounds that the window fits into, in a random order.
std::vector<fs::path> shuffledBackgrounds(const CreateSamplesOptions& options) {
    const io::ImageFiles files = readBackgrounds({options.backgrounds});
    std::vector<fs::path> usable;
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (haarvest::detail::largestScale(files.imageSize(index), options.window) >= 1) {
            usable.push_back(files.path(index));
        } else {
            note(textOf(files.path(index)) + ": is smaller than the window, and is passed over");
        }
    }
    if (usable.empty()) {
        haarvest::detail::fail(textOf(options.backgrounds), ": no picture is as large as the window, ",
                               textOf(options.window), "; give larger backgrounds");
    }
    Random(static_cast<std::uint64_t>(options.seed)).shuffle(usable);
    return usable;
}

std::vector<GrayImage> distortedCopies(const CreateSamplesOptions& options) {
    const Distorter distorter = distorterFor(options);
    const std::vector<fs::path> backgrounds =
        options.backgrounds.empty() ? std::vector<fs::path>() : shuffledBackgrounds(options);
    const auto flat = static_cast<std::uint8_t>(options.distortion.backgroundColor);
    std::vector<GrayImage> samples(options.count, GrayImage(options.window, flat));
    // Decoding a background costs more than many samples, so each serves a group of them.
    constexpr std::size_t smallestGroup = 8;
    std::size_t groups = (options.count + smallestGroup - 1) / smallestGroup;
    if (!backgrounds.empty()) groups = std::min(groups, backgrounds.size());
    Workers().forEach(groups, [&](std::size_t group, std::size_t) {
        const GrayImage background = backgrounds.empty() ? GrayImage() : io::readImage(backgrounds[group]);
        for (std::size_t index = group; index < samples.size(); index += groups) {
            Random random = randomFor(options, index);
            if (!backgrounds.empty())
                samples[index] = haarvest::detail::randomBackdrop(background, options.window, random);
            distorter.draw(samples[index], {0, 0, options.window.width, options.window.height},
                           Distorter::Framing::original, random);
        }
    });
    return samples;
}

void writeTestPictures(const CreateSamplesOptions& options) {
    const Distorter distorter = distorterFor(options);
    const std::vector<fs::path> backgrounds = shuffledBackgrounds(options);
    const fs::path folder = options.info.parent_path();
    if (!folder.empty()) io::detail::makeFolder(folder);
    io::detail::checkWritable(options.info);
    std::vector<std::string> lines(std::min(options.count, backgrounds.size()));
    Workers().forEach(lines.size(), [&](std::size_t index, std::size_t) {
        Random random = randomFor(options, index);
        GrayImage picture = io::readImage(backgrounds[index]);
        const Rect box =
            haarvest::detail::randomPlacement(picture.size(), options.window, options.maxScale, random);
        distorter.draw(picture, box, Distorter::Framing::outline, random);
        const std::string name =
            fmt::format("{:04}_{:04}_{:04}_{:04}_{:04}.jpg", index + 1, box.x, box.y, box.width, box.height);
        io::writeImage(folder / name, picture);
        lines[index] = fmt::format("{} 1 {} {} {} {}\n", name, box.x, box.y, box.width, box.height);
    });
    std::string list;
    for (const std::string& line : lines) list += line;
    io::detail::writeFileAtomically(options.info, list);
    note(fmt::format("Wrote {}, listed in {}", counted(lines.size(), "picture"), textOf(options.info)));
}

std::vector<GrayImage> markedSamples(const CreateSamplesOptions& options) {
    io::Positives positives{
        .scenes = readScenes(options.info, {.label = options.label, .split = io::Split::train})};
    const std::size_t marked = positives.count();
    if (marked == 0)
        haarvest::detail::fail(textOf(options.info), ": marks no object; give a list with boxes");
    if (marked > options.count) {
        warn(fmt::format("only the first {} of {} boxes are taken; give -num {} for all", options.count,
                         marked, marked));
    }
    std::size_t room = options.count;
    for (io::Scene& scene : positives.scenes) {
        scene.boxes.resize(std::min(scene.boxes.size(), room));
        room -= scene.boxes.size();
    }
    return io::detail::cutSamples(positives, options.window);
}

/// Stands in for the window that opencv_createsamples opens.
void show(const std::vector<GrayImage>& samples, const CreateSamplesOptions& options) {
    if (samples.empty()) haarvest::detail::fail(textOf(options.vec), ": holds no sample to show");
    SamplesOptions sheet;
    sheet.out = fs::path(options.vec) += ".png";
    if (options.show > 0) sheet.zoom = static_cast<int>(std::ceil(options.show));
    saveSheet(samples, sheet);
}

}  // namespace

void createSamples(const CreateSamplesOptions& options) {
    haarvest::detail::requireWindow(options.window);
    const bool hasImage = !options.image.empty();
    if (options.vec.empty()) {
        haarvest::detail::require(
            hasImage && !options.backgrounds.empty() && !options.info.empty(),
            "give -img and -vec, or -info and -vec, or -img, -bg and -info, or -vec alone; ",
            "see 'haarvest createsamples --help'");
        return writeTestPictures(options);
    }
    if (!hasImage && options.info.empty()) {
        return show(readPositives({options.vec}, {.window = options.window}).patches, options);
    }
    io::detail::checkWritable(options.vec);
    const std::size_t most = (io::detail::maxFileBytes - io::detail::VecFile::headerBytes) /
                             static_cast<std::size_t>(2 * options.window.area() + 1);
    haarvest::detail::require(!hasImage || options.count <= most, "-num can be at most ", most,
                              " for this window, as a .vec file is limited to 2 GiB");
    const std::vector<GrayImage> samples = hasImage ? distortedCopies(options) : markedSamples(options);
    saveVec(options.vec, samples);
    if (options.show > 0) show(samples, options);
}

}  // namespace cli
