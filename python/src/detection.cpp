#include <algorithm>
#include <variant>

#include "binding.hpp"
#include "image_array.hpp"
#include "model.hpp"
#include "settings.hpp"
#include "workspaces.hpp"

namespace binding {

using namespace haarvest;

Model::Model(AnyModel model) : source(std::move(model)), detector(source) {}

std::vector<LabeledDetection> Model::search(const Pixels& pixels, bool bgr,
                                            const DetectOptions& options) const {
    WorkspaceLoan workspace;
    const Unlocked guard;
    Image packed;
    return detector.detectLabeled(binding::viewOf(pixels, bgr, packed), options, *workspace);
}

DetectOptions detectOptionsOf(const nb::dict& arguments) {
    const Settings settings(arguments);
    DetectOptions options;
    settings.read("min_score", options.minScore);
    settings.read("all", options.all);
    settings.read("min_size", options.minSize);
    settings.read("max_size", options.maxSize);
    settings.read("region", options.region);
    settings.read("mirror", options.mirror);
    settings.read("scale_factor", options.scaleFactor);
    settings.read("min_neighbors", options.minNeighbors);
    settings.read("step", options.step);
    settings.read("threads", options.threads);
    return options;
}

namespace {

nb::tuple detect(const Model& model, const Pixels& pixels, bool bgr, const nb::dict& settings) {
    const std::vector<LabeledDetection> found = model.search(pixels, bgr, binding::detectOptionsOf(settings));
    return nb::make_tuple(binding::toBoxArray(found, &Detection::box),
                          binding::toColumn(found, &Detection::score),
                          binding::toColumn(found, &LabeledDetection::label));
}

nb::tuple detectLikeOpenCv(const Model& model, const Pixels& pixels, bool bgr, bool levelWeights,
                           const nb::dict& arguments) {
    const Settings settings(arguments);
    // OpenCV has no rules for a channel model, which then runs by its own.
    DetectOptions options{.openCv = !std::holds_alternative<ChannelModel>(model.source),
                          .levelWeights = levelWeights};
    // It has no effect, but a size in its place is a common slip.
    double flags = 0;
    settings.read("flags", flags);
    settings.read("scaleFactor", options.scaleFactor);
    settings.read("minNeighbors", options.minNeighbors);
    settings.read("minSize", options.minSize);
    settings.read("maxSize", options.maxSize);
    settings.read("threads", options.threads);
    for (int* count : {&options.minNeighbors, &options.minSize.width, &options.minSize.height,
                       &options.maxSize.width, &options.maxSize.height}) {
        *count = std::max(*count, 0);
    }
    const std::vector<LabeledDetection> found = model.search(pixels, bgr, options);
    return nb::make_tuple(binding::toBoxArray(found, &Detection::box),
                          binding::toColumn(found, &Detection::neighbors),
                          binding::toColumn(found, &Detection::score));
}

}  // namespace

void bindDetection(nb::module_& module) {
    module.def("detect", detect);
    module.def("detect_like_opencv", detectLikeOpenCv);
    // A workspace survives a fork, but Python would warn of its threads.
    const nb::object registerAtFork = nb::getattr(nb::module_::import_("os"), "register_at_fork", nb::none());
    if (!registerAtFork.is_none())
        registerAtFork(nb::arg("before") = nb::cpp_function(WorkspaceLoan::releaseIdle));
}

}  // namespace binding
