#pragma once

#include <cstddef>
#include <haarvest/io/positives.hpp>
#include <span>
#include <string>
#include <vector>

#include "detect_inputs.hpp"
#include "search.hpp"

namespace cli {

/// Gathers what `detect` finds into one COCO file.
class CocoOutput {
public:
    /// Throws if COCO cannot hold the inputs or the classes, or if the command's file cannot be written.
    CocoOutput(const DetectCommand& command, std::span<const DetectInput> inputs,
               std::vector<std::string> labels);

    /// May be called concurrently for different inputs. Throws `haarvest::Error` if JSON cannot hold the
    /// name.
    void add(std::size_t input, const std::string& picture, const SearchResult& result);

    /// Writes the pictures that were added, each once, to the file or to standard output.
    void finish();

private:
    std::string file_;
    std::vector<std::string> labels_;
    std::vector<haarvest::io::Scene> scenes_;
};

}  // namespace cli
