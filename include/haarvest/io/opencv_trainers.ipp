#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <haarvest/io/cascade_file.hpp>
#include <haarvest/io/checkpoints/stage_training.hpp>
#include <haarvest/io/models/model_paths.hpp>
#include <haarvest/io/opencv_trainers.hpp>
#include <haarvest/learning/updaters.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

namespace haarvest::io {
namespace detail {

/// Numbers that differ look different.
template <class Value>
std::string flagText(const Value& value) {
    if constexpr (std::floating_point<Value>) {
        std::array<char, 32> buffer{};
        return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr};
    } else {
        return concat(value);
    }
}

/// As in OpenCV, params.xml overrides the flags. A flag that contradicts it is an error if we wrote the
/// directory, and a warning otherwise, since old scripts rely on the override.
inline void adoptSettings(const StageDirectory& found, TraincascadeJob& job,
                          const StageListeners& listeners) {
    const auto adopt = [&](const std::string& flag, auto& value, const auto& stored) {
        if (value != stored && job.given.contains(flag)) {
            const std::string clash = concat(job.flags.data, ": was trained with -", flag, ' ',
                                             detail::flagText(stored), ", not ", detail::flagText(value));
            if (!found.fingerprint.empty()) fail(clash, "; empty it, or give another -data directory");
            detail::warn(listeners, clash + "; going on with the former");
        }
        value = stored;
    };
    const Size window = std::visit([](const auto& model) { return model.window; }, found.model);
    BoostRecord& boosting = job.flags.boosting;
    adopt("featureType", job.featureType, featureTypeOf(found.model));
    adopt("w", job.flags.window.width, window.width);
    adopt("h", job.flags.window.height, window.height);
    adopt("bt", boosting.boostType, found.boosting.boostType);
    adopt("minHitRate", boosting.minHitRate, found.boosting.minHitRate);
    adopt("maxFalseAlarmRate", boosting.maxFalseAlarm, found.boosting.maxFalseAlarm);
    adopt("weightTrimRate", boosting.weightTrimRate, found.boosting.weightTrimRate);
    adopt("maxDepth", boosting.maxDepth, found.boosting.maxDepth);
    adopt("maxWeakCount", boosting.maxWeakCount, found.boosting.maxWeakCount);
    if (job.featureType == "HAAR") adopt("mode", boosting.mode, found.boosting.mode);
}

inline StageDirectory openDirectory(TraincascadeJob& job, const StageListeners& listeners) {
    StageFlags& flags = job.flags;
    if (isHaartrainingDirectory(flags.data)) {
        fail(flags.data, ": is a directory of haartraining; give another -data directory");
    }
    if (isTraincascadeDirectory(flags.data)) {
        StageDirectory found = readTraincascadeDirectory(
            flags.data, {.lineWeight = job.lineWeight,
                         .note = [&](const std::string& text) { detail::warn(listeners, text); }});
        const bool isAbandoned = !found.fingerprint.empty() && stageCount(found.model) == 0;
        if (!isAbandoned) {
            adoptSettings(found, job, listeners);
            return found;
        }
    }
    std::optional<AnyCascade> model = emptyModel(job.featureType, flags.window);
    if (!model)
        fail<std::invalid_argument>("the feature type is '", job.featureType, "', not HAAR, LBP or HOG");
    return {.model = std::move(*model),
            .boosting = flags.boosting,
            .lineWeight = job.lineWeight == 0 ? 2 : job.lineWeight,
            .strayStage = firstStageFrom(flags.data, traincascadeStageFile, 0)};
}

inline CascadeOptions optionsOf(const TraincascadeJob& job) {
    constexpr int deepestTree = 25;
    const BoostRecord& boosting = job.flags.boosting;
    haarvest::detail::require(boosting.maxDepth >= 1, "-maxDepth must be at least 1, not ",
                              boosting.maxDepth);
    haarvest::detail::require(job.acceptanceRatioBreak <= 1, "-acceptanceRatioBreakValue must be at most 1");
    CascadeOptions options = cascadeOptionsOf(job.flags, Rules::traincascade);
    options.stage.maxDepth = (std::min)(boosting.maxDepth, deepestTree);
    options.stage.maxTrees = boosting.maxWeakCount;
    options.branchFalseAlarm = (std::max)(
        std::pow(options.stage.maxFalseAlarm, options.stages) / boosting.maxDepth, job.acceptanceRatioBreak);
    return options;
}

inline StageDirectory openDirectory(const HaartrainingJob& job) {
    const StageFlags& flags = job.flags;
    if (isTraincascadeDirectory(flags.data)) {
        fail(flags.data, ": is a directory of traincascade; give another -data directory");
    }
    StageDirectory directory = readHaartrainingDirectory(flags.data);
    auto& model = std::get<ImageCascade<HaarFeature>>(directory.model);
    if (model.cascade.empty()) model = {{}, flags.window};
    settleWindow(flags.data, model, flags.window);
    refuseIf(flags.data, haarvest::detail::faultOf(model));
    return directory;
}

/// The directory's name with ".xml", beside it.
inline fs::path resultOf(const fs::path& data) {
    fs::path folder = data.lexically_normal();
    if (!folder.has_filename()) folder = folder.parent_path();
    if (folder.filename() == "." || folder.filename() == "..")
        folder = fs::weakly_canonical(fs::absolute(folder));
    return folder += ".xml";
}

inline AnyUpdater updaterFor(const HaartrainingJob& job) {
    const BoostKind kind = boostKindOf(job.flags);
    const auto with = [&](auto criterion) -> AnyUpdater {
        if (kind == BoostKind::discrete) return DiscreteBoost{criterion};
        return RealBoost{criterion};
    };
    if (kind == BoostKind::logit || kind == BoostKind::gentle) return makeUpdater(kind);
    if (job.error == "gini") return with(Gini{});
    if (job.error == "entropy") return with(Entropy{});
    haarvest::detail::require(job.error == "misclass", "the error is '", job.error,
                              "', not misclass, gini or entropy");
    return with(Misclassification{});
}

inline CascadeOptions optionsOf(const HaartrainingJob& job) {
    CascadeOptions options = cascadeOptionsOf(job.flags, Rules::haartraining);
    options.stage.maxSplits = job.splits;
    if (job.equalWeights) options.stage.start = StartWeights::equal;
    options.maxTreeSplits = job.maxTreeSplits < 0 ? -1 : job.maxTreeSplits;
    options.minPos = static_cast<std::size_t>(job.minPos);
    options.symmetric = job.symmetric;
    return options;
}

inline std::size_t bytesOfMiB(int count) {
    haarvest::detail::require(count >= 0, "the memory budget cannot be ", count, " MiB");
    return static_cast<std::size_t>(count) << 20U;
}

}  // namespace detail

HAARVEST_DECL TrainedStages traincascade(TraincascadeJob job, const StageListeners& listeners) {
    const detail::StageDirectory directory = detail::openDirectory(job, listeners);
    StageFlags& flags = job.flags;
    const bool isHaar = job.featureType == "HAAR";
    if (!isHaar) flags.boosting.mode = BoostRecord().mode;
    haarvest::detail::require(isHaar || !job.oldFormat, "-baseFormatSave needs Haar features, not ",
                              job.featureType);
    const std::filesystem::path result = detail::traincascadeResultFile(flags.data);
    const auto writeResult = [&](const AnyCascade& model) {
        if (!job.oldFormat) return detail::writeTraincascadeResult(flags.data, model, directory.boosting);
        io::saveCascade(result, model, CascadeFormat::openCvOld);
    };
    return detail::trainInDirectory(
        flags,
        {.directory = directory,
         .writeStages = detail::writeTraincascadeDirectory,
         .record = detail::traincascadeParamsFile(flags.data),
         .result = result,
         .writeResult = writeResult,
         .job = {.options = detail::optionsOf(job),
                 .updater = haarvest::makeUpdater(detail::boostKindOf(flags), Rules::traincascade),
                 .haar = detail::haarOptionsOf(directory),
                 .strengthensLateStages = !flags.exact,
                 .memory = detail::bytesOfMiB(job.valueCacheMiB) + detail::bytesOfMiB(job.indexCacheMiB)},
         .fingerprint = Fingerprint()(job.featureType, directory.lineWeight)},
        listeners);
}

HAARVEST_DECL TrainedStages haartraining(const HaartrainingJob& job, const StageListeners& listeners) {
    const StageFlags& flags = job.flags;
    const std::filesystem::path result = detail::resultOf(flags.data);
    const auto writeResult = [&](const AnyCascade& model) {
        io::saveCascade(result, model, CascadeFormat::openCvOld);
    };
    return detail::trainInDirectory(
        flags,
        {.directory = detail::openDirectory(job),
         .writeStages = detail::writeHaartrainingDirectory,
         .record = detail::haartrainingRecordFile(flags.data),
         .result = result,
         .writeResult = writeResult,
         .job = {.options = detail::optionsOf(job),
                 .updater = detail::updaterFor(job),
                 .haar = {.set = detail::haarSetNamed(flags.boosting.mode), .leftHalf = job.symmetric},
                 .memory = detail::bytesOfMiB(job.memoryMiB)},
         .fingerprint = Fingerprint()(job.splits, job.symmetric, job.equalWeights, job.error,
                                      job.maxTreeSplits, job.minPos),
         .backgroundsAreVec = job.backgroundsAreVec},
        listeners);
}

}  // namespace haarvest::io
