#include <nanobind/stl/optional.h>

#include <haarvest/grouping.hpp>
#include <numeric>
#include <optional>
#include <span>

#include "binding.hpp"
#include "settings.hpp"

namespace binding {
namespace {

using namespace haarvest;
using Reaches = nb::ndarray<const double, nb::shape<-1, -1, 2>, nb::c_contig, nb::device::cpu>;

/// A box that knows which of the caller's items it stands for.
template <class Coordinate>
struct Numbered {
    Coordinate x{}, y{}, width{}, height{};
    int index = 0;
};

/// Python's function on Python's items, which the library sees by their numbers.
struct Callback {
    static constexpr bool symmetric = true;

    nb::tuple items;
    nb::callable function;
    bool eitherOrder;
    std::optional<Reaches> reaches;

    static std::size_t indexOf(int item) { return static_cast<std::size_t>(item); }
    template <class Coordinate>
    static std::size_t indexOf(const Numbered<Coordinate>& item) {
        return indexOf(item.index);
    }

    template <class Item>
    bool operator()(const Item& a, const Item& b) const {
        return holds(indexOf(a), indexOf(b)) || (!eitherOrder && holds(indexOf(b), indexOf(a)));
    }

    /// The axes that are not given, perhaps all, meet everything.
    template <class Item>
    [[nodiscard]] std::array<Interval, 4> reach(const Item& item) const {
        std::array<Interval, 4> intervals{};
        for (std::size_t axis = 0; reaches && axis < reaches->shape(1); ++axis)
            intervals.at(axis) = {(*reaches)(indexOf(item), axis, 0), (*reaches)(indexOf(item), axis, 1)};
        return intervals;
    }

    [[nodiscard]] bool holds(std::size_t a, std::size_t b) const {
        // A function that is written in C would never let Ctrl-C through.
        if (PyErr_CheckSignals() != 0) throw nb::python_error();
        return static_cast<bool>(nb::bool_(function(items[a], items[b])));
    }

    [[nodiscard]] std::vector<int> numbers() const {
        std::vector<int> all(items.size());
        std::iota(all.begin(), all.end(), 0);
        return all;
    }
};

/// Calls `use` with the library's predicate of that name, without the lock.
template <class Use>
auto withBuiltIn(const std::string& name, double value, Use use) {
    const Unlocked guard;
    if (name == "SimilarRects") return use(SimilarRects(value));
    if (name == "OverlappingRects") return use(OverlappingRects(value));
    return use(ContainedRects(value));
}

std::span<const double> spanOf(const Numbers& numbers) {
    return {numbers.data(), numbers.size()};
}

nb::tuple toTuple(const Partition& classes) {
    return nb::make_tuple(binding::toArray(classes.labels), classes.count);
}

template <class Box>
nb::tuple toTuple(const Grouping<Box>& grouping) {
    return nb::make_tuple(binding::toBoxArray(grouping.groups, &Group<Box>::box),
                          binding::toColumn(grouping.groups, &Group<Box>::size),
                          binding::toColumn(grouping.groups, &Group<Box>::best),
                          binding::toArray(grouping.labels));
}

SuppressOptions suppressOptionsOf(const Settings& settings) {
    SuppressOptions options;
    settings.read("min_score", options.scoreThreshold);
    settings.read("max_count", options.maxCount);
    return options;
}

GroupOptions groupOptionsOf(const Settings& settings) {
    GroupOptions options;
    settings.read("min_members", options.minMembers);
    settings.read("nested_margin", options.nestedMargin);
    settings.choose("merge", options.merge,
                    {{"mean", Merge::mean},
                     {"weighted_mean", Merge::weightedMean},
                     {"enclosing", Merge::enclosing},
                     {"best", Merge::best}});
    return options;
}

template <class Coordinate>
nb::tuple groupByBuiltIn(const Boxes& array, const Numbers& scores, const std::string& name, double value,
                         const GroupOptions& options) {
    return toTuple(withBuiltIn(name, value, [&](auto predicate) {
        return haarvest::groupBoxes(binding::fromBoxArray<BasicRect<Coordinate>>(array), spanOf(scores),
                                    predicate, options);
    }));
}

template <class Coordinate>
nb::tuple groupByCallback(const Boxes& array, const Numbers& scores, const Callback& callback,
                          const GroupOptions& options) {
    std::vector<Numbered<Coordinate>> boxes = binding::fromBoxArray<Numbered<Coordinate>>(array);
    for (std::size_t i = 0; i < boxes.size(); ++i) boxes[i].index = static_cast<int>(i);
    return toTuple(haarvest::groupBoxes(boxes, spanOf(scores), callback, options));
}

void bindBuiltIns(nb::module_& module) {
    module.def("partition_boxes", [](const Boxes& boxes, const std::string& name, double value) {
        return toTuple(withBuiltIn(name, value, [&](auto predicate) {
            return haarvest::partition(binding::fromBoxArray<BasicRect<double>>(boxes), predicate);
        }));
    });
    module.def("suppress_boxes", [](const Boxes& boxes, const Numbers& scores, const std::string& name,
                                    double value, const nb::dict& settings) {
        const SuppressOptions options = suppressOptionsOf(Settings(settings));
        return binding::toArray(withBuiltIn(name, value, [&](auto predicate) {
            return haarvest::suppressNonMaxima(binding::fromBoxArray<BasicRect<double>>(boxes),
                                               spanOf(scores), predicate, options);
        }));
    });
    module.def("group_boxes", [](const Boxes& boxes, bool whole, const Numbers& scores,
                                 const std::string& name, double value, const nb::dict& settings) {
        const auto group = whole ? groupByBuiltIn<int> : groupByBuiltIn<double>;
        return group(boxes, scores, name, value, groupOptionsOf(Settings(settings)));
    });
}

void bindCallbacks(nb::module_& module) {
    nb::class_<Callback>(module, "Callback")
        .def(nb::init<nb::tuple, nb::callable, bool, std::optional<Reaches>>(), nb::arg("items"),
             nb::arg("function"), nb::arg("symmetric"), nb::arg("reaches").none())
        .def("partition",
             [](const Callback& self) { return toTuple(haarvest::partition(self.numbers(), self)); })
        .def("suppress",
             [](const Callback& self, const Numbers& scores, const nb::dict& settings) {
                 return binding::toArray(haarvest::suppressNonMaxima(self.numbers(), spanOf(scores), self,
                                                                     suppressOptionsOf(Settings(settings))));
             })
        .def("group", [](const Callback& self, const Boxes& boxes, bool whole, const Numbers& scores,
                         const nb::dict& settings) {
            const auto group = whole ? groupByCallback<int> : groupByCallback<double>;
            return group(boxes, scores, self, groupOptionsOf(Settings(settings)));
        });
}

nb::tuple groupLikeOpenCv(const Boxes& array, const nb::dict& arguments) {
    const Settings settings(arguments);
    int threshold = 0;
    double eps = 0.2;
    settings.read("groupThreshold", threshold);
    settings.read("eps", eps);
    std::vector<Rect> rects = binding::fromBoxArray(array);
    std::vector<int> weights;
    binding::unlocked([&] { haarvest::groupRectangles(rects, weights, threshold, eps); });
    return nb::make_tuple(binding::toBoxArray(rects), binding::toArray(weights));
}

}  // namespace

void bindGrouping(nb::module_& module) {
    bindBuiltIns(module);
    bindCallbacks(module);
    module.def("group_rectangles", groupLikeOpenCv);
}

}  // namespace binding
