#include "createsamples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <haarvest/io/samples.hpp>
#include <stdexcept>
#include <vector>

#include "console.hpp"
#include "inputs.hpp"
#include "outputs.hpp"
#include "samples.hpp"

namespace cli {
namespace {

namespace io = haarvest::io;
using haarvest::GrayImage;

io::ImageFiles backgroundsOf(const CreateSamplesOptions& options) {
    return options.backgrounds.empty() ? io::ImageFiles() : readBackgrounds({options.backgrounds});
}

void writeTestPictures(const CreateSamplesOptions& options) {
    addOutput(options.info);
    const std::size_t count =
        io::writeTestPictures(options.info, options.image, backgroundsOf(options), options.synthesis);
    note(fmt::format("Wrote {}, listed in {}", counted(count, "picture"), options.info.string()));
}

std::vector<GrayImage> markedSamples(const CreateSamplesOptions& options) {
    io::Positives positives{
        .scenes = readScenes(options.info, {.label = options.label, .split = io::Split::train})};
    const std::size_t marked = positives.count();
    if (marked == 0)
        throw haarvest::Error(options.info.string() + ": marks no object; give a list with boxes");
    std::size_t room = options.synthesis.count;
    if (marked > room)
        warn(fmt::format("only the first {} of {} boxes are taken; give -num {} for all", room, marked,
                         marked));
    for (io::Scene& scene : positives.scenes) {
        scene.boxes.resize(std::min(scene.boxes.size(), room));
        room -= scene.boxes.size();
    }
    return io::cutSamples(positives, options.synthesis.window);
}

/// Stands in for the window that opencv_createsamples opens.
void show(const std::vector<GrayImage>& samples, const CreateSamplesOptions& options) {
    if (samples.empty()) throw haarvest::Error(options.vec.string() + ": holds no sample to show");
    SamplesOptions sheet;
    sheet.out = std::filesystem::path(options.vec) += ".png";
    if (options.show > 0) sheet.zoom = static_cast<int>(std::ceil(options.show));
    addOutput(sheet.out);
    saveSheet(samples, sheet);
}

}  // namespace

void createSamples(CreateSamplesOptions options) {
    options.synthesis.note = note;
    io::checkSampleSize(options.synthesis.window);
    const bool hasImage = !options.image.empty();
    addInput(options.image);
    if (options.vec.empty()) {
        if (hasImage && !options.backgrounds.empty() && !options.info.empty())
            return writeTestPictures(options);
        throw std::invalid_argument(
            "give -img and -vec, or -info and -vec, or -img, -bg and -info, or -vec alone; "
            "see 'haarvest createsamples --help'");
    }
    if (!hasImage && options.info.empty())
        return show(readPositives({options.vec}, {.window = options.synthesis.window}).patches, options);
    prepareOutput(options.vec);
    const std::vector<GrayImage> samples =
        hasImage ? io::distortedSamples(options.image, backgroundsOf(options), options.synthesis)
                 : markedSamples(options);
    saveVec(options.vec, samples);
    if (options.show > 0) show(samples, options);
}

}  // namespace cli
