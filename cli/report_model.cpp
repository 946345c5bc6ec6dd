// The part of the report that shows what the model has learnt.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <haarvest/io/image_file.hpp>
#include <numbers>
#include <numeric>
#include <optional>
#include <variant>

#include "report.hpp"

namespace cli {
namespace {

namespace io = haarvest::io;
using haarvest::Image;
using haarvest::Rect;
using haarvest::Size;

/// The part of the picture that a window covers when its `object` lies on `box`.
Rect windowAround(Rect box, Size window, Rect object) {
    const auto scaled = [](int length, int to, int from) {
        return static_cast<int>(std::lround(1.0 * length * to / from));
    };
    return {box.x - scaled(object.x, box.width, object.width),
            box.y - scaled(object.y, box.height, object.height),
            scaled(window.width, box.width, object.width), scaled(window.height, box.height, object.height)};
}

Image inFullContrast(const std::vector<double>& sums, Size size) {
    Image mean(size, haarvest::PixelFormat::rgb);
    const auto range = std::ranges::minmax(sums);
    std::ranges::transform(sums, mean.row(0), [&](double sum) {
        return static_cast<std::uint8_t>(
            range.max > range.min ? 30 + 195 * (sum - range.min) / (range.max - range.min) : 128);
    });
    return mean;
}

/// For each class, the mean of a window laid over its true boxes, enlarged. Some hundreds of them are enough.
std::vector<Image> meanObjects(const Report& report, Size window, Rect object) {
    constexpr int enough = 300;
    const int zoom = std::max(1, 96 / std::max(window.width, window.height));
    const Size size{window.width * zoom, window.height * zoom};
    std::vector sums(report.names().size(), std::vector<double>(static_cast<std::size_t>(3 * size.area())));
    std::vector<int> used(sums.size());
    for (const io::Scene& scene : report.scenes) {
        std::optional<Image> picture;
        for (std::size_t box = 0; box < scene.boxes.size(); ++box) {
            const auto label = static_cast<std::size_t>(
                report.analysis.classes().ofTruth(scene.labels.empty() ? "" : scene.labels[box]));
            const Rect region = windowAround(scene.boxes[box], window, object);
            if (label >= sums.size() ||
                intersection(region, {0, 0, scene.size.width, scene.size.height}).empty() ||
                ++used[label] > enough)
                continue;
            if (!picture) picture = io::readColorImage(scene.file);
            const Image patch = resampled(*picture, region, size);
            std::transform(sums[label].begin(), sums[label].end(), patch.row(0), sums[label].begin(),
                           std::plus());
        }
    }
    std::vector<Image> means;
    means.reserve(sums.size());
    for (const std::vector<double>& sum : sums) means.push_back(inFullContrast(sum, size));
    return means;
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
std::string sectionOf(const haarvest::ImageCascade<F>& model, const Report& report) {
    constexpr int stagesShown = 3;
    constexpr std::size_t treesShown = 12;
    const Size window = model.window;
    const Rect object = model.objectBox.empty() ? Rect{0, 0, window.width, window.height} : model.objectBox;
    std::string html = fmt::format(
        "<h2>The first stages' features</h2><p>The first feature of each tree, drawn on the mean of the true "
        "boxes.</p>"
        R"(<svg height="0"><defs><image id="mean" width="{}" height="{}" href="{}"/></defs></svg>)",
        window.width, window.height, dataUrl(toGray(meanObjects(report, window, object)[0])));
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

/// How many splits read brightness, colour, the strength of edges, and their direction.
struct ChannelUse {
    std::array<double, 4> splits{};

    ChannelUse& add(const haarvest::ChannelTrees& trees) {
        constexpr std::array<std::size_t, haarvest::CellSquare::channels> kinds = {0, 1, 1, 2, 3, 3, 3, 3};
        for (const auto& tree : trees) {
            for (const auto& node : tree.nodes) {
                for (const haarvest::CellSquare square : {node.feature.first, node.feature.second})
                    splits[kinds[square.plane % kinds.size()]] += 0.5;
            }
        }
        return *this;
    }

    [[nodiscard]] std::string row(const std::string& name) const {
        const double total = std::accumulate(splits.begin(), splits.end(), 0.0);
        if (total == 0) return {};
        std::string html = fmt::format("\n<tr><td>{}<td>{:.0f}", name, total);
        for (const double count : splits) html += "<td>" + percent(count / total);
        return html;
    }
};

std::string sectionOf(const haarvest::ChannelModel& model, const Report& report) {
    const Size window = model.look.window;
    std::string html = fmt::format(
        "<h2>What the model looks at</h2><p>The mean of each class's true boxes, in the {}x{} window of the "
        "second look. "
        "A class whose mean is a blur varies much, and needs more examples.</p>"
        R"(<div class="gallery">)",
        window.width, window.height);
    const std::vector<Image> means = meanObjects(report, window, model.look.objectBox);
    for (std::size_t label = 0; label < means.size(); ++label) {
        if (report.analysis.all().classes()[label].objects() == 0) continue;
        html +=
            fmt::format(R"(<figure><svg viewBox="0 0 {0} {1}" role="img"><image width="{0}" height="{1}" )"
                        R"(href="{2}"/></svg><figcaption>{3}</figcaption></figure>)"
                        "\n",
                        window.width, window.height, dataUrl(means[label]), classTag(report, label));
    }
    html += R"(</div><h3>What its trees ask about</h3><div class="wide"><table><tr><th>trees that<th>splits)"
            "<th>brightness<th>colour<th>strength of edges<th>direction of edges";
    ChannelUse proposals;
    for (const auto& stage : model.proposals.cascade.stages()) proposals.add(stage.trees);
    ChannelUse edges;
    for (const haarvest::ChannelTrees& trees : model.look.edges) edges.add(trees);
    html += proposals.row("propose windows") + edges.row("fit a box") +
            ChannelUse().add(model.look.object).row("score it");
    for (const haarvest::ObjectClass& kind : model.classes)
        html += ChannelUse().add(kind.trees).row("name it <bdi>" + escaped(kind.name) + "</bdi>");
    return html + "</table></div>\n";
}

}  // namespace

std::string modelSection(const Report& report) {
    return std::visit([&](const auto& model) { return sectionOf(model, report); }, report.model);
}

}  // namespace cli
