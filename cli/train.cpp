#include "train.hpp"

#include <fmt/core.h>

#include <chrono>
#include <filesystem>
#include <haarvest/io/checkpoints/fingerprint.hpp>
#include <haarvest/io/training_set.hpp>
#include <haarvest/training/training_plan.hpp>
#include <nlohmann/json.hpp>
#include <variant>

#include "console.hpp"
#include "inputs.hpp"
#include "models.hpp"
#include "trainer.hpp"

namespace cli {
namespace {

using namespace haarvest;

std::vector<std::filesystem::path> pathsOf(const std::vector<std::string>& names) {
    return {names.begin(), names.end()};
}

FeatureChoice featuresOf(const TrainCommand& command) {
    if (command.features == "lbp") return {FeatureKind::lbp};
    if (command.features == "hog") return {FeatureKind::hog};
    return {FeatureKind::haar, {.set = HaarSet::all}};
}

int stagesOf(const io::AnyCascade& model) {
    return std::visit([](const auto& typed) { return typed.cascade.size(); }, model);
}

void showChoices(const TrainingPlan& plan, std::size_t backgrounds) {
    const TrainingOptions& chosen = plan.options();
    note(fmt::format("{} objects from {} distinct sources, and {} backgrounds", plan.objects(),
                     plan.sources(), backgrounds));
    const Rect box = plan.objectBox();
    note(fmt::format("window {}x{}{}; mirror images {}", plan.window().width, plan.window().height,
                     box.x == 0 ? "" : fmt::format(" around a {}x{} box", box.width, box.height),
                     *chosen.mirror ? "count as objects" : "do not count as objects"));
    note(fmt::format(
        "{} positives and {} negatives a stage, until {:.1e} of all windows pass or for {} stages",
        chosen.positives, chosen.negatives, plan.falseAlarmTarget(), chosen.stages));
}

void showReport(const TrainCommand& command, const io::AnyCascade& model, const DetectorReport& report,
                double seconds) {
    const Size window = std::visit([](const auto& typed) { return typed.window; }, model);
    if (command.format == "json") {
        const auto orNull = [](std::optional<double> value) {
            return value ? nlohmann::json(*value) : nlohmann::json();
        };
        const nlohmann::ordered_json record = {
            {"model", command.out},
            {"stages", stagesOf(model)},
            {"window", {{"width", window.width}, {"height", window.height}}},
            {"recall", orNull(report.recall)},
            {"false_alarms_per_picture", orNull(report.falseAlarmsPerPicture)},
            {"stopped_because", describe(report.reason)},
            {"advice", report.advice},
            {"seconds", seconds}};
        print(record.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
        return;
    }
    print(fmt::format("Wrote {}: {} stages on a {}x{} window, in {}.\n{}", printable(command.out),
                      stagesOf(model), window.width, window.height, formatDuration(seconds),
                      detail::concat(report)));
}

}  // namespace

void runTrain(const TrainCommand& command) {
    const auto start = std::chrono::steady_clock::now();
    const std::string checkpoint = command.out + ".checkpoint";
    io::detail::checkWritable(command.out);
    io::detail::checkWritable(checkpoint);

    // Mending a picture would void the checkpoint, so all damage must show now.
    const io::InputOptions input{
        .window = command.window, .label = command.label, .threads = command.threads, .decode = true};
    io::Positives positives;
    io::ImageFiles backgrounds;
    io::Positives validation;
    readAll({[&] { positives = readPositives(pathsOf(command.positives), input); },
             [&] { backgrounds = readBackgrounds(pathsOf(command.backgrounds), input); },
             [&] {
                 validation = readValidation(pathsOf(command.validation), pathsOf(command.positives), input);
             }});
    const Size window =
        command.window.empty() && !positives.patches.empty() ? positives.patches[0].size() : command.window;
    detail::require(!positives.scenes.empty() || !command.backgrounds.empty(),
                    "crops and .vec files hold no background; give pictures without the object as --neg");

    io::detail::Fingerprint fingerprint;
    fingerprint(positives, backgrounds, validation, command.window, command.features,
                command.mirror.has_value(), command.mirror.value_or(false), command.stagePositives,
                command.stageNegatives, command.seed);
    Training training{
        featuresOf(command), loadCheckpoint(checkpoint, fingerprint.text()),
        [&](const io::AnyCascade& model) { saveCheckpoint(checkpoint, model, fingerprint.text()); }};

    const TrainingPlan plan(io::trainingSetOf(std::move(positives), backgrounds),
                            {.window = window,
                             .stages = command.stages,
                             .mirror = command.mirror,
                             .validation = io::trainingSetOf(std::move(validation)),
                             .threads = command.threads,
                             .memory = command.memoryMiB << 20U,
                             .positives = command.stagePositives,
                             .negatives = command.stageNegatives,
                             .seed = command.seed});
    showChoices(plan, backgrounds.size());
    if (training.model)
        note(fmt::format("resuming {} after stage {}", checkpoint, stagesOf(*training.model)));

    const DetectorReport report = train(training, plan);
    if (stagesOf(*training.model) == 0)
        detail::fail("no stage could be trained, because ", describe(report.reason));
    saveModel(command.out, *training.model);
    std::filesystem::remove(checkpoint);
    showReport(command, *training.model, report,
               std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}

}  // namespace cli
