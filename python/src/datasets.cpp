#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/pair.h>

#include <filesystem>
#include <haarvest/io/training_data.hpp>
#include <haarvest/io/training_set.hpp>
#include <memory>

#include "binding.hpp"
#include "examples.hpp"
#include "image_array.hpp"
#include "settings.hpp"

namespace binding {
namespace {

using namespace haarvest;
using Path = std::filesystem::path;

nb::object readImage(const Path& path, bool bgr, bool gray) {
    auto image = binding::unlocked([&] {
        auto read = std::make_unique<Image>(gray ? Image(io::readImage(path)) : io::readColorImage(path));
        if (!bgr || read->format() == PixelFormat::gray) return read;
        std::uint8_t* const end = read->row(read->size().height);
        for (std::uint8_t* pixel = read->row(0); pixel != end; pixel += 3) std::swap(pixel[0], pixel[2]);
        return read;
    });
    const std::array<std::size_t, 3> shape = {static_cast<std::size_t>(image->size().height),
                                              static_cast<std::size_t>(image->size().width), 3};
    const nb::capsule owner(image.get(), [](void* owned) noexcept { delete static_cast<Image*>(owned); });
    Image& owned = *image.release();
    const std::size_t axes = owned.format() == PixelFormat::gray ? 2 : 3;
    return nb::ndarray<nb::numpy, std::uint8_t>(owned.row(0), axes, shape.data(), owner).cast();
}

/// Passes what the user should look into to `warn`, with the lock.
io::InputOptions inputOptionsOf(const Settings& settings, nb::handle warn) {
    const auto tell = [warn](const std::string& text) {
        const Unlocked::Pause lock;
        warn(binding::toText(text));
    };
    io::InputOptions options{.allClasses = true, .warn = tell, .skip = [tell](const std::string& fault) {
                                 tell("skipped " + fault);
                             }};
    settings.read("window", options.window);
    settings.read("threads", options.threads);
    settings.read("classes", options.labels);
    settings.read("all_classes", options.allClasses);
    settings.choose(
        "split", options.split,
        {{"train", io::Split::train}, {"validation", io::Split::validation}, {"test", io::Split::test}});
    return options;
}

nb::list readScenes(const Path& path, const nb::dict& settings, const nb::callable& warn) {
    const io::InputOptions options = inputOptionsOf(Settings(settings), warn);
    nb::list scenes;
    for (const io::Scene& scene : binding::unlocked([&] { return io::readScenes(path, options); })) {
        scenes.append(nb::make_tuple(scene.file, binding::toBoxArray(scene.boxes),
                                     binding::toTexts(scene.labels), binding::toBoxArray(scene.ignored)));
    }
    return scenes;
}

/// `onlySplit` takes just the validation splits that the paths have.
Examples readExamples(const std::vector<Path>& paths, bool onlySplit, const nb::dict& settings,
                      const nb::callable& warn) {
    io::InputOptions options = inputOptionsOf(Settings(settings), warn);
    // Damage then shows at once, and not in the middle of the training.
    options.decode = true;
    const Unlocked guard;
    io::Positives positives =
        onlySplit ? io::readValidation(paths, options) : io::readPositives(paths, options);
    Examples examples;
    examples.patchSize = positives.patches.empty() ? Size{} : positives.patches[0].size();
    examples.set = io::trainingSetOf(std::move(positives));
    return examples;
}

void readBackgrounds(Examples& self, const std::vector<Path>& paths, const nb::dict& settings,
                     const nb::callable& warn) {
    io::InputOptions options = inputOptionsOf(Settings(settings), warn);
    options.decode = true;
    binding::unlocked([&] { self.set.addBackgrounds(io::readBackgrounds(paths, options)); });
}

std::vector<Annotation> annotationsOf(const nb::list& marks) {
    std::vector<Annotation> annotations;
    for (const nb::handle mark : marks) {
        annotations.push_back({binding::fromBoxArray(nb::cast<Boxes>(mark[0])),
                               binding::fromBoxArray(nb::cast<Boxes>(mark[1])),
                               nb::cast<std::vector<std::string>>(mark[2])});
    }
    return annotations;
}

template <class Images>
void add(Examples& self, Images images, const std::string& role, const nb::list& marks) {
    std::vector<Annotation> annotations = annotationsOf(marks);
    const Unlocked guard;
    if (role == "scenes") return self.set.addScenes(std::move(images), std::move(annotations));
    if (role == "crops") return self.set.addCrops(std::move(images));
    self.set.addBackgrounds(std::move(images));
}

void addFiles(Examples& self, const std::vector<Path>& paths, const std::string& role,
              const nb::list& marks) {
    add(self, io::ImageFiles(paths), role, marks);
}

void addArrays(Examples& self, const std::vector<std::pair<Pixels, bool>>& pictures, const std::string& role,
               const nb::list& marks) {
    std::vector<ImageView> views;
    views.reserve(pictures.size());
    for (const auto& [pixels, bgr] : pictures)
        views.push_back(binding::viewOf(self.arrays.emplace_back(pixels), bgr, self.packed.emplace_back()));
    add(self, std::move(views), role, marks);
}

}  // namespace

void bindDatasets(nb::module_& module) {
    module.def("read_image", readImage);
    module.def("read_scenes", readScenes);
    module.def("read_examples", readExamples);
    nb::class_<Examples>(module, "Examples")
        .def(nb::init<>())
        .def("read_backgrounds", readBackgrounds)
        .def("add_files", addFiles)
        .def("add_arrays", addArrays);
}

}  // namespace binding
