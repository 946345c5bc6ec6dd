#include "info.hpp"

#include <array>
#include <cstddef>
#include <haarvest/io/datasets/check_dataset.hpp>
#include <haarvest/io/input_error.hpp>
#include <set>

#include "console.hpp"
#include "facts.hpp"
#include "inputs.hpp"
#include "models.hpp"

namespace cli {
namespace {

namespace io = haarvest::io;
using io::detail::Dataset;
using io::detail::InputKind;
using io::detail::textOf;

const char* nameOf(InputKind kind) {
    constexpr std::array names = {"image", "image-folder", "image-list", "vec",   "info-list",
                                  "voc",   "yolo",         "coco",       "imglab"};
    return names.at(static_cast<std::size_t>(kind));
}

Facts factsOf(const io::detail::ModelSummary& model) {
    Facts facts = {{"kind", model.kind}};
    if (!model.format.empty()) facts["format"] = model.format;
    facts["features"] = model.featureType;
    if (!model.window.empty()) facts["window"] = textOf(model.window);
    if (model.counts) {
        facts["stages"] = model.counts->stages;
        facts["branches"] = model.counts->branches;
        facts["trees"] = model.counts->trees;
        facts["nodes"] = model.counts->nodes;
    }
    return facts;
}

void addSamples(Dataset& dataset, Facts& facts) {
    std::size_t samples = 0;
    std::set<int> pixels;
    std::set<std::string> windows;
    for (const std::filesystem::path& path : dataset.vecFiles) {
        dataset.attempt([&] {
            const io::detail::VecFile file = io::detail::openVec(path, dataset);
            samples += file.count();
            pixels.insert(file.pixels());
            const haarvest::Size square = file.squareShape();
            const haarvest::Size shape = square.empty() ? file.likelyShape() : square;
            if (!shape.empty()) windows.insert(textOf(shape));
        });
    }
    if (dataset.vecFiles.size() > 1) facts["files"] = dataset.vecFiles.size();
    facts["samples"] = samples;
    if (pixels.size() == 1) facts["pixels"] = *pixels.begin();
    if (pixels.size() == 1 && windows.size() == 1) facts["likely_window"] = *windows.begin();
}

void addBoxes(const Dataset& dataset, Facts& facts) {
    std::size_t boxes = 0;
    std::size_t ignored = 0;
    for (const io::detail::Entry& entry : dataset.entries) {
        boxes += entry.boxes.size();
        for (const io::detail::MarkedBox& box : entry.boxes) ignored += box.ignored ? 1 : 0;
    }
    facts["boxes"] = boxes;
    if (ignored > 0) facts["ignored"] = ignored;
    const auto classes = io::detail::countClasses(dataset);
    if (classes.size() > classes.count("")) facts["classes"] = classes;
}

Facts factsOf(Dataset dataset, bool check) {
    Facts facts = {{"kind", nameOf(dataset.kind)}};
    if (dataset.kind == InputKind::vec) {
        addSamples(dataset, facts);
    } else {
        facts["images"] = dataset.entries.size();
        if (dataset.hasBoxes()) addBoxes(dataset, facts);
        facts["missing"] = io::detail::countMissing(dataset);
    }
    if (dataset.kind == InputKind::image) {
        facts["size"] = textOf(io::ImageFiles({dataset.entries[0].file}).imageSize(0));
    }
    if (dataset.kind == InputKind::imageFolder && dataset.entries.empty()) facts["kind"] = "folder";
    for (const std::filesystem::path& file : dataset.annotationFiles)
        facts["annotation_files"].push_back(textOf(file));
    if (check) io::detail::scenesOf(dataset, {.label = std::string(io::detail::everyClass)});
    for (const std::string& line : dataset.notes) note(line);
    if (!dataset.problems.empty()) throw io::InputError(dataset.problems);
    return facts;
}

}  // namespace

void runInfo(const InfoOptions& options) {
    const std::optional<io::detail::ModelSummary> model = describeModel(options.path);
    printFacts(model ? factsOf(*model) : factsOf(readDataset(options.path), options.check), options.format);
}

}  // namespace cli
