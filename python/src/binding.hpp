#pragma once

// What the files of the module share. python/haarvest has the documented interface, and _core.pyi this one.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <concepts>
#include <cstddef>
#include <functional>
#include <haarvest/core/geometry.hpp>
#include <haarvest/grouping/rect_as.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter_lock.hpp"

namespace binding {

namespace nb = nanobind;

void bindDatasets(nb::module_& module);
void bindDetection(nb::module_& module);
void bindEvaluation(nb::module_& module);
void bindGrouping(nb::module_& module);
void bindModels(nb::module_& module);
void bindTraining(nb::module_& module);

using Boxes = nb::ndarray<const double, nb::shape<-1, 4>, nb::c_contig, nb::device::cpu>;
using Numbers = nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// Bytes that are not UTF-8, as a file's name may have, are shown as escapes.
inline nb::str toText(std::string_view text) {
    PyObject* decoded =
        PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "backslashreplace");
    if (decoded == nullptr) throw nb::python_error();
    return nb::steal<nb::str>(decoded);
}

inline nb::list toTexts(const std::vector<std::string>& texts) {
    nb::list list;
    for (const std::string& text : texts) list.append(binding::toText(text));
    return list;
}

/// A new NumPy array, with a copy of the values.
template <class Number>
nb::object toArray(const std::vector<Number>& values, std::initializer_list<std::size_t> shape) {
    // An array without data cannot be exported, even if it is empty.
    Number none{};
    Number* data = values.empty() ? &none : const_cast<Number*>(values.data());
    return nb::ndarray<nb::numpy, Number>(data, shape).cast(nb::rv_policy::copy);
}

template <class Number>
nb::object toArray(const std::vector<Number>& values) {
    return binding::toArray(values, {values.size()});
}

/// One member of each item, as an array.
template <class Item, class Number, class Base>
nb::object toColumn(const std::vector<Item>& items, Number Base::* member) {
    std::vector<Number> values;
    values.reserve(items.size());
    for (const Item& item : items) values.push_back(item.*member);
    return binding::toArray(values);
}

/// A row of x, y, width and height for each item, or for a member of each.
template <class Item, class BoxOf = std::identity>
nb::object toBoxArray(const std::vector<Item>& items, BoxOf boxOf = {}) {
    std::vector<decltype(std::invoke(boxOf, items[0]).x)> values;
    values.reserve(4 * items.size());
    for (const Item& item : items) {
        const auto& box = std::invoke(boxOf, item);
        values.insert(values.end(), {box.x, box.y, box.width, box.height});
    }
    return binding::toArray(values, {items.size(), 4});
}

/// Rounds for an integer type, and refuses what does not fit it.
template <class Box = haarvest::Rect>
std::vector<Box> fromBoxArray(const Boxes& array) {
    std::vector<Box> boxes(array.shape(0));
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const haarvest::BasicRect<double> row{array(i, 0), array(i, 1), array(i, 2), array(i, 3)};
        if constexpr (std::floating_point<decltype(Box::x)>) {
            boxes[i] = {row.x, row.y, row.width, row.height};
        } else {
            boxes[i] = haarvest::rectAs<Box>(row);
        }
    }
    return boxes;
}

}  // namespace binding
