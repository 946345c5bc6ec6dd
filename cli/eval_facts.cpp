#include "eval_facts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>

#include "console.hpp"
#include "facts.hpp"

namespace cli {
namespace {

using haarvest::ErrorAnalysis;
using haarvest::Evaluation;
using haarvest::OperatingPoint;

double rate(double value) {
    return std::round(value * 1e4) / 1e4;
}

void addRates(const OperatingPoint& point, const std::string& suffix, Facts& facts) {
    facts["hits" + suffix] = point.hits;
    facts["false_alarms" + suffix] = point.falseAlarms;
    facts["recall" + suffix] = rate(point.recall);
    facts["precision" + suffix] = rate(point.precision);
}

Facts missesOf(const ErrorAnalysis& analysis, std::optional<int> label, char space) {
    Facts counts;
    for (const haarvest::MissCause cause : haarvest::missCauses) {
        std::string name(describe(cause));
        std::ranges::replace(name, ' ', space);
        counts[name] = analysis.count(cause, label);
    }
    return counts;
}

Facts totalsOf(const ErrorAnalysis& analysis, const OperatingPoint& suggested, char space) {
    const Evaluation all = analysis.all().pooled();
    Facts facts = {{"images", all.images()}, {"objects", all.objects()}};
    addRates(analysis.kept().pooled().curve().back(), "", facts);
    facts["average_precision"] = rate(analysis.all().averagePrecision());
    for (const std::size_t alarms : {0U, 10U, 50U})
        facts["recall_at_false_alarms"][std::to_string(alarms)] = rate(all.recallAt(alarms));
    facts["suggested_threshold"] = suggested.hits == 0 ? Facts() : Facts(suggested.threshold);
    if (suggested.hits > 0) addRates(suggested, "_at_threshold", facts);
    facts["misses"] = missesOf(analysis, {}, space);
    return facts;
}

/// A rate that has nothing to count is null.
Facts classFacts(const ErrorAnalysis& analysis, std::size_t label) {
    const std::string& name = analysis.classes().names()[label];
    const Evaluation& all = analysis.all().classes()[label];
    const OperatingPoint kept = analysis.kept().classes()[label].curve().back();
    Facts facts = {{"label", name.empty() ? Facts() : Facts(name)}, {"objects", all.objects()}};
    addRates(kept, "", facts);
    facts["average_precision"] = rate(all.averagePrecision());
    if (all.objects() == 0) facts["recall"] = facts["average_precision"] = nullptr;
    if (kept.hits + kept.falseAlarms == 0) facts["precision"] = nullptr;
    facts["misses"] = missesOf(analysis, static_cast<int>(label), '_');
    return facts;
}

void printClasses(const ErrorAnalysis& analysis) {
    const std::vector<std::string>& names = analysis.classes().names();
    std::size_t width = std::string_view("class").size();
    for (const std::string& name : names) width = std::max(width, printable(name).size());
    constexpr std::string_view row = "{:<{}}  {:>7}  {:>5}  {:>6}  {:>9}  {:>12}  {}\n";
    print('\n' +
          fmt::format(row, "class", width, "objects", "AP", "recall", "precision", "false alarms", "misses"));
    for (std::size_t label = 0; label < names.size(); ++label) {
        const Facts facts = classFacts(analysis, label);
        const auto rateOf = [&](const char* key) {
            return facts[key].is_null() ? "-" : fmt::format("{:.3f}", facts[key].get<double>());
        };
        std::string misses;
        for (const haarvest::MissCause cause : haarvest::missCauses) {
            if (const std::size_t count = analysis.count(cause, static_cast<int>(label)); count > 0)
                misses += fmt::format("{}{} {}", misses.empty() ? "" : ", ", count, describe(cause));
        }
        print(fmt::format(row, printable(names[label]), width, facts["objects"].dump(),
                          rateOf("average_precision"), rateOf("recall"), rateOf("precision"),
                          facts["false_alarms"].dump(), misses.empty() ? "none" : misses));
    }
}

}  // namespace

void printEvaluation(const ErrorAnalysis& analysis, const OperatingPoint& suggested,
                     const std::string& format) {
    const std::size_t classes = analysis.classes().names().size();
    const bool isJson = format == "json";
    Facts facts = totalsOf(analysis, suggested, isJson ? '_' : ' ');
    for (std::size_t label = 0; isJson && label < classes; ++label)
        facts["classes"].push_back(classFacts(analysis, label));
    if (!analysis.classes().unknown().empty()) facts["unknown_classes"] = analysis.classes().unknown();
    printFacts(facts, format);
    if (!isJson && classes > 1) printClasses(analysis);
}

}  // namespace cli
