#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <haarvest/detection/class_evaluation.hpp>

#include "binding.hpp"
#include "model.hpp"

namespace binding {
namespace {

using namespace haarvest;
using Outcome = Evaluation::Outcome;

// An evaluation changes only under the interpreter's lock, which is all that guards it.

void add(Evaluation& self, const Boxes& boxes, const Numbers& scores, const Boxes& truth,
         const Boxes& ignored) {
    std::vector<Detection> found;
    for (const Rect box : binding::fromBoxArray(boxes)) found.push_back({box, 1, scores(found.size())});
    self.add(std::move(found), binding::fromBoxArray(truth), binding::fromBoxArray(ignored));
}

nb::tuple toTuple(const OperatingPoint& point) {
    return nb::make_tuple(point.threshold, point.hits, point.falseAlarms, point.recall, point.precision,
                          point.f1());
}

nb::list toList(const std::vector<Outcome>& outcomes) {
    nb::list list;
    for (const Outcome& one : outcomes) {
        list.append(nb::make_tuple(
            one.image, nb::make_tuple(one.box.x, one.box.y, one.box.width, one.box.height), one.score));
    }
    return list;
}

nb::list curveOf(const Evaluation& self) {
    nb::list points;
    for (const OperatingPoint& point : self.curve()) points.append(toTuple(point));
    return points;
}

/// Scores a model as `haarvest eval` does: all its boxes, and apart from them those that it gives by default.
class Scorer {
public:
    Scorer(const Model& model, double minOverlap, const nb::dict& settings)
        : model_(model),
          options_(binding::detectOptionsOf(settings)),
          all_(model.detector.labels().size(), minOverlap),
          kept_(all_) {}

    void add(const Pixels& pixels, bool bgr, const Boxes& truth, const Boxes& ignored,
             const std::vector<std::string>& labels) {
        const std::vector<Rect> objects = binding::fromBoxArray(truth);
        const std::vector<Rect> excused = binding::fromBoxArray(ignored);
        const std::vector<int> classes =
            haarvest::classesAmong(model_.detector.labels(), labels, objects.size());
        DetectOptions weakToo = options_;
        weakToo.all = true;
        std::vector<LabeledDetection> found = model_.search(pixels, bgr, weakToo);
        all_.add(found, objects, classes, excused);
        std::erase_if(found, [&](const Detection& one) { return !model_.detector.keeps(one, options_); });
        kept_.add(found, objects, classes, excused);
    }

    [[nodiscard]] nb::tuple result() const {
        return nb::make_tuple(all_.averagePrecision(), toTuple(kept_.pooled().curve().back()), all_.pooled(),
                              std::vector(all_.classes()));
    }

private:
    const Model& model_;
    DetectOptions options_;
    ClassEvaluation all_;
    ClassEvaluation kept_;
};

}  // namespace

void bindEvaluation(nb::module_& module) {
    nb::class_<Scorer>(module, "Scorer")
        .def(nb::init<const Model&, double, const nb::dict&>(), nb::keep_alive<1, 2>())
        .def("add", &Scorer::add)
        .def("result", &Scorer::result);
    nb::class_<Evaluation>(module, "Evaluation")
        .def(nb::init<double>())
        .def("add", add)
        .def("images", &Evaluation::images)
        .def("objects", &Evaluation::objects)
        .def("average_precision", &Evaluation::averagePrecision)
        .def("recall_at", &Evaluation::recallAt)
        .def("curve", curveOf)
        .def("best", [](const Evaluation& self) { return toTuple(self.best()); })
        .def("hits", [](const Evaluation& self) { return toList(self.hits()); })
        .def("misses", [](const Evaluation& self) { return toList(self.misses()); })
        .def("false_alarms", [](const Evaluation& self) { return toList(self.falseAlarms()); });
}

}  // namespace binding
