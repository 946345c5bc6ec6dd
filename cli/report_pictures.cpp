#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <haarvest/imaging/warp.hpp>
#include <haarvest/io/image_file.hpp>
#include <numbers>
#include <variant>

#include "report.hpp"

namespace cli {
namespace {

namespace io = haarvest::io;
using haarvest::GrayImage;
using haarvest::Rect;
using haarvest::Size;
using haarvest::detail::Region;
using Outcome = haarvest::Evaluation::Outcome;

constexpr std::size_t picturesShown = 16;

std::string dataUrl(const GrayImage& picture) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const std::string bytes = io::encodePng(picture);
    std::string url = "data:image/png;base64,";
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
        std::uint32_t group = 0;
        for (std::size_t byte = 0; byte < 3; ++byte) {
            group = group << 8U | (byte < count ? static_cast<std::uint8_t>(bytes[at + byte]) : 0U);
        }
        for (std::size_t digit = 0; digit < 4; ++digit)
            url += digit <= count ? digits[group >> (18 - 6 * digit) & 63U] : '=';
    }
    return url;
}

std::string outline(Rect box, std::string_view style) {
    return fmt::format(R"(<rect class="{}" x="{}" y="{}" width="{}" height="{}"/>)", style, box.x, box.y,
                       box.width, box.height);
}

/// A box in its surroundings, with the true boxes near it.
std::string closeUp(const io::Scene& scene, Rect box, bool isAlarm, const std::string& caption) {
    const int side = std::max(box.width, box.height) * 8 / 5;
    const Rect view{box.x + (box.width - side) / 2, box.y + (box.height - side) / 2, side, side};
    const Rect seen = intersection(view, {0, 0, scene.size.width, scene.size.height});
    const auto shown = [&](int length) { return static_cast<int>(1 + std::int64_t{length} * 143 / side); };
    std::string html =
        fmt::format(R"(<figure><svg viewBox="{} {} {} {}" role="img">)", view.x, view.y, side, side);
    if (!seen.empty()) {
        html += fmt::format(
            R"(<image x="{}" y="{}" width="{}" height="{}" href="{}"/>)", seen.x, seen.y, seen.width,
            seen.height,
            dataUrl(resample(io::readImage(scene.file), seen, {shown(seen.width), shown(seen.height)})));
    }
    for (const Rect truth : scene.boxes) {
        if (truth == box || (isAlarm && !intersection(truth, view).empty())) html += outline(truth, "truth");
    }
    if (isAlarm) html += outline(box, "alarm");
    return html + fmt::format(R"(</svg><figcaption title="{} at {},{}">{}<br>{}</figcaption></figure>)"
                              "\n",
                              escaped(scene.file.string()), box.x, box.y,
                              escaped(scene.file.filename().string()), caption);
}

template <class Rank>
std::string gallery(const Report& report, std::vector<Outcome> outcomes, bool areAlarms, Rank rank) {
    std::ranges::sort(outcomes, std::greater(), rank);
    outcomes.resize(std::min(outcomes.size(), picturesShown));
    std::string html = R"(<div class="gallery">)";
    for (const auto& [image, box, score] : outcomes) {
        html += closeUp(
            report.scenes[image], box, areAlarms,
            areAlarms ? fmt::format("score {:.4g}", score) : fmt::format("{}x{}", box.width, box.height));
    }
    return html + "</div>\n";
}

template <class F>
Rect objectBoxOf(const haarvest::ImageCascade<F>& model) {
    return model.objectBox.empty() ? Rect{0, 0, model.window.width, model.window.height} : model.objectBox;
}

/// The mean of the model's window laid over the true boxes, enlarged and stretched to full contrast. Some
/// hundreds of pictures are enough.
GrayImage meanPositive(const std::vector<io::Scene>& scenes, Size window, Rect object) {
    const int zoom = std::max(1, 96 / std::max(window.width, window.height));
    GrayImage mean({window.width * zoom, window.height * zoom});
    std::vector<double> sums(static_cast<std::size_t>(mean.size().area()));
    std::size_t used = 0;
    for (const io::Scene& scene : scenes) {
        if (scene.boxes.empty() || ++used > 300) continue;
        const GrayImage picture = io::readImage(scene.file);
        for (const Rect box : scene.boxes) {
            const double across = 1.0 * box.width / object.width;
            const double down = 1.0 * box.height / object.height;
            const Region region{box.x - object.x * across, box.y - object.y * down, window.width * across,
                                window.height * down};
            const GrayImage patch = haarvest::detail::resample(picture, region, mean.size());
            std::transform(sums.begin(), sums.end(), patch.row(0), sums.begin(), std::plus());
        }
    }
    const auto range = std::ranges::minmax(sums);
    std::ranges::transform(sums, mean.row(0), [&](double sum) {
        return static_cast<std::uint8_t>(
            range.max > range.min ? 30 + 195 * (sum - range.min) / (range.max - range.min) : 128);
    });
    return mean;
}

/// Later rectangles lie inside the first and outweigh it, so they are painted over it.
std::string drawing(const haarvest::HaarFeature& feature) {
    std::string svg;
    for (const auto& [r, weight] : feature.terms) {
        if (weight == 0) continue;
        const int tilt = feature.tilted ? 1 : 0;
        svg += fmt::format(R"(<polygon fill="{}" points="{},{} {},{} {},{} {},{}"/>)",
                           weight > 0 ? "#fff" : "#000", r.x, r.y, r.x + r.width, r.y + tilt * r.width,
                           r.x + r.width - tilt * r.height, r.y + tilt * r.width + r.height,
                           r.x - tilt * r.height, r.y + r.height);
    }
    return R"(<g opacity=".75">)" + svg + "</g>";
}

Rect cellAt(Rect first, int index, int columns) {
    return {first.x + index % columns * first.width, first.y + index / columns * first.height, first.width,
            first.height};
}

std::string grid(Rect first, int side) {
    std::string svg;
    for (int index = 0; index < side * side; ++index) svg += outline(cellAt(first, index, side), "cell");
    return svg;
}

std::string drawing(const haarvest::LbpFeature& feature) {
    return grid(feature.cell, 3);
}

std::string drawing(const haarvest::ChannelFeature& feature) {
    const auto square = [](haarvest::CellSquare cells) {
        constexpr int cell = haarvest::Channels::cell;
        return outline({cells.x * cell, cells.y * cell, cells.side() * cell, cells.side() * cell}, "cell");
    };
    return square(feature.first) + square(feature.second);
}

/// The stroke runs along the edges that the bin responds to.
std::string drawing(const haarvest::HogFeature& feature) {
    constexpr int bins = haarvest::GradientWindow::bins;
    const Rect cell = cellAt(feature.cell, feature.component / bins, 2);
    const double angle = std::numbers::pi * (feature.component % bins + 1) / bins;
    const double length = std::min(cell.width, cell.height);
    const double dx = -std::sin(angle) * length;
    const double dy = std::cos(angle) * length;
    return grid(feature.cell, 2) + fmt::format(R"(<path class="alarm" d="M{:.2f} {:.2f}l{:.2f} {:.2f}"/>)",
                                               cell.x + (cell.width - dx) / 2,
                                               cell.y + (cell.height - dy) / 2, dx, dy);
}

template <class F>
std::string featuresOf(const haarvest::ImageCascade<F>& model, const std::vector<io::Scene>& scenes) {
    constexpr int stagesShown = 3;
    constexpr std::size_t treesShown = 12;
    const Size window = model.window;
    std::string html = fmt::format(
        "<h2>The first stages' features</h2><p>The first feature of each tree, drawn on the mean of the true "
        "boxes.</p>"
        R"(<svg height="0"><defs><image id="mean" width="{}" height="{}" href="{}"/></defs></svg>)",
        window.width, window.height, dataUrl(meanPositive(scenes, window, objectBoxOf(model))));
    for (int stage = 0; stage < std::min(stagesShown, model.cascade.size()); ++stage) {
        const std::vector<haarvest::Tree<F>>& trees = model.cascade[stage].trees;
        const std::size_t count = std::min(trees.size(), treesShown);
        html += fmt::format(
            R"(<h3>Stage {} ({} of {} trees)</h3><div class="gallery features" style="--width:{}px">)",
            stage + 1, count, trees.size(), window.width >= 2 * window.height ? 160 : 76);
        for (std::size_t tree = 0; tree < count; ++tree) {
            if (trees[tree].nodes.empty()) continue;
            html += fmt::format(R"(<svg viewBox="0 0 {} {}" role="img"><use href="#mean"/>{}</svg>)"
                                "\n",
                                window.width, window.height, drawing(trees[tree].nodes[0].feature));
        }
        html += "</div>\n";
    }
    return html;
}

}  // namespace

std::string missesSection(const Report& report) {
    const std::vector<Outcome>& misses = report.printed.misses();
    const Size least = std::visit(
        [](const auto& model) { return objectBoxOf(haarvest::cascadeOf(model)).size(); }, report.model);
    const auto tiny =
        std::ranges::count_if(misses, [&](const Outcome& miss) { return miss.box.area() < least.area(); });
    std::string text = misses.empty() ? "None." : fmt::format("{} in all, the largest first.", misses.size());
    if (tiny > 0)
        text += fmt::format(" Smaller than the model's {}x{}: {}.", least.width, least.height, tiny);
    return fmt::format("<h2>Worst misses</h2><p>{}</p>{}", text,
                       gallery(report, misses, false, [](const Outcome& miss) { return miss.box.area(); }));
}

std::string falseAlarmsSection(const Report& report) {
    const std::vector<Outcome>& alarms = report.printed.falseAlarms();
    return fmt::format(
        "<h2>Worst false alarms</h2><p>{}</p>{}",
        alarms.empty()
            ? "None."
            : fmt::format("{} in all, the highest score first. True boxes nearby are green.", alarms.size()),
        gallery(report, alarms, true, [](const Outcome& alarm) { return alarm.score; }));
}

std::string featuresSection(const Report& report) {
    return std::visit(
        [&](const auto& model) { return featuresOf(haarvest::cascadeOf(model), report.scenes); },
        report.model);
}

}  // namespace cli
