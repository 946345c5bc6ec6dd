// Fuzzes lists and VOC, YOLO, COCO and imglab annotations, each as a file and as a folder with pictures.

#include <filesystem>
#include <fuzz/target.hpp>
#include <haarvest/io/training_data.hpp>
#include <string>

using namespace haarvest;
namespace fs = std::filesystem;

namespace {

/// Deep, because pictures and class names are looked for in the folders above.
const fs::path home = "w/x/y/z";

struct Scratch : support::TempDir {
    Scratch() {
        for (const char* name : {"a.pgm", "b c.pgm", "images/d.pgm", "JPEGImages/e.pgm"})
            write(home / name, "P5 20 16 255\n" + std::string(320, 'x'));
    }
};

bool reads(const fs::path& path, const fs::path& root, const std::string& label) {
    io::detail::Dataset dataset = io::detail::readDataset(path);
    // Whatever else the input names is not ours to open.
    for (io::detail::Entry& entry : dataset.entries) {
        if (!entry.file.lexically_normal().string().starts_with(root.string())) entry.file.clear();
    }
    io::detail::keepWantedClasses({&dataset, 1}, {.label = label});
    std::vector<io::Scene> scenes = io::detail::scenesOf(dataset, {.threads = 1});
    io::detail::sortScenes(scenes);
    for (const io::Scene& scene : scenes) {
        for (const Rect box : scene.boxes) {
            fuzz::expect(!intersection(box, {0, 0, 20, 16}).empty() && box.width <= 160 && box.height <= 128,
                         "a box meets its picture and is within the limit");
        }
    }
    return dataset.problems.empty() && !scenes.empty();
}

}  // namespace

bool fuzz::accepts(const std::string& bytes) {
    static const Scratch scratch;
    const Unpacked input(bytes, scratch, home,
                         {"list.txt", "a.txt", "labels/d.txt", "classes.txt", "data.yaml", "a.xml",
                          "Annotations/e.xml", "set.xml", "set.json"});
    if (input.files.empty()) return false;
    reads(scratch / home, scratch.path(), "cat");
    return reads(input.files[0], scratch.path(), "*");
}
