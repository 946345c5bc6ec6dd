#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace cli {

/// Named results, in the order in which they are shown. A value may be an object of further plain values.
using Facts = nlohmann::ordered_json;

/// Prints one line of JSON if `format` is "json", and a table otherwise.
void printFacts(const Facts& facts, const std::string& format);

}  // namespace cli
