#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/imaging/warp_planes.hpp>
#include <haarvest/training/scenes/scene.hpp>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// Which changes leave an object the same object.
struct Symmetry {
    bool mirror = false;
    bool turns = false;  ///< by right angles
};

/// Makes variants of a store's pictures: zoomed, turned, cut, tinted, and with objects of others pasted in.
struct SceneVarier {
    SceneStore& store;
    const SceneVariation& variation;
    Symmetry symmetry;

    void vary(std::size_t index, Random& random, Scene& out) const {
        const SceneStore::Entry& entry = store.entries()[index];
        const bool warps = random.unit() >= variation.unwarped;
        const Pose pose = poseFor(entry, warps, random);
        const std::shared_ptr<const Octaves> pixels = store.pixels(index);
        const Size size = entry.picture.size;
        const PlanesView source = pixels->sourceFor(
            {static_cast<int>(size.width * pose.zoom), static_cast<int>(size.height * pose.zoom)});
        const double across = 1.0 * source.size().width / size.width;
        const double down = 1.0 * source.size().height / size.height;
        const auto [a, b, c, d] = pose.forward;
        const double determinant = detail::rounded(a * d) - detail::rounded(b * c);
        out.picture.base().reshape(pose.size, source.count);
        detail::warpPlanes(source,
                           {pose.x * across, pose.y * down, d / determinant * across, -c / determinant * down,
                            -b / determinant * across, a / determinant * down},
                           warps || pose.zoom != 1, out.picture.base());
        Tint(random, variation, 1, source.count).apply(out.picture.base());
        moveMarks(entry, pose, out);
    }

    /// Pastes some of a picture's objects with soft edges, each anywhere or partly over an object of the
    /// scene.
    void paste(std::size_t index, Random& random, Scene& scene, Planes& scratch) const {
        constexpr std::size_t most = 6;
        const SceneStore::Entry& donor = store.entries()[index];
        const std::shared_ptr<const Octaves> pixels = store.pixels(index);
        const double shrunk = 1.0 * pixels->size().width / donor.picture.size.width;
        const Rect whole = detail::toFine({0, 0, scene.picture.size().width, scene.picture.size().height});
        for (std::size_t left = (std::min)({scene.objects.size() / 2 + 1, donor.objects.size(), most});
             left > 0; --left) {
            const Marked object = donor.objects[random.below(donor.objects.size())];
            const Rect place = placeFor(object.box, scene, random);
            const Rect box = detail::toFine(place);
            const auto isHidden = [&](const Marked& other) {
                return static_cast<double>(haarvest::intersection(other.box, box).area()) >
                       variation.mostHidden * static_cast<double>(other.box.area());
            };
            if (detail::sizeOf(box) < variation.leastSize || haarvest::intersection(box, whole) != box ||
                std::ranges::any_of(scene.objects, isHidden))
                continue;
            const int edge = 1 + (std::min)(place.width, place.height) / 10;
            const Rect from =
                detail::boxAround(detail::centreX(object.box) * shrunk, detail::centreY(object.box) * shrunk,
                                  object.box.width * shrunk, object.box.height * shrunk);
            detail::cutAround(*pixels, from, {edge, edge, place.width, place.height},
                              {place.width + 2 * edge, place.height + 2 * edge}, scratch);
            blend(scratch.view(), place.x - edge, place.y - edge, scene.picture.base());
            scene.objects.push_back({box, object.label});
        }
    }

private:
    struct Pose {
        std::array<double, 4> forward;  ///< from the picture to the variant, row by row
        double zoom;
        Size size;
        double x;  ///< the variant's centre in the picture
        double y;
    };

    [[nodiscard]] Pose poseFor(const SceneStore::Entry& entry, bool warps, Random& random) const {
        const Size size = entry.picture.size;
        const Rect focus =
            entry.objects.empty() ? Rect{} : entry.objects[random.below(entry.objects.size())].box;
        double zoom = store.zoom();
        const double side = variation.mostSide;
        if (const double fitting = side / (zoom * (std::max)(size.width, size.height)); fitting < 1) {
            // The parts of a large picture show it at every size, but never only a piece of their object.
            if (warps && random.below(2) == 0) zoom *= std::pow(fitting, random.unit());
            zoom = (std::min)(
                zoom, (std::max)(store.zoom() * fitting,
                                 0.7 * side * finePerPixel / (std::max)({focus.width, focus.height, 1})));
        }
        if (warps)
            zoom *= std::exp(random.uniform(std::log(variation.leastZoom), std::log(variation.mostZoom)));
        const auto part = [&](int length, double wanted) {
            const int all = (std::max)(static_cast<int>(std::lround(length * zoom)), 1);
            const double share = warps ? random.uniform(variation.leastCrop, 1) : 1;
            const int kept = std::clamp(static_cast<int>(all * share), 1, variation.mostSide);
            int start = random.between(0, all - kept);
            if (all > variation.mostSide && !focus.empty())
                start = std::clamp(
                    static_cast<int>(wanted * zoom / finePerPixel - kept * random.uniform(0.2, 0.8)), 0,
                    all - kept);
            return std::pair(kept, (start + kept / 2.0) / zoom);
        };
        const auto [width, x] = part(size.width, detail::centreX(focus));
        const auto [height, y] = part(size.height, detail::centreY(focus));
        const double angle = warps ? detail::bell(random, variation.turn) : 0;
        const double stretch = warps ? std::exp(detail::bell(random, variation.stretch)) : 1;
        const double across = zoom * stretch * (symmetry.mirror && random.below(2) == 0 ? -1 : 1);
        const double down = zoom / stretch;
        Pose pose{{std::cos(angle) * across, -std::sin(angle) * across, std::sin(angle) * down,
                   std::cos(angle) * down},
                  zoom,
                  {width, height},
                  x,
                  y};
        for (int turns = symmetry.turns ? random.between(0, 3) : 0; turns > 0; --turns) {
            const auto [a, b, c, d] = pose.forward;
            pose.forward = {-c, -d, a, b};
            std::swap(pose.size.width, pose.size.height);
        }
        return pose;
    }

    /// A turned box is that of the ellipse inside it.
    void moveMarks(const SceneStore::Entry& entry, const Pose& pose, Scene& out) const {
        const auto moved = [&](Rect box) {
            const double x = detail::centreX(box) - pose.x * finePerPixel;
            const double y = detail::centreY(box) - pose.y * finePerPixel;
            const auto [a, b, c, d] = pose.forward;
            return detail::boxAround(
                detail::rounded(a * x) + detail::rounded(b * y) + pose.size.width * (finePerPixel / 2.0),
                detail::rounded(c * x) + detail::rounded(d * y) + pose.size.height * (finePerPixel / 2.0),
                std::hypot(a * box.width, b * box.height), std::hypot(c * box.width, d * box.height));
        };
        out.zoom = pose.zoom;
        out.objects.clear();
        out.ignored.clear();
        for (const Rect box : entry.picture.labels.ignored) out.ignored.push_back(moved(detail::toFine(box)));
        for (const Marked& object : entry.objects) {
            const Rect whole = moved(object.box);
            const Rect seen =
                haarvest::intersection(whole, detail::toFine({0, 0, pose.size.width, pose.size.height}));
            if (seen.empty()) continue;
            if (static_cast<double>(seen.area()) <
                    variation.leastVisible * static_cast<double>(whole.area()) ||
                detail::sizeOf(seen) < variation.leastSize) {
                out.ignored.push_back(seen);
            } else {
                out.objects.push_back({seen, object.label});
            }
        }
    }

    /// In whole pixels. Beside an object it takes about that one's size, but is hardly enlarged.
    [[nodiscard]] Rect placeFor(Rect box, const Scene& scene, Random& random) const {
        double zoom = scene.zoom;
        double x = random.unit() * scene.picture.size().width;
        double y = random.unit() * scene.picture.size().height;
        if (!scene.objects.empty() && random.unit() < variation.beside) {
            const Rect other = scene.objects[random.below(scene.objects.size())].box;
            zoom = (std::min)(1.3 * store.zoom(), detail::sizeOf(other) / detail::sizeOf(box) *
                                                      std::exp(detail::bell(random, 0.15)));
            const double angle = random.uniform(0, 6.283);
            const double distance = random.uniform(0.55, 1.1);
            x = (detail::centreX(other) + detail::rounded(distance * other.width * std::cos(angle))) /
                finePerPixel;
            y = (detail::centreY(other) + detail::rounded(distance * other.height * std::sin(angle))) /
                finePerPixel;
        }
        return detail::boxAround(x, y, box.width * zoom / finePerPixel, box.height * zoom / finePerPixel);
    }

    /// Through a mask between an ellipse and a rectangle. Depth is never mixed.
    static void blend(PlanesView piece, int left, int top, Planes& onto) {
        const auto [width, height] = piece.size();
        const auto cubed = [](int at, int length) {
            const std::int64_t away = std::abs(2 * at + 1 - length) * 256 / length;
            return static_cast<int>(away * away * away >> 16);
        };
        std::vector<int> columns(static_cast<std::size_t>(width));
        for (int x = 0; x < width; ++x) columns[static_cast<std::size_t>(x)] = cubed(x, width);
        const Rect seen =
            haarvest::intersection({left, top, width, height}, {0, 0, onto.size().width, onto.size().height});
        for (int plane = 0; plane < piece.count; ++plane) {
            for (int y = seen.y; y < seen.bottom(); ++y) {
                const int room = 256 - cubed(y - top, height);
                const std::uint8_t* const from = piece.plane(plane).row(y - top);
                std::uint8_t* const to = onto.row(plane, y);
                for (int x = seen.x; x < seen.right(); ++x) {
                    int share =
                        std::clamp((room - columns[static_cast<std::size_t>(x - left)]) * 5 / 2, 0, 256);
                    if (piece.count == DepthView::planes) share = share < 128 ? 0 : 256;
                    to[x] = static_cast<std::uint8_t>(
                        (from[x - left] * share + to[x] * (256 - share) + 128) >> 8);
                }
            }
        }
    }
};

}  // namespace haarvest::detail
