#include "train.hpp"

#include <fmt/format.h>

#include <chrono>
#include <filesystem>
#include <functional>
#include <haarvest/io/checkpoint.hpp>
#include <haarvest/io/fingerprint.hpp>
#include <haarvest/io/training_set.hpp>
#include <haarvest/training/train.hpp>
#include <map>
#include <sstream>
#include <stdexcept>
#include <variant>

#include "console.hpp"
#include "facts.hpp"
#include "inputs.hpp"
#include "models.hpp"
#include "outputs.hpp"
#include "stage_display.hpp"

namespace cli {
namespace {

using namespace haarvest;

std::vector<std::filesystem::path> pathsOf(const std::vector<std::string>& names) {
    return {names.begin(), names.end()};
}

TrainJob jobOf(const TrainCommand& command) {
    const std::map<std::string, FeatureKind> features = {
        {"", extensionOf(command.out) == ".xml" ? FeatureKind::haar : FeatureKind::best},
        {"channels", FeatureKind::channels},
        {"haar", FeatureKind::haar},
        {"lbp", FeatureKind::lbp},
        {"hog", FeatureKind::hog}};
    const std::map<std::string, BoostKind> kinds = {{"gentle", BoostKind::gentle},
                                                    {"real", BoostKind::real},
                                                    {"logit", BoostKind::logit},
                                                    {"discrete", BoostKind::discrete}};
    return {{.window = command.window,
             .stages = command.stages,
             .mirror = command.mirror,
             .threads = command.threads,
             .memory = command.memoryMiB << 20U,
             .positives = command.stagePositives,
             .negatives = command.stageNegatives,
             .seed = command.seed,
             .updater = makeUpdater(kinds.at(command.boosting)),
             .maxTreeSplits = command.branches - 1,
             .stumps = command.stumps,
             .turns = command.turns,
             .leastSize = command.leastSize,
             .mostSize = command.mostSize,
             .maxSize = command.maxSizeKiB << 10U},
            features.at(command.features),
            command.upright};
}

int stagesOf(const AnyModel& model) {
    return std::visit([](const auto& typed) { return cascadeOf(typed).cascade.size(); }, model);
}

Facts factsOf(const DetectorReport& report) {
    const auto orNull = [](std::optional<double> value) { return value ? Facts(*value) : Facts(); };
    Facts suspects = Facts::array();
    for (const auto& [picture, box] : report.suspects) {
        suspects.push_back(
            {{"image", picture}, {"x", box.x}, {"y", box.y}, {"width", box.width}, {"height", box.height}});
    }
    Facts classes = Facts::array();
    for (const ClassReport& kind : report.classes) {
        const auto ifSeen = [&](double value) { return kind.unseenObjects > 0 ? Facts(value) : Facts(); };
        classes.push_back({{"label", kind.name},
                           {"objects", kind.unseenObjects},
                           {"average_precision", ifSeen(kind.averagePrecision)},
                           {"precision", ifSeen(kind.precision)},
                           {"recall", ifSeen(kind.recall)}});
    }
    return {{"quality", describe(report.quality)},
            {"average_precision", orNull(report.averagePrecision)},
            {"precision", orNull(report.precision)},
            {"recall", orNull(report.recall)},
            {"false_alarms_per_picture", orNull(report.falseAlarmsPerPicture)},
            {"classes", classes},
            {"threshold", orNull(report.threshold)},
            {"measured_on", report.measuredOn.empty() ? Facts() : Facts(report.measuredOn)},
            {"stopped_because", describe(report.reason)},
            {"advice", report.advice},
            {"too_small", report.tooSmall},
            {"copies", report.copies},
            {"two_roles", report.twoRoles},
            {"suspect_boxes", suspects}};
}

/// `save` is called with each checkpoint.
TrainedModel trainAndShow(const TrainingSet& set, const TrainJob& job,
                          const std::function<void(const AnyModel&)>& save) {
    StageDisplay display;
    return haarvest::train(set, job, [&](const TrainProgress& progress) {
        if (progress.checkpoint != nullptr) save(*progress.checkpoint);
        display.show(progress);
        return true;
    });
}

void showReport(const TrainCommand& command, const TrainedModel& trained, double seconds) {
    const Size window = std::visit([](const auto& typed) { return cascadeOf(typed).window; }, trained.model);
    if (command.format == "json") {
        Facts facts = {{"model", command.out},
                       {"stages", stagesOf(trained.model)},
                       {"window", {{"width", window.width}, {"height", window.height}}}};
        facts.update(factsOf(trained.report));
        facts["seconds"] = seconds;
        return printFacts(facts, command.format);
    }
    std::stringstream lines;
    lines << trained.report;
    for (std::string line; std::getline(lines, line);) print(printable(line) + '\n');
    const std::string kind = std::holds_alternative<ChannelModel>(trained.model)
                                 ? "a channel model"
                                 : fmt::format("{} stages on a {}x{} window", stagesOf(trained.model),
                                               window.width, window.height);
    print(fmt::format("Wrote {}: {}, in {}.\n", printable(command.out), kind, formatDuration(seconds)));
}

}  // namespace

void runTrain(const TrainCommand& command) {
    const auto start = std::chrono::steady_clock::now();
    const std::string checkpoint = command.out + ".checkpoint";
    TrainJob job = jobOf(command);
    if (job.features == FeatureKind::channels && extensionOf(command.out) == ".xml")
        throw std::invalid_argument(command.out +
                                    ": OpenCV's XML cannot hold a channel model; end the name in .haarvest");
    const bool tellsClasses = job.features == FeatureKind::best || job.features == FeatureKind::channels;
    if (!tellsClasses && command.labels.size() > 1)
        throw std::invalid_argument(
            "a cascade finds one class; give one --label, or an --out that ends in .haarvest");
    reserveOutput(command.out);
    prepareOutput(checkpoint);

    // Mending a picture would void the checkpoint, so all damage must show now.
    io::InputOptions input{
        .window = command.window, .threads = command.threads, .decode = true, .allClasses = tellsClasses};
    if (command.labels.size() == 1) input.label = command.labels[0];
    if (command.labels.size() > 1) input.labels = command.labels;
    io::Positives positives;
    io::ImageFiles backgrounds;
    io::Positives validation;
    readAll({[&] { positives = readPositives(pathsOf(command.positives), input); },
             [&] { backgrounds = readBackgrounds(pathsOf(command.backgrounds), input); },
             [&] {
                 validation = readValidation(pathsOf(command.validation), pathsOf(command.positives), input);
             }});
    if (command.window.empty() && !positives.patches.empty())
        job.options.window = positives.patches[0].size();
    if (positives.scenes.empty() && command.backgrounds.empty())
        throw std::invalid_argument(
            "crops and .vec files hold no background; give pictures without the object as --neg");

    io::Fingerprint fingerprint;
    fingerprint(positives, backgrounds, validation, command.window, job.features, command.mirror.has_value(),
                command.mirror.value_or(false), command.stagePositives, command.stageNegatives, command.seed,
                command.boosting, command.branches, command.stumps, command.upright,
                command.turns.has_value(), command.turns.value_or(false), command.leastSize, command.mostSize,
                command.maxSizeKiB);
    if (tellsClasses) {
        fingerprint.addLabels(positives);
        fingerprint.addLabels(validation);
    }
    job.resume = io::loadCheckpoint(checkpoint, fingerprint.text());
    const int saved = job.resume ? stagesOf(*job.resume) : 0;
    if (job.resume) note(fmt::format("resuming {} after stage {}", checkpoint, saved));
    job.options.validation = io::trainingSetOf(std::move(validation));

    const TrainedModel trained = trainAndShow(
        io::trainingSetOf(std::move(positives), backgrounds, command.threads), job,
        [&](const AnyModel& model) { io::saveCheckpoint(checkpoint, model, fingerprint.text()); });
    saveModel(command.out, trained.model);
    if (saved > stagesOf(trained.model)) {
        note(fmt::format("{}: is kept, as it has {} stages, more than were asked for", checkpoint, saved));
    } else {
        std::filesystem::remove(checkpoint);
    }
    showReport(command, trained,
               std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}

}  // namespace cli
