#include "eval.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <haarvest/detection/class_evaluation.hpp>
#include <haarvest/io/input_error.hpp>
#include <haarvest/io/output_files.hpp>
#include <mutex>
#include <utility>
#include <vector>

#include "console.hpp"
#include "facts.hpp"
#include "inputs.hpp"
#include "models.hpp"
#include "outputs.hpp"
#include "report.hpp"
#include "search.hpp"

namespace cli {
namespace {

namespace io = haarvest::io;
using haarvest::Evaluation;
using haarvest::OperatingPoint;

/// At most `limit` of the pictures, evenly spread.
std::vector<std::string> filesOf(const std::vector<io::Scene>& scenes, std::size_t limit) {
    std::vector<std::string> files(std::min(limit, scenes.size()));
    for (std::size_t at = 0; at < files.size(); ++at)
        files[at] = scenes[at * scenes.size() / files.size()].file.string();
    return files;
}

/// `all` gets every box, and `printed` those that `detect` prints.
void addSearchResults(const haarvest::AnyModel& model, const std::vector<io::Scene>& scenes,
                      haarvest::DetectOptions options, haarvest::ClassEvaluation& all,
                      haarvest::ClassEvaluation& printed) {
    const std::vector<std::string> names = haarvest::labelsOf(model);
    const auto isPrinted = defaultChoice(model, options);
    options.all = true;
    std::vector<SearchResult> results(scenes.size());
    Progress progress;
    std::mutex mutex;
    std::size_t done = 0;
    searchFiles(model, filesOf(scenes, scenes.size()), options, [&](std::size_t index, SearchResult result) {
        results[index] = std::move(result);
        const std::lock_guard lock(mutex);
        ++done;
        progress.update(static_cast<double>(done) / static_cast<double>(scenes.size()),
                        fmt::format("picture {} of {}", done, scenes.size()));
    });
    std::vector<std::string> problems;
    for (std::size_t index = 0; index < scenes.size(); ++index) {
        if (!results[index].error.empty()) problems.push_back(results[index].error);
        std::vector<haarvest::LabeledDetection>& found = results[index].found;
        const io::Scene& scene = scenes[index];
        const std::vector<int> classes = haarvest::classesAmong(names, scene.labels, scene.boxes.size());
        all.add(found, scene.boxes, classes, scene.ignored);
        std::erase_if(found, std::not_fn(isPrinted));
        printed.add(found, scene.boxes, classes, scene.ignored);
    }
    if (!problems.empty()) throw io::InputError(std::move(problems));
}

/// The best point, with the shortest threshold that keeps the same detections.
OperatingPoint suggestedPoint(const Evaluation& evaluation) {
    OperatingPoint best = evaluation.best();
    if (best.hits == 0) return best;
    const std::vector<OperatingPoint> curve = evaluation.curve();
    const auto next =
        std::ranges::find_if(curve, [&](const auto& point) { return point.threshold < best.threshold; });
    const double below = next == curve.end() ? best.threshold - 0.1 : next->threshold;
    for (int digits = 0; digits < 10; ++digits) {
        const double scale = std::pow(10.0, digits);
        const double shorter = std::floor(best.threshold * scale) / scale;
        if (shorter <= below || shorter > best.threshold) continue;
        best.threshold = shorter;
        break;
    }
    return best;
}

Facts factsOf(const Evaluation& evaluation, double averagePrecision, const Evaluation& printed,
              const OperatingPoint& suggested) {
    const auto rate = [](double value) { return std::round(value * 1e4) / 1e4; };
    Facts facts = {{"images", evaluation.images()}, {"objects", evaluation.objects()}};
    const auto addRates = [&](const OperatingPoint& point, const std::string& suffix) {
        facts["hits" + suffix] = point.hits;
        facts["false_alarms" + suffix] = point.falseAlarms;
        facts["recall" + suffix] = rate(point.recall);
        facts["precision" + suffix] = rate(point.precision);
    };
    addRates(printed.curve().back(), "");
    facts["average_precision"] = rate(averagePrecision);
    for (const std::size_t alarms : {0U, 10U, 50U}) {
        facts["recall_at_false_alarms"][std::to_string(alarms)] = rate(evaluation.recallAt(alarms));
    }
    facts["suggested_threshold"] = suggested.hits == 0 ? Facts() : Facts(suggested.threshold);
    if (suggested.hits > 0) addRates(suggested, "_at_threshold");
    return facts;
}

}  // namespace

void runEval(const EvalOptions& options) {
    const haarvest::DetectOptions& search = options.search;
    if (!options.report.empty()) prepareOutput(options.report);
    const haarvest::AnyModel model = loadModel(options.model);
    const std::size_t classes = haarvest::labelsOf(model).size();
    haarvest::ClassEvaluation allByClass(classes, options.overlap);
    haarvest::ClassEvaluation printedByClass(classes, options.overlap);
    const io::Positives truth{
        .scenes = readScenes(options.truth,
                             {.label = options.label, .threads = search.threads, .allClasses = classes > 1})};
    if (truth.count() == 0) warn(options.truth + ": marks no object, so only false alarms are counted");

    addSearchResults(model, truth.scenes, search, allByClass, printedByClass);
    const Evaluation evaluation = allByClass.pooled();
    const Evaluation printed = printedByClass.pooled();
    const OperatingPoint suggested = suggestedPoint(evaluation);
    printFacts(factsOf(evaluation, allByClass.averagePrecision(), printed, suggested), options.format);
    if (suggested.hits > 0) {
        note(fmt::format("To use the suggested threshold, give 'haarvest detect' --all --min-score {}",
                         suggested.threshold));
    }
    if (options.report.empty()) return;

    // Counting survivors is slower than searching, and their shares settle long before this many pictures.
    const std::vector<std::string> surveyed = filesOf(truth.scenes, 24);
    io::writeFile(options.report, reportPage({options, model, truth.scenes, evaluation, printed, suggested,
                                              surveyFiles(model, surveyed, search), surveyed.size()}));
    note("Wrote " + options.report);
}

}  // namespace cli
