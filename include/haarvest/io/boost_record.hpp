#pragma once

#include <string>

namespace haarvest::io {

/// The settings that opencv_traincascade records beside the window and the feature type, with its defaults.
struct BoostRecord {
    std::string boostType = "GAB";
    float minHitRate = 0.995F;
    float maxFalseAlarm = 0.5F;
    double weightTrimRate = 0.95;
    int maxDepth = 1;
    int maxWeakCount = 100;
    std::string mode = "BASIC";  ///< of Haar features only

    friend bool operator==(const BoostRecord&, const BoostRecord&) = default;
};

}  // namespace haarvest::io
