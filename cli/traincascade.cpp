#include "traincascade.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <haarvest/io/cascade_file.hpp>
#include <utility>
#include <variant>

#include "console.hpp"
#include "models.hpp"
#include "stage_training.hpp"

namespace cli {
namespace {

using namespace haarvest;
using io::detail::StageDirectory;

/// As in OpenCV, params.xml overrides the flags. A flag that contradicts it is an error if we wrote the
/// directory, and a warning otherwise, since old scripts rely on the override.
void adoptSettings(const StageDirectory& found, TraincascadeCommand& command) {
    const auto adopt = [&](const std::string& flag, auto& value, const auto& stored) {
        if (value != stored && command.given.contains(flag)) {
            const std::string clash =
                fmt::format("{}: was trained with -{} {}, not {}", command.flags.data, flag, stored, value);
            if (!found.fingerprint.empty())
                detail::fail(clash, "; empty it, or give another -data directory");
            warn(clash + "; going on with the former");
        }
        value = stored;
    };
    const Size window = std::visit([](const auto& model) { return model.window; }, found.model);
    io::detail::BoostRecord& boosting = command.flags.boosting;
    adopt("featureType", command.featureType, io::detail::featureTypeOf(found.model));
    adopt("w", command.flags.window.width, window.width);
    adopt("h", command.flags.window.height, window.height);
    adopt("bt", boosting.boostType, found.boosting.boostType);
    adopt("minHitRate", boosting.minHitRate, found.boosting.minHitRate);
    adopt("maxFalseAlarmRate", boosting.maxFalseAlarm, found.boosting.maxFalseAlarm);
    adopt("weightTrimRate", boosting.weightTrimRate, found.boosting.weightTrimRate);
    adopt("maxDepth", boosting.maxDepth, found.boosting.maxDepth);
    adopt("maxWeakCount", boosting.maxWeakCount, found.boosting.maxWeakCount);
    if (command.featureType == "HAAR") adopt("mode", boosting.mode, found.boosting.mode);
}

StageDirectory openDirectory(TraincascadeCommand& command) {
    StageFlags& flags = command.flags;
    if (io::detail::isHaartrainingDirectory(flags.data)) {
        detail::fail(flags.data, ": is a directory of haartraining; give another -data directory");
    }
    if (io::detail::isTraincascadeDirectory(flags.data)) {
        StageDirectory found = io::detail::readTraincascadeDirectory(
            flags.data, {.lineWeight = command.lineWeight, .note = warn});
        const bool isAbandoned = !found.fingerprint.empty() && io::detail::stageCount(found.model) == 0;
        if (!isAbandoned) {
            adoptSettings(found, command);
            return found;
        }
    }
    return {.model = io::detail::emptyModel(command.featureType, flags.window).value(),
            .boosting = flags.boosting,
            .lineWeight = command.lineWeight == 0 ? 2 : command.lineWeight,
            .strayStage = io::detail::firstStageFrom(flags.data, io::detail::traincascadeStageFile, 0)};
}

CascadeOptions optionsOf(const TraincascadeCommand& command) {
    constexpr int deepestTree = 25;
    const io::detail::BoostRecord& boosting = command.flags.boosting;
    detail::require(boosting.maxDepth >= 1, "-maxDepth must be at least 1, not ", boosting.maxDepth);
    detail::require(command.acceptanceRatioBreak <= 1, "-acceptanceRatioBreakValue must be at most 1");
    CascadeOptions options = cascadeOptionsOf(command.flags, Rules::traincascade);
    options.stage.maxDepth = std::min(boosting.maxDepth, deepestTree);
    options.stage.maxTrees = boosting.maxWeakCount;
    options.branchFalseAlarm =
        std::max(std::pow(options.stage.maxFalseAlarm, options.stages) / boosting.maxDepth,
                 command.acceptanceRatioBreak);

    return options;
}

}  // namespace

void runTraincascade(TraincascadeCommand command) {
    const StageDirectory directory = openDirectory(command);
    StageFlags& flags = command.flags;
    const bool isHaar = command.featureType == "HAAR";
    if (!isHaar) flags.boosting.mode = io::detail::BoostRecord().mode;
    detail::require(isHaar || !command.oldFormat, "-baseFormatSave needs Haar features, not ",
                    command.featureType);

    const FeatureChoice features{isHaar                         ? FeatureKind::haar
                                 : command.featureType == "LBP" ? FeatureKind::lbp
                                                                : FeatureKind::hog,
                                 io::detail::haarOptionsOf(directory)};
    const std::filesystem::path result = io::detail::traincascadeResultFile(flags.data);
    const io::AnyCascade model = trainInDirectory(
        flags, {.directory = directory,
                .writeStages = io::detail::writeTraincascadeDirectory,
                .record = io::detail::traincascadeParamsFile(flags.data),
                .result = result,
                .features = features,
                .updater = makeUpdater(boostKindOf(flags), Rules::traincascade),
                .options = optionsOf(command),
                .strengthensLateStages = !flags.exact,
                .memoryMiB = static_cast<std::size_t>(command.valueCacheMiB) +
                             static_cast<std::size_t>(command.indexCacheMiB),
                .fingerprint = io::detail::Fingerprint()(command.featureType, directory.lineWeight)});
    if (command.oldFormat) {
        saveCascade(result.string(), model, io::CascadeFormat::openCvOld);
    } else {
        io::detail::writeTraincascadeResult(flags.data, model, directory.boosting);
    }
    announceResult(result, model);
}

}  // namespace cli
