#pragma once

// What `traincascade` and `haartraining` share: training into a directory of stage files.

#include <algorithm>
#include <cstddef>
#include <haarvest/io/checkpoints/stage_directory.hpp>
#include <haarvest/io/detail/text.hpp>
#include <haarvest/io/fingerprint.hpp>
#include <haarvest/io/output_files.hpp>
#include <haarvest/io/stage_job.hpp>
#include <haarvest/io/training_data.hpp>
#include <haarvest/training/detail/patch_training.hpp>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace haarvest::io::detail {

using haarvest::detail::PatchJob;

/// What is particular to one of the two programs.
struct StageRecipe {
    /// What the directory holds; for a new one, a model without stages.
    StageDirectory directory;
    void (*writeStages)(const fs::path&, const StageDirectory&, int first);
    fs::path record;  ///< the file in the directory that holds the fingerprint
    fs::path result;
    haarvest::detail::FunctionRef<void(const AnyCascade&)> writeResult;
    PatchJob job;             ///< without its samples
    Fingerprint fingerprint;  ///< of the settings that are not in `StageFlags`
    bool backgroundsAreVec = false;
};

inline void warn(const StageListeners& listeners, const std::string& text) {
    const auto& listener = listeners.input.warn ? listeners.input.warn : listeners.input.note;
    if (listener) listener(text);
}

inline BoostKind boostKindOf(const StageFlags& flags) {
    const std::string& name = flags.boosting.boostType;
    if (name == "DAB") return BoostKind::discrete;
    if (name == "RAB") return BoostKind::real;
    if (name == "LB") return BoostKind::logit;
    haarvest::detail::require(name == "GAB", "the boosting type is '", name, "', not DAB, RAB, LB or GAB");
    return BoostKind::gentle;
}

inline CascadeOptions cascadeOptionsOf(const StageFlags& flags, Rules rules) {
    const double trimming = flags.boosting.weightTrimRate;
    haarvest::detail::require(trimming >= 0 && trimming <= 1, "the trimming rate must be from 0 to 1, not ",
                              trimming);
    haarvest::detail::require(flags.stages <= maxStages, "a model may have at most ", maxStages, " stages");
    haarvest::detail::require(flags.positives > 0 && flags.negatives > 0,
                              "a stage needs positives and negatives");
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

inline std::vector<GrayImage> samplesIn(const std::string& path, const InputOptions& options) {
    std::vector<GrayImage> samples = io::readPositives({path}, options).patches;
    if (samples.empty()) fail(path, ": is not a .vec file; make one with 'haarvest createsamples'");
    return samples;
}

/// Fills the recipe's job, and returns the fingerprint. Throws the problems of both inputs together.
inline std::string readSamples(const StageFlags& flags, const InputOptions& input, StageRecipe& recipe) {
    PatchJob& job = recipe.job;
    ImageFiles backgrounds;
    std::vector<std::string> problems;
    const auto attempt = [&](const auto& read) {
        try {
            read();
        } catch (const InputError& error) {
            problems.insert(problems.end(), error.problems().begin(), error.problems().end());
        }
    };
    attempt([&] { job.positives = detail::samplesIn(flags.vec, input); });
    if (recipe.backgroundsAreVec) {
        attempt([&] { job.negatives = detail::samplesIn(flags.backgrounds, input); });
    } else {
        attempt([&] { backgrounds = io::readBackgrounds({flags.backgrounds}, input); });
    }
    if (!problems.empty()) throw InputError(std::move(problems));
    const BoostRecord& boosting = flags.boosting;
    recipe.fingerprint(job.positives, backgrounds, job.negatives, flags.positives, flags.negatives,
                       flags.exact, boosting.boostType, boosting.minHitRate, boosting.maxFalseAlarm,
                       boosting.weightTrimRate, boosting.maxDepth, boosting.maxWeakCount, boosting.mode);
    job.backgrounds = std::move(backgrounds);
    return recipe.fingerprint.text();
}

/// Stage files of another training would end up in the model.
inline void refuseForeignStages(const std::string& folder, const StageDirectory& found,
                                const std::string& fingerprint) {
    if (found.fingerprint == fingerprint) return;
    if (!found.strayStage.empty()) {
        fail(found.strayStage.string(), ": follows a missing stage; remove it and any later ones, or ",
             "give another -data directory");
    }
    if (!found.fingerprint.empty() && stageCount(found.model) > 0) {
        fail(folder, ": its stages were trained on other data or with other settings; only the number ",
             "of stages, the threads and the caches may change. Empty it, or give another -data directory");
    }
}

/// Whether the model is a chain of `stages` stages, after any beyond those are dropped.
inline bool shortenTo(int stages, AnyCascade& any) {
    const auto shorten = [&](auto& model) {
        if (!model.cascade.isChain() || model.cascade.size() < stages) return false;
        model.cascade = model.cascade.branch(stages - 1);
        return true;
    };
    return std::visit(shorten, any);
}

/// Grows the directory's model, and writes each level as it is finished.
inline CascadeEnd addStages(const StageFlags& flags, StageRecipe& recipe, const StageListeners& listeners) {
    recipe.job.overBudget = [&](std::size_t bytes) {
        detail::warn(listeners,
                     concat("the samples of one stage need up to ", (bytes >> 20U) + 1,
                            " MiB, which is more than the memory budget; going on without caches"));
    };
    StageDirectory& directory = recipe.directory;
    const auto grow = [&]<class F>(const ImageCascade<F>& start) {
        ImageCascade<F> model{start.cascade, flags.window};
        const auto tell = [&](const TrainProgress& progress) {
            // Saving comes before the stage's line, so a stage that was announced is never lost.
            if (progress.checkpoint != nullptr) {
                const int first = stageCount(directory.model);
                directory.model = std::get<ImageCascade<F>>(*progress.checkpoint);
                recipe.writeStages(flags.data, directory, first);
            }
            if (listeners.progress) listeners.progress(progress);
        };
        const CascadeEnd reason = haarvest::detail::trainOnPatches(model, std::move(recipe.job), tell).reason;
        if (model.cascade.empty()) fail("no stage could be trained, because ", haarvest::describe(reason));
        directory.model = std::move(model);
        return reason;
    };
    return std::visit(grow, directory.model);
}

inline TrainedStages trainInDirectory(const StageFlags& flags, StageRecipe recipe,
                                      const StageListeners& listeners) {
    haarvest::detail::requireWindow(flags.window);
    haarvest::detail::validate(recipe.job.options.stage);
    OutputGuard guard;
    const InputOptions& told = listeners.input;
    const InputOptions input{.window = flags.window,
                             .threads = recipe.job.options.threads,
                             .note = told.note,
                             .warn = told.warn,
                             .skip = told.skip,
                             .uses = [&](const fs::path& path) {
                                 guard.addInput(path);
                                 if (told.uses) told.uses(path);
                             }};
    const std::string fingerprint = detail::readSamples(flags, input, recipe);
    StageDirectory& directory = recipe.directory;
    detail::refuseForeignStages(flags.data, directory, fingerprint);
    directory.fingerprint = fingerprint;
    detail::makeFolder(flags.data);
    const OutputLock lock(recipe.result);
    guard.addOutput(recipe.result);

    const auto held = static_cast<std::size_t>(stageCount(directory.model));
    if (held > 0 && told.note) told.note(concat(flags.data, ": holds ", counted(held, "stage")));
    std::optional<CascadeEnd> reason;
    if (!detail::shortenTo(flags.stages, directory.model)) {
        detail::checkWritable(recipe.record);
        guard.addOutput(recipe.record);
        reason = detail::addStages(flags, recipe, listeners);
    }
    recipe.writeResult(directory.model);
    return {std::move(directory.model), std::move(recipe.result), reason};
}

}  // namespace haarvest::io::detail
