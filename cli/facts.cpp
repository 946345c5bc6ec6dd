#include "facts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "console.hpp"

namespace cli {
namespace {

std::string jsonOf(const Facts& value) {
    return value.dump(-1, ' ', false, Facts::error_handler_t::replace);
}

std::string textOf(const Facts& value) {
    if (value.is_string()) return value.get<std::string>();
    if (!value.is_structured()) return value.is_null() ? "none" : jsonOf(value);
    std::string text;
    for (const auto& item : value.items()) {
        text += text.empty() ? "" : ", ";
        text += value.is_object() ? item.key() + ": " + textOf(item.value()) : textOf(item.value());
    }
    return text;
}

}  // namespace

void printFacts(const Facts& facts, const std::string& format) {
    if (format == "json") return print(jsonOf(facts) + '\n');
    std::size_t width = 0;
    for (const auto& fact : facts.items()) width = std::max(width, fact.key().size());
    for (const auto& fact : facts.items()) {
        std::string name = fact.key();
        std::ranges::replace(name, '_', ' ');
        print(fmt::format("{:{}}  {}\n", name, width, printable(textOf(fact.value()))));
    }
}

}  // namespace cli
