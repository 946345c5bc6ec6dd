// The parts of the report that show the misses and the false alarms.

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <haarvest/io/image_file.hpp>
#include <optional>
#include <tuple>

#include "report.hpp"

namespace cli {
namespace {

namespace io = haarvest::io;
using haarvest::Miss;
using haarvest::MissCause;
using haarvest::Rect;

constexpr std::size_t picturesShown = 16;

/// One error, as it is shown.
struct Exhibit {
    std::size_t image = 0;
    std::size_t label = 0;
    Rect box;
    std::optional<Rect> found;  ///< is drawn in red
    double rank = 0;            ///< higher is worse
    std::string caption;        ///< in HTML
};

/// A box in its surroundings. A false alarm has all the true boxes near it.
std::string closeUp(const Report& report, const Exhibit& exhibit) {
    const io::Scene& scene = report.scenes[exhibit.image];
    const Rect box = exhibit.box;
    const int side = std::max(box.width, box.height) * 8 / 5;
    const Rect view{box.x + (box.width - side) / 2, box.y + (box.height - side) / 2, side, side};
    const Rect seen = intersection(view, {0, 0, scene.size.width, scene.size.height});
    const auto shown = [&](int length) { return static_cast<int>(1 + std::int64_t{length} * 143 / side); };
    std::string html =
        fmt::format(R"(<figure><svg viewBox="{} {} {} {}" role="img">)", view.x, view.y, side, side);
    if (!seen.empty()) {
        html += fmt::format(R"(<image x="{}" y="{}" width="{}" height="{}" href="{}"/>)", seen.x, seen.y,
                            seen.width, seen.height,
                            dataUrl(resampled(io::readColorImage(scene.file), seen,
                                              {shown(seen.width), shown(seen.height)})));
    }
    for (const Rect truth : scene.boxes) {
        if (truth == box || (exhibit.found == box && !intersection(truth, view).empty()))
            html += outline(truth, "truth");
    }
    if (exhibit.found) html += outline(*exhibit.found, "alarm");
    return html + fmt::format(R"(</svg><figcaption title="{} at {},{}">{}<br>{}{}</figcaption></figure>)"
                              "\n",
                              escaped(scene.file.string()), box.x, box.y,
                              escaped(scene.file.filename().string()),
                              report.names().size() > 1 ? classTag(report, exhibit.label) + "<br>" : "",
                              exhibit.caption);
}

std::string gallery(const Report& report, std::vector<Exhibit> exhibits) {
    std::ranges::sort(exhibits, {}, [](const Exhibit& one) {
        return std::tuple(-one.rank, one.image, one.label, one.box.y, one.box.x, one.box.width,
                          one.box.height);
    });
    exhibits.resize(std::min(exhibits.size(), picturesShown));
    std::string html = R"(<div class="gallery">)";
    for (const Exhibit& exhibit : exhibits) html += closeUp(report, exhibit);
    return html + "</div>\n";
}

std::string captionOf(const Miss& miss, const std::vector<std::string>& modelNames) {
    if (!miss.found) return fmt::format("{}x{}", miss.box.width, miss.box.height);
    if (miss.cause == MissCause::looseBox)
        return fmt::format("overlap {:.3f}", haarvest::intersectionOverUnion(miss.box, miss.found->box));
    std::string score = fmt::format("score {:.3g}", miss.found->score);
    if (miss.cause == MissCause::belowThreshold) return score;
    return fmt::format("as <bdi>{}</bdi>, {}",
                       escaped(modelNames[static_cast<std::size_t>(miss.found->label)]), score);
}

/// What a cause means, and what helps.
std::string adviceOn(MissCause cause, const Report& report) {
    const haarvest::SizeRange sizes = report.analysis.sizes();
    switch (cause) {
        case MissCause::tooSmall:
            return fmt::format(
                "The search starts at the area of a square of {:.0f} pixels. {}", sizes.least,
                report.isOfChannels()
                    ? "Lower it with <code>--min-size</code>, or train with objects this small."
                    : "Use larger pictures, <code>--scales</code> below 1, or a smaller window.");
        case MissCause::tooLarge:
            return fmt::format(
                "The search ends at the area of a square of {:.0f} pixels. Raise it with "
                "<code>--max-size</code>.",
                sizes.most);
        case MissCause::rejected:
            return "No box fits them, not even a weak one. Train with more objects like these.";
        case MissCause::belowThreshold:
            return "A box fits them, but is too weak to be printed. <code>--all</code> with a lower "
                   "<code>--min-score</code> finds them, with more false alarms.";
        case MissCause::looseBox:
            return "A box is on them, but overlaps too little. Check that all training boxes are tight, and "
                   "are "
                   "drawn by one rule.";
        case MissCause::wrongClass:
            return "A box fits them, but has another class. Check their labels, and add examples of both "
                   "classes.";
    }
    return {};
}

}  // namespace

std::string missesSection(const Report& report) {
    const std::vector<Miss>& misses = report.analysis.misses();
    const std::vector<std::string> modelNames = haarvest::labelsOf(report.model);
    std::string html = fmt::format(
        "<h2>Misses</h2><p>{}</p>",
        misses.empty()
            ? "None."
            : fmt::format("{} in all, by their cause and the largest first. The true box is green, and "
                          "the model's is red.",
                          misses.size()));
    for (const MissCause cause : haarvest::missCauses) {
        std::vector<Exhibit> exhibits;
        for (const Miss& miss : misses) {
            if (miss.cause != cause) continue;
            exhibits.push_back({miss.image, static_cast<std::size_t>(miss.label), miss.box,
                                miss.found ? std::optional(miss.found->box) : std::nullopt,
                                static_cast<double>(miss.box.area()), captionOf(miss, modelNames)});
        }
        if (exhibits.empty()) continue;
        html += fmt::format(R"(<h3 class="cause">{}: {}</h3><p>{}</p>)", describe(cause), exhibits.size(),
                            adviceOn(cause, report));
        html += gallery(report, std::move(exhibits));
    }
    return html;
}

std::string falseAlarmsSection(const Report& report) {
    std::vector<Exhibit> exhibits;
    for (std::size_t label = 0; label < report.names().size(); ++label) {
        for (const auto& [image, box, score] : report.analysis.kept().classes()[label].falseAlarms())
            exhibits.push_back({image, label, box, box, score, fmt::format("score {:.3g}", score)});
    }
    const std::string text = exhibits.empty() ? "None."
                                              : fmt::format(
                                                    "{} in all, the highest score first. True boxes nearby "
                                                    "are green. If one shows an object, mark "
                                                    "it; if not, train with more pictures of such things.",
                                                    exhibits.size());
    return fmt::format("<h2>False alarms</h2><p>{}</p>{}", text, gallery(report, std::move(exhibits)));
}

}  // namespace cli
