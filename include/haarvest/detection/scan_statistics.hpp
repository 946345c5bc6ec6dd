#pragma once

#include <cstdint>
#include <vector>

namespace haarvest {

/// What became of the windows of a search.
struct ScanStatistics {
    struct StageCounts {
        std::int64_t entered = 0;
        std::int64_t passed = 0;

        friend bool operator==(const StageCounts&, const StageCounts&) = default;
    };

    std::int64_t windows = 0;
    std::int64_t gated = 0;  ///< rejected for low contrast, before any stage
    std::int64_t accepted = 0;
    std::int64_t features = 0;  ///< how many a detector that takes one window at a time would evaluate
    std::vector<StageCounts> stages;

    [[nodiscard]] double featuresPerWindow() const {
        return windows == 0 ? 0 : static_cast<double>(features) / static_cast<double>(windows);
    }

    /// Adds the counts of another search with the same model.
    ScanStatistics& operator+=(const ScanStatistics& other) {
        windows += other.windows;
        gated += other.gated;
        accepted += other.accepted;
        features += other.features;
        if (stages.size() < other.stages.size()) stages.resize(other.stages.size());
        auto own = stages.begin();
        for (const StageCounts& counts : other.stages) {
            own->entered += counts.entered;
            own++->passed += counts.passed;
        }
        return *this;
    }

    friend bool operator==(const ScanStatistics&, const ScanStatistics&) = default;
};

}  // namespace haarvest
