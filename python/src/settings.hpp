#pragma once

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <concepts>
#include <haarvest/core/threads.hpp>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "binding.hpp"

namespace binding {

/// Reads keyword arguments into the library's options. One that is missing or None leaves the library's
/// default, and one of a wrong type raises a TypeError that names it.
class Settings {
public:
    explicit Settings(nb::dict values) : values_(std::move(values)) {}

    void read(const char* name, int& field) const { convert(name, field, "an integer of 32 bits"); }
    void read(const char* name, double& field) const { convert(name, field, "a number"); }
    void read(const char* name, std::string& field) const { convert(name, field, "a string"); }
    void read(const char* name, std::vector<std::string>& field) const {
        convert(name, field, "a list of strings");
    }

    template <std::unsigned_integral Count>
    void read(const char* name, Count& field) const {
        convert(name, field, "an integer that is not negative");
    }

    void read(const char* name, bool& field) const {
        if (const nb::handle value = find(name)) field = static_cast<bool>(nb::bool_(value));
    }

    template <class Value>
    void read(const char* name, std::optional<Value>& field) const {
        if (find(name)) read(name, field.emplace());
    }

    void read(const char* name, haarvest::Threads& field) const {
        int count = 0;
        read(name, count);
        field = count;
    }

    void read(const char* name, haarvest::Size& field) const {
        std::array sides{field.width, field.height};
        convert(name, sides, "two integers, (width, height)");
        field = {sides[0], sides[1]};
    }

    void read(const char* name, haarvest::Rect& field) const {
        std::array parts{field.x, field.y, field.width, field.height};
        convert(name, parts, "four integers, (x, y, width, height)");
        field = {parts[0], parts[1], parts[2], parts[3]};
    }

    /// Raises a ValueError for a word that is not among the choices.
    template <class Value>
    void choose(const char* name, Value& field,
                std::initializer_list<std::pair<const char*, Value>> choices) const {
        std::optional<std::string> given;
        read(name, given);
        if (!given) return;
        std::string known;
        for (const auto& [word, value] : choices) {
            if (word == *given) {
                field = value;
                return;
            }
            known += (known.empty() ? "'" : ", '") + std::string(word) + "'";
        }
        throw std::invalid_argument(name + (" must be one of " + known) + ", not '" + *given + "'");
    }

private:
    [[nodiscard]] nb::handle find(const char* name) const {
        const nb::handle value = PyDict_GetItemString(values_.ptr(), name);
        return value.is_none() ? nb::handle() : value;
    }

    template <class Field>
    void convert(const char* name, Field& field, const char* expected) const {
        const nb::handle value = find(name);
        if (!value || nb::try_cast(value, field)) return;
        throw nb::type_error(nb::str("{} must be {}, not {!r:.80}").format(name, expected, value).c_str());
    }

    nb::dict values_;
};

}  // namespace binding
