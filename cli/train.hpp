#pragma once

#include <cstddef>
#include <cstdint>
#include <haarvest/core/geometry.hpp>
#include <optional>
#include <string>
#include <vector>

namespace cli {

struct TrainCommand {
    std::vector<std::string> positives;
    std::vector<std::string> backgrounds;
    std::vector<std::string> validation;
    std::vector<std::string> labels;
    std::string out = "model.haarvest";
    haarvest::Size window;
    int stages = 0;
    std::string features;
    std::string boosting = "gentle";
    int branches = 1;
    bool stumps = false;
    bool upright = false;
    std::optional<bool> mirror;
    std::optional<bool> turns;
    double leastSize = 0;
    double mostSize = 0;
    std::size_t maxSizeKiB = 0;
    std::size_t stagePositives = 0;
    std::size_t stageNegatives = 0;
    std::uint64_t seed = 0;
    int threads = 0;
    std::size_t memoryMiB = 2048;
    std::string format = "text";
};

void runTrain(const TrainCommand& command);

}  // namespace cli
