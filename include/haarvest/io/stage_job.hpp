#pragma once

// What `traincascade` and `haartraining` take and give. The fields are the flags of OpenCV's programs.

#include <filesystem>
#include <functional>
#include <haarvest/cascade/report.hpp>
#include <haarvest/io/any_cascade.hpp>
#include <haarvest/io/boost_record.hpp>
#include <haarvest/io/positives.hpp>
#include <haarvest/training/train_job.hpp>
#include <optional>
#include <set>
#include <string>

namespace haarvest::io {

/// What opencv_traincascade and opencv_haartraining are both told, each in its own spelling.
struct StageFlags {
    std::string data{};         ///< the directory for the stages
    std::string vec{};          ///< the positives
    std::string backgrounds{};  ///< a list or a folder
    int positives = 2000;
    int negatives = 0;
    int stages = 0;
    Size window{24, 24};
    BoostRecord boosting{};
    int threads = -1;    ///< as in OpenCV: below 0 for all cores, and 0 for one
    bool exact = false;  ///< tries every threshold of every feature
};

struct TraincascadeJob {
    StageFlags flags{.negatives = 1000, .stages = 20};
    std::string featureType = "HAAR";  ///< or "LBP" or "HOG"
    /// Together, the memory budget.
    int valueCacheMiB = 1024;
    int indexCacheMiB = 1024;
    double acceptanceRatioBreak = -1;
    bool oldFormat = false;
    int lineWeight = 0;  ///< see `LoadOptions`
    /// The flags, as OpenCV spells them, that were set on purpose. A directory's own settings win in silence
    /// over all others.
    std::set<std::string> given{};
};

struct HaartrainingJob {
    StageFlags flags{.negatives = 2000, .stages = 14};
    bool backgroundsAreVec = false;
    int splits = 1;
    int memoryMiB = 200;
    bool symmetric = true;
    bool equalWeights = false;
    std::string error = "misclass";  ///< or "gini" or "entropy"
    int maxTreeSplits = 0;
    int minPos = 500;
};

struct StageListeners {
    /// Only its `note`, `warn`, `skip` and `uses` count. The first two also hear of the directory and the
    /// memory.
    InputOptions input{};
    /// A checkpoint is told after its stages are in the directory.
    std::function<void(const TrainProgress&)> progress{};
};

/// Fields will be added, so do not bind them by position.
struct TrainedStages {
    AnyCascade model;                    ///< it has a stage
    std::filesystem::path file;          ///< where it was saved
    std::optional<CascadeEnd> reason{};  ///< none if the directory already had all the stages
};

}  // namespace haarvest::io
