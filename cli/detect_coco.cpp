#include "detect_coco.hpp"

#include <filesystem>
#include <haarvest/io/coco_file.hpp>
#include <set>
#include <utility>

#include "console.hpp"
#include "outputs.hpp"

namespace cli {

namespace fs = std::filesystem;
namespace io = haarvest::io;

CocoOutput::CocoOutput(const DetectCommand& command, std::span<const DetectInput> inputs,
                       std::vector<std::string> labels)
    : file_(command.cocoFile), labels_(std::move(labels)), scenes_(inputs.size()) {
    for (const DetectInput& input : inputs) {
        if (!input.isStream) continue;
        throw haarvest::Error(
            (input.file == "-" ? "standard input" : input.file) +
            ": COCO names picture files, and a stream has none; save its frames first, as with "
            "'ffmpeg -i film.mp4 frames/%06d.png', or use --format json");
    }
    static_cast<void>(io::cocoText({}, {.classes = labels_}));
    if (file_.empty()) return;
    for (const std::string& path : command.images) addInput(path);
    for (const DetectInput& input : inputs) addInput(input.file);
    prepareOutput(file_);
}

void CocoOutput::add(std::size_t input, const std::string& picture, const SearchResult& result) {
    io::Scene scene{picture, result.size};
    // A name that is refused only at the end would lose all the other pictures.
    static_cast<void>(
        io::cocoText({&scene, 1}, {.folder = file_.empty() ? "" : fs::path(file_).parent_path() / "."}));
    for (const haarvest::LabeledDetection& one : result.found) {
        scene.boxes.push_back(one.box);
        scene.labels.push_back(labels_[static_cast<std::size_t>(one.label)]);
        scene.scores.push_back(one.score);
    }
    scenes_[input] = std::move(scene);
}

void CocoOutput::finish() {
    std::set<fs::path> seen;
    std::vector<io::Scene> scenes;
    for (io::Scene& scene : scenes_) {
        if (scene.file.empty()) continue;
        const fs::path folder = fs::weakly_canonical(fs::absolute(scene.file).parent_path());
        if (seen.insert(folder / scene.file.filename()).second) scenes.push_back(std::move(scene));
    }
    // After nothing but errors, an earlier file is worth more than an empty one.
    if (scenes.empty()) return;
    if (file_.empty()) return print(io::cocoText(scenes, {.classes = labels_}));
    io::writeCoco(file_, scenes, {.classes = labels_});
    note("Wrote " + file_);
}

}  // namespace cli
