#pragma once

// Flags that several commands have.

#include <CLI/CLI.hpp>
#include <haarvest/core/geometry.hpp>
#include <string>

#include "../console.hpp"

namespace cli {

inline CLI::Option* addSizeOption(CLI::App& command, const std::string& flag, haarvest::Size& size,
                                  const std::string& description) {
    const auto store = [flag, &size](const std::string& text) { size = parseSize(text, flag); };
    return command.add_option_function<std::string>(flag, store, description)->type_name("WxH");
}

inline void addFormatOption(CLI::App& command, std::string& format) {
    command.add_option("--format", format, "How to print the result")
        ->check(CLI::IsMember({"text", "json"}))
        ->capture_default_str();
}

inline void addLabelOption(CLI::App& command, std::string& label) {
    command.add_option("--label", label,
                       "The class to take from annotations, by name or number; '*' takes all");
}

}  // namespace cli
