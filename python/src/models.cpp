#include <nanobind/stl/filesystem.h>

#include <filesystem>
#include <haarvest/io/model_file.hpp>
#include <sstream>
#include <variant>

#include "binding.hpp"
#include "model.hpp"
#include "settings.hpp"

namespace binding {
namespace {

using namespace haarvest;
using Path = std::filesystem::path;

const char* featuresOf(const Model& model) {
    if (std::holds_alternative<ChannelModel>(model.source)) return "channels";
    if (std::holds_alternative<ImageCascade<HaarFeature>>(model.source)) return "haar";
    return std::holds_alternative<ImageCascade<LbpFeature>>(model.source) ? "lbp" : "hog";
}

nb::tuple load(const Path& path, const nb::dict& settings) {
    std::vector<std::string> notes;
    io::LoadOptions options{.note = [&](const std::string& note) { notes.push_back(note); }};
    Settings(settings).read("window", options.window);
    Model model = binding::unlocked([&] { return Model(io::loadModel(path, options)); });
    return nb::make_tuple(std::move(model), binding::toTexts(notes));
}

Model loadLikeOpenCv(const Path& path) {
    const Unlocked guard;
    return Model(io::loadModel(path, {.restoreAltTree = false}));
}

void save(const Model& model, const Path& path, bool forOpenCv) {
    const Unlocked guard;
    io::saveModel(path, model.source, forOpenCv ? io::CascadeFormat::openCv : io::CascadeFormat::haarvest);
}

nb::bytes stateOf(const Model& model) {
    std::ostringstream out;
    binding::unlocked(
        [&] { std::visit([&](const auto& typed) { haarvest::save(out, typed); }, model.source); });
    return nb::bytes(out.view().data(), out.view().size());
}

void restore(Model& model, const nb::bytes& state) {
    const std::string_view bytes(state.c_str(), state.size());
    binding::unlocked([&] { new (&model) Model(io::parseModel(bytes, {.restoreAltTree = false})); });
}

}  // namespace

void bindModels(nb::module_& module) {
    nb::class_<Model>(module, "Model")
        .def_prop_ro("features", featuresOf)
        .def_prop_ro("labels", [](const Model& model) { return binding::toTexts(model.detector.labels()); })
        .def_prop_ro("window",
                     [](const Model& model) {
                         return nb::make_tuple(model.detector.window().width, model.detector.window().height);
                     })
        .def_prop_ro("stages",
                     [](const Model& model) {
                         return std::visit(
                             [](const auto& typed) { return haarvest::cascadeOf(typed).cascade.size(); },
                             model.source);
                     })
        .def_prop_ro("sees_only_gray", [](const Model& model) { return model.detector.seesOnlyGray(); })
        .def("save", save)
        .def("__getstate__", stateOf)
        .def("__setstate__", restore);
    module.def("load", load);
    module.def("load_like_opencv", loadLikeOpenCv);
}

}  // namespace binding
