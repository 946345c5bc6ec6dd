#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/io/image_files.hpp>
#include <haarvest/io/output_files.hpp>
#include <haarvest/io/synthetic_samples.hpp>
#include <haarvest/io/vec_file.hpp>
#include <haarvest/training/synthesis/distorter.hpp>
#include <haarvest/training/synthesis/sprite.hpp>
#include <mutex>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace haarvest::io {
namespace detail {

inline haarvest::detail::Random randomFor(const SynthesisOptions& options, std::size_t item) {
    return haarvest::detail::Random(haarvest::detail::mix(static_cast<std::uint64_t>(options.seed), item));
}

inline haarvest::detail::Distorter distorterFor(const fs::path& object, const SynthesisOptions& options) {
    haarvest::detail::requireWindow(options.window);
    try {
        if (const std::optional<Image> sprite = io::readSprite(object))
            return {haarvest::toGray(*sprite), options.distortion, haarvest::detail::alphaOf(*sprite)};
        return {io::readImage(object), options.distortion};
    } catch (const std::invalid_argument& error) {
        fail(textOf(object), ": ", error.what());
    }
}

/// The background colour, unless a sprite would vanish on it.
inline std::uint8_t flatGrayFor(const fs::path& object, const DistortionOptions& options) {
    const auto wanted = static_cast<std::uint8_t>(options.backgroundColor);
    const std::optional<Image> sprite = io::readSprite(object);
    if (!sprite) return wanted;
    const GrayImage gray = haarvest::toGray(*sprite);
    for (std::int64_t at = 0; at < gray.size().area(); ++at) {
        const bool isSeen = sprite->row(0)[4 * at + 3] >= 128;
        if (isSeen && std::abs(gray.row(0)[at] - wanted) > options.backgroundThreshold) return wanted;
    }
    return wanted < 128 ? 255 : 0;
}

/// The backgrounds that the window fits into, in a random order.
inline std::vector<fs::path> shuffledBackgrounds(const ImageFiles& files, const SynthesisOptions& options) {
    std::vector<fs::path> usable;
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (haarvest::detail::largestScale(files.imageSize(index), options.window) >= 1) {
            usable.push_back(files.path(index));
        } else if (options.note) {
            options.note(textOf(files.path(index)) + ": is smaller than the window, and is passed over");
        }
    }
    if (usable.empty())
        fail("no background is as large as the window, ", options.window, "; give larger ones");
    haarvest::detail::Random(static_cast<std::uint64_t>(options.seed)).shuffle(usable);
    return usable;
}

/// Such as "0001_0035_0120_0048_0048.jpg".
inline std::string testPictureName(std::size_t number, Rect box) {
    std::string name;
    for (const int value : {static_cast<int>(number), box.x, box.y, box.width, box.height}) {
        const std::string digits = std::to_string(value);
        name.append(name.empty() ? "" : "_").append(4 - (std::min)(digits.size(), std::size_t{4}), '0') +=
            digits;
    }
    return name + ".jpg";
}

/// Whether each line has the form that `writeTestPictures` gives it, so that no one's marks would be lost.
inline bool listsOnlyTestPictures(const fs::path& list) {
    std::istringstream lines(detail::readFile(list));
    for (std::string line; std::getline(lines, line);) {
        const std::string name = line.substr(0, line.find(".jpg "));
        if (name.find_first_not_of("0123456789_") != name.npos || std::ranges::count(name, '_') != 4)
            return false;
    }
    return true;
}

}  // namespace detail

HAARVEST_DECL std::vector<GrayImage> distortedSamples(const std::filesystem::path& object,
                                                      const ImageFiles& backgrounds,
                                                      const SynthesisOptions& options) {
    using haarvest::detail::Distorter;
    const Distorter distorter = detail::distorterFor(object, options);
    const std::size_t most = (detail::maxFileBytes - detail::VecFile::headerBytes) /
                             static_cast<std::size_t>(2 * options.window.area() + 1);
    haarvest::detail::require(options.count <= most, "there can be at most ", most,
                              " samples of this size, as a .vec file is limited to 2 GiB");
    std::vector<std::filesystem::path> usable;
    if (!backgrounds.empty()) usable = detail::shuffledBackgrounds(backgrounds, options);
    const std::uint8_t flat = detail::flatGrayFor(object, options.distortion);
    std::vector<GrayImage> samples(options.count, GrayImage(options.window, flat));
    // Decoding a background costs more than many samples, so each serves a group of them.
    constexpr std::size_t smallestGroup = 8;
    std::size_t groups = (options.count + smallestGroup - 1) / smallestGroup;
    if (!usable.empty()) groups = (std::min)(groups, usable.size());
    haarvest::detail::Workers(options.threads)
        .forEach(groups, [&](std::size_t group, std::size_t /*worker*/) {
            const GrayImage background = usable.empty() ? GrayImage() : io::readImage(usable[group]);
            for (std::size_t index = group; index < samples.size(); index += groups) {
                haarvest::detail::Random random = detail::randomFor(options, index);
                if (!usable.empty())
                    samples[index] = haarvest::detail::randomBackdrop(background, options.window, random);
                distorter.draw(samples[index], {0, 0, options.window.width, options.window.height},
                               Distorter::Framing::original, random);
            }
        });
    return samples;
}

HAARVEST_DECL std::size_t writeTestPictures(const std::filesystem::path& list,
                                            const std::filesystem::path& object,
                                            const ImageFiles& backgrounds, const SynthesisOptions& options) {
    using haarvest::detail::Distorter;
    const Distorter distorter = detail::distorterFor(object, options);
    const std::vector<std::filesystem::path> usable = detail::shuffledBackgrounds(backgrounds, options);
    const std::filesystem::path folder = list.parent_path();
    if (!folder.empty()) detail::makeFolder(folder);
    detail::checkWritable(list);
    if (detail::descriptorOf(list) < 0 && !detail::identityOf(list).empty() &&
        !detail::listsOnlyTestPictures(list)) {
        detail::fail(detail::textOf(list),
                     ": the list of test pictures would replace this file, which is not one; ",
                     "remove it, or write to another place");
    }
    std::vector<std::string> lines((std::min)(options.count, usable.size()));
    std::mutex mutex;
    OutputGuard guard;
    guard.addInput(object);
    for (const std::filesystem::path& background : usable) guard.addInput(background);
    haarvest::detail::Workers(options.threads)
        .forEach(lines.size(), [&](std::size_t index, std::size_t /*worker*/) {
            haarvest::detail::Random random = detail::randomFor(options, index);
            GrayImage picture = io::readImage(usable[index]);
            const Rect box =
                haarvest::detail::randomPlacement(picture.size(), options.window, options.maxScale, random);
            distorter.draw(picture, box, Distorter::Framing::outline, random);
            const std::string name = detail::testPictureName(index + 1, box);
            {
                const std::lock_guard lock(mutex);
                guard.addOutput(folder / name);
            }
            io::writeImage(folder / name, picture);
            lines[index] =
                detail::concat(name, " 1 ", box.x, ' ', box.y, ' ', box.width, ' ', box.height, '\n');
        });
    std::string text;
    for (const std::string& line : lines) text += line;
    io::writeFile(list, text);
    return lines.size();
}

}  // namespace haarvest::io
