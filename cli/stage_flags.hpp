#pragma once

#include <haarvest/core/geometry.hpp>
#include <haarvest/io/models/boost_record.hpp>
#include <string>

namespace cli {

/// What opencv_traincascade and opencv_haartraining are both told, each in its own spelling.
struct StageFlags {
    std::string data{};
    std::string vec{};
    std::string backgrounds{};
    int positives = 2000;
    int negatives = 0;
    int stages = 0;
    haarvest::Size window{24, 24};
    haarvest::io::detail::BoostRecord boosting{};
    int threads = -1;  ///< as in OpenCV: below 0 for all cores, and 0 for one
    bool exact = false;
};

}  // namespace cli
