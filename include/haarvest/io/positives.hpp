#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <haarvest/core/geometry.hpp>
#include <haarvest/core/threads.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/io/image_files.hpp>
#include <string>
#include <vector>

namespace haarvest::io {

/// Which pictures to take from a data set that is divided into train, validation and test. One that is not
/// divided is taken whole.
enum class Split {
    usual,  ///< `train` for `readPositives`, and `test` for `readScenes`
    train,
    validation,
    test  ///< or else `validation`. No picture is ever skipped, since that would change a score
};

struct InputOptions {
    /// The shape of the samples in .vec files. It may be left empty if they are square.
    Size window{};
    /// The class to take from annotations, by its name or number, or "*" for all. It may be left empty if
    /// there is only one.
    std::string label{};
    Threads threads{};
    /// Is told, on the calling thread, of what was passed over or put right.
    std::function<void(const std::string&)> note{};
    /// Checks each picture by decoding it, and not only by its header and end. Damage in the middle of a file
    /// then shows now instead of at its first use.
    bool decode = false;
    /// More classes to take, besides `label`.
    std::vector<std::string> labels{};
    /// Takes every class if none is named, where otherwise a set of several is refused.
    bool allClasses = false;
    Split split = Split::usual;
    /// Is told of what the user should look into. Without it, `note` is.
    std::function<void(const std::string&)> warn{};
    /// If it is set, a few missing or unreadable pictures and empty boxes are left out, and it is told of
    /// each. Otherwise they are errors.
    std::function<void(const std::string&)> skip{};
    /// Is told of each list, label file and picture of the input, as for an `OutputGuard`.
    std::function<void(const std::filesystem::path&)> uses{};
};

/// A picture with its objects marked. Boxes may cross the border.
struct Scene {
    std::filesystem::path file;
    Size size{};
    std::vector<Rect> boxes{};
    /// Crowds and difficult objects: neither positives nor background.
    std::vector<Rect> ignored{};
    /// The name of each box's class. Empty if no box of the picture has one.
    std::vector<std::string> labels{};
    /// A detector's score for each box, or none. The readers leave it empty.
    std::vector<double> scores{};
};

/// Examples of an object, in the three forms in which people keep them.
struct Positives {
    /// From .vec files; all have one size.
    std::vector<GrayImage> patches{};
    /// Pictures of one object each, at their own sizes.
    ImageFiles crops{};
    /// From annotations. Some may have no box.
    std::vector<Scene> scenes{};

    [[nodiscard]] std::size_t count() const {
        std::size_t total = patches.size() + crops.size();
        for (const Scene& scene : scenes) total += scene.boxes.size();
        return total;
    }
};

}  // namespace haarvest::io
