#include "stage_training.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <haarvest/io/detail/text.hpp>
#include <utility>
#include <variant>
#include <vector>

#include "console.hpp"
#include "inputs.hpp"
#include "outputs.hpp"

namespace cli {
namespace {

using namespace haarvest;

std::string stagesText(const io::AnyCascade& model) {
    return io::detail::counted(static_cast<std::size_t>(io::detail::stageCount(model)), "stage");
}

std::vector<GrayImage> readSamples(const std::string& path, const io::InputOptions& options) {
    std::vector<GrayImage> samples = readPositives({path}, options).patches;
    if (samples.empty()) detail::fail(path, ": is not a .vec file; make one with 'haarvest createsamples'");
    return samples;
}

FixedSamples readSamples(const StageFlags& flags, const StageJob& job) {
    const io::InputOptions input{.window = flags.window, .threads = job.options.threads};
    FixedSamples samples{.positives = {},
                         .options = job.options,
                         .strengthensLateStages = job.strengthensLateStages,
                         .memory = job.memoryMiB << 20U};
    const auto readNegatives = [&] {
        if (job.backgroundsAreVec) {
            samples.negatives = readSamples(flags.backgrounds, input);
        } else {
            samples.backgrounds = readBackgrounds({flags.backgrounds}, input);
        }
    };
    readAll({[&] { samples.positives = readSamples(flags.vec, input); }, readNegatives});
    return samples;
}

std::string fingerprintOf(const StageFlags& flags, const FixedSamples& samples,
                          io::detail::Fingerprint settings) {
    const io::detail::BoostRecord& boosting = flags.boosting;
    return settings(samples.positives, samples.backgrounds, samples.negatives, flags.positives,
                    flags.negatives, flags.exact, boosting.boostType, boosting.minHitRate,
                    boosting.maxFalseAlarm, boosting.weightTrimRate, boosting.maxDepth, boosting.maxWeakCount,
                    boosting.mode)
        .text();
}

/// Stage files of another training would end up in the model.
void refuseForeignStages(const std::string& folder, const io::detail::StageDirectory& found,
                         const std::string& fingerprint) {
    if (found.fingerprint == fingerprint) return;
    if (!found.strayStage.empty()) {
        detail::fail(found.strayStage.string(),
                     ": follows a missing stage; remove it and any later ones, or ",
                     "give another -data directory");
    }
    if (!found.fingerprint.empty() && io::detail::stageCount(found.model) > 0) {
        detail::fail(
            folder, ": its stages were trained on other data or with other settings; only the number ",
            "of stages, the threads and the caches may change. Empty it, or give another -data directory");
    }
}

/// Whether the model is a chain of `stages` stages, after any beyond those are dropped.
bool shortenTo(int stages, io::AnyCascade& any) {
    const auto shorten = [&](auto& model) {
        if (!model.cascade.isChain() || model.cascade.size() < stages) return false;
        model.cascade = model.cascade.branch(stages - 1);
        return true;
    };
    return std::visit(shorten, any);
}

}  // namespace

BoostKind boostKindOf(const StageFlags& flags) {
    const std::string& name = flags.boosting.boostType;
    if (name == "DAB") return BoostKind::discrete;
    if (name == "RAB") return BoostKind::real;
    if (name == "LB") return BoostKind::logit;
    detail::require(name == "GAB", "the boosting type is '", name, "', not DAB, RAB, LB or GAB");
    return BoostKind::gentle;
}

CascadeOptions cascadeOptionsOf(const StageFlags& flags, Rules rules) {
    const double trimming = flags.boosting.weightTrimRate;
    detail::require(trimming >= 0 && trimming <= 1, "the trimming rate must be from 0 to 1, not ", trimming);
    detail::require(flags.stages <= io::detail::maxStages, "a model may have at most ", io::detail::maxStages,
                    " stages");
    return {.stages = flags.stages,
            .stage = {.positives = static_cast<std::size_t>(flags.positives),
                      .negatives = static_cast<std::size_t>(flags.negatives),
                      .minHitRate = flags.boosting.minHitRate,
                      .maxFalseAlarm = flags.boosting.maxFalseAlarm,
                      .trimming = trimming == 0 ? 1 : trimming,
                      .rules = rules,
                      .search = {.exact = flags.exact}},
            .closingNegatives = 0,
            .threads = flags.threads < 0 ? 0 : std::clamp(flags.threads, 1, Threads::limit)};
}

io::AnyCascade trainInDirectory(const StageFlags& flags, StageJob job) {
    detail::requireWindow(flags.window);
    detail::validate(job.options.stage);
    io::detail::StageDirectory& directory = job.directory;
    FixedSamples samples = readSamples(flags, job);
    const std::string fingerprint = fingerprintOf(flags, samples, job.fingerprint);
    refuseForeignStages(flags.data, directory, fingerprint);
    directory.fingerprint = fingerprint;
    io::detail::makeFolder(flags.data);
    reserveOutput(job.result);

    if (io::detail::stageCount(directory.model) > 0)
        note(fmt::format("{}: holds {}", flags.data, stagesText(directory.model)));
    if (shortenTo(flags.stages, directory.model)) return directory.model;

    prepareOutput(job.record);
    const auto save = [&](const io::AnyCascade& model) {
        const int first = io::detail::stageCount(std::exchange(directory.model, model));
        job.writeStages(flags.data, directory, first);
    };
    Training training{job.features, directory.model, save};
    const CascadeReport report = train(training, std::move(samples), job.updater);
    if (io::detail::stageCount(*training.model) == 0) {
        detail::fail("no stage could be trained, because ", describe(report.reason));
    }
    print(fmt::format("Training stopped because {}.\n", describe(report.reason)));
    return *training.model;
}

void announceResult(const std::filesystem::path& result, const io::AnyCascade& model) {
    print(fmt::format("Wrote {}: {}.\n", printable(result.string()), stagesText(model)));
}

}  // namespace cli
