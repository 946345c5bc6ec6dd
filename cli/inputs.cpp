#include "inputs.hpp"

#include <fmt/format.h>

#include <haarvest/io/dataset_summary.hpp>
#include <haarvest/io/training_data.hpp>

#include "console.hpp"
#include "outputs.hpp"

namespace cli {
namespace io = haarvest::io;

namespace {

std::size_t skipped = 0;

std::string textOf(haarvest::Size size) {
    return fmt::format("{}x{}", size.width, size.height);
}

void addPictures(const io::DatasetSummary& summary, Facts& facts) {
    facts["images"] = summary.images;
    for (const auto& [name, pictures] : summary.splits) facts["splits"][name] = pictures;
    if (summary.hasBoxes) facts["boxes"] = summary.boxes;
    if (summary.ignored > 0) facts["ignored"] = summary.ignored;
    if (summary.emptyBoxes > 0) facts["empty_boxes"] = summary.emptyBoxes;
    if (!summary.classes.empty()) facts["classes"] = summary.classes;
    if (!summary.nameFiles.empty()) facts["names_from"] = summary.nameFiles;
    if (summary.unlabelled > 0) facts["unlabelled"] = summary.unlabelled;
    facts["missing"] = summary.missing;
    if (!summary.size.empty()) facts["size"] = textOf(summary.size);
    for (const std::filesystem::path& file : summary.annotationFiles)
        facts["annotation_files"].push_back(file.generic_string());
}

void addSamples(const io::DatasetSummary& summary, Facts& facts) {
    if (summary.vecFiles > 1) facts["files"] = summary.vecFiles;
    facts["samples"] = summary.samples;
    if (summary.pixels > 0) facts["pixels"] = summary.pixels;
    if (!summary.size.empty()) facts["likely_window"] = textOf(summary.size);
}

}  // namespace

io::InputOptions withNotes(io::InputOptions options) {
    options.note = note;
    options.warn = warn;
    options.uses = addInput;
    options.skip = [](const std::string& fault) {
        warn("skipped " + fault);
        ++skipped;
    };
    return options;
}

io::Positives readPositives(const std::vector<std::filesystem::path>& paths,
                            const io::InputOptions& options) {
    return io::readPositives(paths, withNotes(options));
}

io::Positives readValidation(const std::vector<std::filesystem::path>& given,
                             const std::vector<std::filesystem::path>& positives,
                             const io::InputOptions& options) {
    io::InputOptions validation = withNotes(options);
    validation.split = io::Split::validation;
    return given.empty() ? io::readValidation(positives, validation) : io::readPositives(given, validation);
}

io::ImageFiles readBackgrounds(const std::vector<std::filesystem::path>& paths,
                               const io::InputOptions& options) {
    return io::readBackgrounds(paths, withNotes(options));
}

std::vector<io::Scene> readScenes(const std::filesystem::path& path, const io::InputOptions& options) {
    return io::readScenes(path, withNotes(options));
}

std::vector<std::filesystem::path> picturesNamedBy(const std::filesystem::path& path) {
    return io::imagesNamedBy(path);
}

int samplePixelsOf(const std::filesystem::path& path) {
    return io::summarizeDataset(path).pixels;
}

Facts datasetFacts(const std::filesystem::path& path, bool check) {
    const io::DatasetSummary summary = io::summarizeDataset(path, withNotes({}), check);
    Facts facts = {{"kind", summary.kind}};
    (summary.kind == "vec" ? addSamples : addPictures)(summary, facts);
    return facts;
}

void readAll(std::initializer_list<std::function<void()>> readers) {
    std::vector<std::string> problems;
    for (const std::function<void()>& read : readers) {
        try {
            read();
        } catch (const io::InputError& error) {
            problems.insert(problems.end(), error.problems().begin(), error.problems().end());
        }
    }
    if (!problems.empty()) throw io::InputError(std::move(problems));
}

void reportSkipped() {
    if (skipped == 1) warn("1 bad entry of the input was skipped; it is named above");
    if (skipped > 1)
        warn(fmt::format("{} bad entries of the input were skipped; they are named above", skipped));
}

}  // namespace cli
