#include "report.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <haarvest/core/version.hpp>
#include <iterator>
#include <utility>

#include "console.hpp"

namespace cli {
namespace {

using haarvest::OperatingPoint;

constexpr std::string_view style = R"(
:root { color-scheme: light dark; --ink: #1c2330; --soft: #5d6879; --rule: #dde2ea; --card: #f4f6f9; --accent: #1f66d0; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e4e8ef; --soft: #9aa5b5; --rule: #333b48; --card: #1e242d; --accent: #6aa5ff; }
}
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); max-width: 1080px; margin: 2em auto; padding: 0 1em; }
h1 { font-size: 1.5em; margin: 0; overflow-wrap: anywhere; }
h2 { font-size: 1.15em; margin: 1.8em 0 0; }
h3 { font-size: 1em; margin: 1em 0 .4em; } .cause::first-letter { text-transform: uppercase; }
p { color: var(--soft); margin: .3em 0 .8em; overflow-wrap: anywhere; }
dl, .pair, .gallery { display: grid; gap: 12px; }
dl { grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); }
dl div { background: var(--card); border-radius: 6px; padding: .7em 1em; }
dt, figcaption { color: var(--soft); font-size: .82em; overflow-wrap: anywhere; }
dd { margin: 0; font-size: 1.6em; font-weight: 600; }
.pair { grid-template-columns: repeat(auto-fit, minmax(320px, 1fr)); column-gap: 40px; }
.gallery { grid-template-columns: repeat(auto-fill, minmax(120px, 1fr)); }
.features { grid-template-columns: repeat(auto-fill, minmax(var(--width), 1fr)); }
figure { margin: 0; }
svg { display: block; width: 100%; }
svg text { fill: var(--soft); font-size: 12px; }
.grid { stroke: var(--rule); }
.curve { fill: none; stroke: var(--ink); stroke-width: 2.5; }
.gallery rect, .gallery path { vector-effect: non-scaling-stroke; fill: none; stroke-width: 2; }
.one { fill: none; stroke-width: 1.2; opacity: .8; }
.truth { stroke: #19d45b; } .alarm { stroke: #ff3b30; } .gallery .cell { stroke: #ffc400; stroke-width: 1.5; }
table { border-collapse: collapse; width: 100%; font-size: .85em; font-variant-numeric: tabular-nums; }
th, td { text-align: right; padding: 0 .5em; white-space: nowrap; }
th { color: var(--soft); font-weight: 400; }
.bars td:last-child { width: 45%; } td div { background: var(--accent); height: .8em; }
.wide { overflow-x: auto; } .wide td, .wide th { padding: .3em .5em; border-bottom: 1px solid var(--rule); }
.wide th { white-space: normal; vertical-align: bottom; } .wide tr > :first-child { text-align: left; }
.dot { display: inline-block; width: .7em; height: .7em; margin-right: .4em; border-radius: 50%; }
)";

/// Steps of the golden angle keep the hues of any few classes apart.
std::string colorOf(std::size_t label) {
    return fmt::format("hsl({},70%,48%)", (130 + label * 275 / 2) % 360);
}

std::string headline(const Report& report) {
    const OperatingPoint all = report.analysis.kept().pooled().curve().back();
    std::string html = "<dl>";
    const auto add = [&](std::string_view name, const std::string& value) {
        html += fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", name, value);
    };
    add(report.names().size() > 1 ? "Mean average precision" : "Average precision",
        fmt::format("{:.4f}", report.analysis.all().averagePrecision()));
    add("Recall", percent(all.recall));
    add("Precision", percent(all.precision));
    add("False alarms", std::to_string(all.falseAlarms));
    add("Suggested threshold",
        report.suggested.hits == 0 ? "none" : fmt::format("{}", report.suggested.threshold));
    return html + "</dl>\n";
}

std::string classesSection(const Report& report) {
    const haarvest::ErrorAnalysis& analysis = report.analysis;
    std::string html = "<h2>Classes</h2><p>The last six columns count the misses by their cause.";
    for (bool first = true; const auto& [name, count] : analysis.classes().unknown()) {
        html += std::exchange(first, false) ? " Classes that the model lacks count as background: " : ", ";
        html += fmt::format("{} ({})", escaped(name), count);
    }
    html += R"(</p><div class="wide"><table><tr><th>class<th>objects<th>average precision<th>recall)"
            "<th>precision<th>false alarms";
    for (const haarvest::MissCause cause : haarvest::missCauses)
        html += fmt::format("<th>{}", describe(cause));
    for (std::size_t label = 0; label < report.names().size(); ++label) {
        const haarvest::Evaluation& all = analysis.all().classes()[label];
        const OperatingPoint kept = analysis.kept().classes()[label].curve().back();
        const bool isSeen = all.objects() > 0;
        html += fmt::format(
            "\n<tr><td>{}<td>{}<td>{}<td>{}<td>{}<td>{}", classTag(report, label), all.objects(),
            isSeen ? fmt::format("{:.4f}", all.averagePrecision()) : "", isSeen ? percent(kept.recall) : "",
            kept.hits + kept.falseAlarms > 0 ? percent(kept.precision) : "", kept.falseAlarms);
        for (const haarvest::MissCause cause : haarvest::missCauses) {
            const std::size_t count = analysis.count(cause, static_cast<int>(label));
            html += count == 0 ? "<td>" : fmt::format("<td>{}", count);
        }
    }
    return html + "</table></div>\n";
}

long x(double recall) {
    return std::lround(50 + 430 * recall);
}

long y(double precision) {
    return std::lround(350 - 340 * precision);
}

/// Whole coordinates without repeats keep the page small for any number of detections.
std::string pointsOf(const haarvest::Evaluation& evaluation) {
    std::string points;
    std::string last;
    for (const OperatingPoint& point : evaluation.curve()) {
        if (point.hits + point.falseAlarms == 0) continue;
        if (last.empty()) points += fmt::format("{},{} ", x(0), y(point.precision));
        std::string next = fmt::format("{},{} ", x(point.recall), y(point.precision));
        if (next != last) points += next;
        last = std::move(next);
    }
    return points;
}

std::string curveSection(const Report& report) {
    const bool hasClasses = report.names().size() > 1;
    std::string html = "<section><h2>Precision and recall</h2>";
    const OperatingPoint& best = report.suggested;
    html += best.hits == 0
                ? "<p>No object was found.</p>"
                : fmt::format(
                      "<p>The dot is <code>--all --min-score {}</code>, which balances the two best: "
                      "{} recall at {} precision.{}</p>",
                      best.threshold, percent(best.recall), percent(best.precision),
                      hasClasses ? " The thick line is of all classes together." : "");
    html += R"(<svg viewBox="0 0 500 392" role="img" aria-label="Precision against recall">)";
    for (int step = 0; step <= 5; ++step) {
        const double share = step / 5.0;
        html += fmt::format(R"(<path class="grid" d="M{0} 10V350M50 {1}H480"/>)"
                            R"(<text x="{0}" y="368" text-anchor="middle">{2}%</text>)"
                            R"(<text x="44" y="{1}" dy="4" text-anchor="end">{2}%</text>)",
                            x(share), y(share), 20 * step);
    }
    html += R"svg(<text x="265" y="388" text-anchor="middle">recall</text>)svg"
            R"svg(<text transform="translate(11 180) rotate(-90)" text-anchor="middle">precision</text>)svg";
    for (std::size_t label = 0; hasClasses && label < report.names().size(); ++label) {
        html += fmt::format(R"(<polyline class="one" stroke="{}" points="{}"><title>{}</title></polyline>)",
                            colorOf(label), pointsOf(report.analysis.all().classes()[label]),
                            escaped(report.names()[label]));
    }
    html += fmt::format(R"(<polyline class="curve" points="{}"/>)", pointsOf(report.analysis.all().pooled()));
    if (best.hits > 0) {
        html += fmt::format(R"(<circle cx="{}" cy="{}" r="5" fill="#ff3b30"/>)", x(best.recall),
                            y(best.precision));
    }
    return html + "</svg></section>\n";
}

std::string survivorsSection(const Report& report) {
    const haarvest::ScanStatistics& counts = report.statistics;
    std::string html = fmt::format(
        "<section><h2>Survivors per stage</h2><p>Windows in {} of the pictures; each costs {:.1f} features "
        "on average. {}The bars are logarithmic.</p>"
        R"(<table class="bars"><tr><th>After<th>Windows<th>Pass rate<th>)",
        report.surveyed, counts.featuresPerWindow(),
        report.isOfChannels()
            ? "The last survivors get a second look, which fits, scores and names each box. "
            : "");
    const auto add = [&](const std::string& name, std::int64_t entered, std::int64_t passed) {
        const auto survivors = static_cast<double>(passed);
        html +=
            fmt::format(R"(<tr><td>{}<td>{}<td>{}<td><div style="width:{}"></div>)", name, passed,
                        entered == 0 ? "" : percent(survivors / static_cast<double>(entered)),
                        percent(std::log1p(survivors) / std::log(2 + static_cast<double>(counts.windows))));
    };
    add("the start", 0, counts.windows);
    if (counts.gated > 0) add("contrast test", counts.windows, counts.windows - counts.gated);
    int stage = 0;
    for (const auto& [entered, passed] : counts.stages)
        add(fmt::format("stage {}", ++stage), entered, passed);
    return html + "</table></section>\n";
}

}  // namespace

std::string percent(double share) {
    return fmt::format("{:.1f}%", 100 * share);
}

std::string classTag(const Report& report, std::size_t label) {
    const std::string& name = report.names()[label];
    return fmt::format(R"(<span class="dot" style="background:{}"></span><bdi>{}</bdi>)", colorOf(label),
                       name.empty() ? "all" : escaped(name));
}

std::string escaped(std::string_view text) {
    std::string valid;
    utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
    std::string safe;
    for (const char letter : printable(valid)) {
        switch (letter) {
            case '&':
                safe += "&amp;";
                break;
            case '<':
                safe += "&lt;";
                break;
            case '>':
                safe += "&gt;";
                break;
            case '"':
                safe += "&quot;";
                break;
            case '\'':
                safe += "&#39;";
                break;
            default:
                safe += letter;
        }
    }
    return safe;
}

std::string reportPage(const Report& report) {
    const haarvest::Evaluation all = report.analysis.kept().pooled();
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}: evaluation</title>
<style>{1}</style>
</head>
<body>
<h1>{0}</h1>
<p>Scored by haarvest {2} on {3} (pictures: {4}, objects: {5}). A hit overlaps its object by at least {6}.</p>
{7}{13}<div class="pair">{8}{9}</div>
{10}{11}{12}</body>
</html>
)",
                       escaped(report.options.model.path), style, haarvest::version,
                       escaped(report.options.truth), all.images(), all.objects(), report.options.overlap,
                       headline(report), curveSection(report), survivorsSection(report),
                       missesSection(report), falseAlarmsSection(report), modelSection(report),
                       classesSection(report));
}

}  // namespace cli
