#include "eval.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <haarvest/detection/error_analysis.hpp>
#include <haarvest/io/input_error.hpp>
#include <haarvest/io/output_files.hpp>
#include <mutex>
#include <stdexcept>
#include <utility>
#include <vector>

#include "console.hpp"
#include "eval_facts.hpp"
#include "inputs.hpp"
#include "models.hpp"
#include "outputs.hpp"
#include "report.hpp"
#include "search.hpp"

namespace cli {
namespace {

namespace io = haarvest::io;
using haarvest::ClassMatch;
using haarvest::Evaluation;
using haarvest::OperatingPoint;

/// At most `limit` of the pictures, evenly spread.
std::vector<std::string> filesOf(const std::vector<io::Scene>& scenes, std::size_t limit) {
    std::vector<std::string> files(std::min(limit, scenes.size()));
    for (std::size_t at = 0; at < files.size(); ++at)
        files[at] = scenes[at * scenes.size() / files.size()].file.string();
    return files;
}

struct Truth {
    std::vector<io::Scene> scenes;
    ClassMatch classes;
};

void explainMatch(const std::string& path, const std::vector<std::string>& model,
                  const ClassMatch::Counts& marked, const ClassMatch& classes) {
    if (model.size() > 1 && classes.names()[0].empty())
        note(path + ": its boxes have no classes, so the model's are scored as one");
    if (model.size() == 1 && marked.size() == 1 && !marked.contains("") && !model[0].empty() &&
        !marked.contains(model[0])) {
        warn(fmt::format("{}: its boxes of '{}' are taken as the model's '{}'", path, marked.begin()->first,
                         model[0]));
    }
    std::string unknown;
    for (const auto& [name, count] : classes.unknown())
        unknown += fmt::format("{}{} ({})", unknown.empty() ? "" : ", ", name, count);
    if (!unknown.empty())
        warn(fmt::format("{}: the model lacks these classes, which count as background: {}", path, unknown));
}

/// With a model of one class, `--label` says which of the marked classes that is. With a model of several, it
/// picks among the model's.
Truth readTruth(const EvalOptions& options, const std::vector<std::string>& model) {
    const bool readerPicks =
        !options.labels.empty() && (model.size() == 1 || std::ranges::count(options.labels, "*") > 0);
    io::InputOptions input{.threads = options.search.threads,
                           .allClasses = model.size() > 1 || !model[0].empty()};
    if (readerPicks) input.labels = options.labels;
    std::vector<io::Scene> scenes = readScenes(options.truth, input);
    ClassMatch::Counts marked;
    for (const io::Scene& scene : scenes) {
        for (std::size_t box = 0; box < scene.boxes.size(); ++box)
            ++marked[scene.labels.empty() ? "" : scene.labels[box]];
    }
    ClassMatch classes(model, marked, readerPicks ? std::vector<std::string>{"*"} : options.labels);
    if (!readerPicks) explainMatch(options.truth, model, marked, classes);
    return {std::move(scenes), std::move(classes)};
}

void addSearchResults(const haarvest::AnyModel& model, const std::vector<io::Scene>& scenes,
                      haarvest::DetectOptions options, haarvest::ErrorAnalysis& analysis) {
    if (std::isnan(options.minScore)) throw std::invalid_argument("the least score is not a number");
    const auto isPrinted = defaultChoice(model, options);
    options.all = true;
    options.minScore = haarvest::DetectOptions().minScore;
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
        const auto weak = std::partition(found.begin(), found.end(), std::cref(isPrinted));
        const io::Scene& scene = scenes[index];
        analysis.add({found.begin(), weak}, {weak, found.end()}, scene.boxes, scene.labels, scene.ignored);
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

}  // namespace

void runEval(const EvalOptions& options) {
    const haarvest::DetectOptions& search = options.search;
    if (!options.report.empty()) prepareOutput(options.report);
    const haarvest::AnyModel model = loadModel(options.model);
    const Truth truth = readTruth(options, haarvest::labelsOf(model));
    haarvest::ErrorAnalysis analysis(truth.classes, haarvest::searchedSizes(model, search), options.overlap);
    addSearchResults(model, truth.scenes, search, analysis);

    const Evaluation all = analysis.all().pooled();
    if (all.objects() == 0) warn(options.truth + ": marks no object, so only false alarms are counted");
    const OperatingPoint suggested = suggestedPoint(all);
    printEvaluation(analysis, suggested, options.format);
    if (suggested.hits > 0) {
        note(fmt::format("To use the suggested threshold, give 'haarvest detect' --all --min-score {}",
                         suggested.threshold));
    }
    if (options.report.empty()) return;

    // Counting survivors is slower than searching, and their shares settle long before this many pictures.
    const std::vector<std::string> surveyed = filesOf(truth.scenes, 24);
    io::writeFile(options.report, reportPage({options, model, truth.scenes, analysis, suggested,
                                              surveyFiles(model, surveyed, search), surveyed.size()}));
    note("Wrote " + options.report);
}

}  // namespace cli
