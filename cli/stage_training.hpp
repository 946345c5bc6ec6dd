#pragma once

// What the commands traincascade and haartraining share: training into a directory of stage files.

#include <filesystem>
#include <haarvest/io/checkpoints/fingerprint.hpp>
#include <haarvest/io/checkpoints/stage_directory.hpp>
#include <string>

#include "stage_flags.hpp"
#include "trainer.hpp"

namespace cli {

struct StageJob {
    /// What the directory holds; for a new one, a model without stages.
    haarvest::io::detail::StageDirectory directory;
    void (*writeStages)(const std::filesystem::path&, const haarvest::io::detail::StageDirectory&, int first);
    std::filesystem::path record;  ///< the file in the directory that holds the fingerprint
    std::filesystem::path result;
    FeatureChoice features;
    haarvest::AnyUpdater updater;
    haarvest::CascadeOptions options;
    bool strengthensLateStages = false;
    std::size_t memoryMiB;
    /// Of the settings that are not in `StageFlags`.
    haarvest::io::detail::Fingerprint fingerprint;
    bool backgroundsAreVec = false;
};

haarvest::BoostKind boostKindOf(const StageFlags& flags);

haarvest::CascadeOptions cascadeOptionsOf(const StageFlags& flags, haarvest::Rules rules);

/// Reads the samples, adds the stages that the directory lacks, and returns the model, which has a stage.
/// Nothing is written if the input is faulty or the directory belongs to another training.
haarvest::io::AnyCascade trainInDirectory(const StageFlags& flags, StageJob job);

void announceResult(const std::filesystem::path& result, const haarvest::io::AnyCascade& model);

}  // namespace cli
