#include <haarvest/detection/evaluation.hpp>

#include "binding.hpp"

namespace binding {
namespace {

using namespace haarvest;
using Outcome = Evaluation::Outcome;

// These keep the interpreter's lock, which is all that guards an evaluation.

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

}  // namespace

void bindEvaluation(nb::module_& module) {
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
