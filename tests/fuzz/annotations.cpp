// Fuzzes lists and annotations of every format, each as a file and as a folder with pictures.

#include <algorithm>
#include <filesystem>
#include <fuzz/target.hpp>
#include <haarvest/io/datasets/gather.hpp>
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

/// A set's description is followed into folders, so it must name none outside the scratch folder.
bool mayLeadOutside(const fs::path& file) {
    if (!io::detail::mayBeYoloConfig(file)) return false;
    const std::string text = ' ' + io::detail::decodeText(support::readFile(file)).value_or("");
    const auto startsAtRoot = [](char before, char letter) {
        return letter == '/' && (before < 'a' || before > 'z');
    };
    return io::detail::mentionsAny(text, {"..", "\\"}) ||
           std::ranges::adjacent_find(text, startsAtRoot) != text.end();
}

bool checks(io::detail::Dataset& dataset, const fs::path& root, const std::string& label) {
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
    return dataset.problems.empty() && dataset.badPictures.empty() &&
           (dataset.isCommentary || !scenes.empty());
}

bool reads(const fs::path& path, const fs::path& root, const std::string& label) {
    bool isSound = true;
    for (io::detail::Dataset& dataset : io::detail::readSplit(path, io::detail::testSplit))
        isSound = checks(dataset, root, label) && isSound;
    return isSound;
}

}  // namespace

bool fuzz::accepts(const std::string& bytes) {
    static const Scratch scratch;
    const Unpacked input(
        bytes, scratch, home,
        {"list.txt", "a.txt", "labels/d.txt", "classes.txt", "data.yaml", "a.xml", "Annotations/e.xml",
         "set.xml", "set.json", "a.json", "set.csv", "obj.data", "train.txt", "val.txt"});
    if (input.files.empty() || std::ranges::any_of(input.files, mayLeadOutside)) return false;
    reads(scratch / home, scratch.path(), "cat");
    return reads(input.files[0], scratch.path(), "*");
}
