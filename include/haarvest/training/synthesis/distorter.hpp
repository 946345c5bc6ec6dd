#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <haarvest/core/detail/float_bits.hpp>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/core/error.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/imaging/warp.hpp>

namespace haarvest {

struct DistortionOptions {
    /// Pixels within `backgroundThreshold` of `backgroundColor` are transparent, in a picture without alpha.
    int backgroundColor = 0;
    int backgroundThreshold = 80;
    /// In radians.
    double maxXAngle = 1.1;
    double maxYAngle = 1.1;
    double maxZAngle = 0.5;
    /// The most that is added to or taken from the object's pixels.
    int maxIntensityDeviation = 40;
    /// The share of copies that are inverted.
    double inverted = 0;
};

namespace detail {

/// A plane turned about its centre and seen from a distance. Points are relative to the centre.
class Perspective {
public:
    struct Point {
        double x = 0;
        double y = 0;
    };

    /// The turn is about the axis (x, y, z), by that vector's length.
    Perspective(double x, double y, double z, double distance) {
        const double angle = std::sqrt(x * x + y * y + z * z);
        const double sine = angle > 0 ? std::sin(angle) / angle : 1;
        const double versine = angle > 0 ? (1 - std::cos(angle)) / (angle * angle) : 0;
        across_ = {1 - versine * (y * y + z * z), versine * x * y + sine * z,
                   (versine * x * z - sine * y) / distance};
        down_ = {versine * x * y - sine * z, 1 - versine * (x * x + z * z),
                 (versine * y * z + sine * x) / distance};
    }

    [[nodiscard]] Point toScreen(Point plane) const {
        const double depth = 1 + across_[2] * plane.x + down_[2] * plane.y;
        return {(across_[0] * plane.x + down_[0] * plane.y) / depth,
                (across_[1] * plane.x + down_[1] * plane.y) / depth};
    }

    /// Not finite on the horizon.
    [[nodiscard]] Point toPlane(Point screen) const {
        const double a = across_[0] - screen.x * across_[2];
        const double b = down_[0] - screen.x * down_[2];
        const double c = across_[1] - screen.y * across_[2];
        const double d = down_[1] - screen.y * down_[2];
        const double determinant = a * d - b * c;
        return {(screen.x * d - screen.y * b) / determinant, (screen.y * a - screen.x * c) / determinant};
    }

private:
    // Where the plane's axes point. The third part is depth, as a share of the distance.
    std::array<double, 3> across_{};
    std::array<double, 3> down_{};
};

/// Makes randomly tilted and lit copies of one picture of an object, as opencv_createsamples does. It visits
/// only the pixels that it writes, so a large original costs nothing. Const use is thread-safe.
class Distorter {
public:
    enum class Framing {
        original,  ///< the box shows the place of the unturned picture, so corners may be cut off
        outline    ///< the box shows all of the turned picture
    };

    /// `alpha` is empty, or as large as the picture.
    Distorter(GrayView picture, const DistortionOptions& options, GrayView alpha = {})
        : options_(options),
          object_(picture),
          mask_({picture.width + 2 * margin, picture.height + 2 * margin}) {
        detail::require(detail::isFinite(options.maxXAngle + options.maxYAngle + options.maxZAngle),
                        "the angles must be finite");
        if (!alpha.size().empty()) {
            takeAlpha(picture, alpha);
            return;
        }
        bool anyOpaque = false;
        for (int y = -1; y <= picture.height; ++y) {
            for (int x = -1; x <= picture.width; ++x) anyOpaque = prepare(picture, x, y) || anyOpaque;
        }
        detail::require(anyOpaque, "every pixel of the object is within ", options.backgroundThreshold,
                        " of the background colour, so all of it is transparent; lower the threshold");
    }

    /// Draws one copy over `box`, which must lie inside `target`.
    void draw(GrayImage& target, Rect box, Framing framing, Random& random) const {
        const Perspective view = randomView(random);
        const int deviation = options_.maxIntensityDeviation;
        const int brightness = deviation > 0 ? random.between(-deviation, deviation - 1) : 0;
        const bool inverted = random.unit() < options_.inverted;
        const Region frame = frameOf(framing == Framing::outline ? view : Perspective(0, 0, 0, 1));
        const double step = (std::max)(frame.width / box.width, frame.height / box.height);
        for (int y = 0; y < box.height; ++y) {
            for (int x = 0; x < box.width; ++x) {
                const auto [u, v] =
                    view.toPlane({frame.x + frame.width / 2 + (x - (box.width - 1) / 2.0) * step,
                                  frame.y + frame.height / 2 + (y - (box.height - 1) / 2.0) * step});
                if (!(2 * std::abs(u) < mask_.width() && 2 * std::abs(v) < mask_.height())) continue;
                const int cover = fromCentre(mask_, u, v);
                const int value = std::clamp(fromCentre(object_, u, v) + brightness, 0, 255);
                std::uint8_t& pixel = target(box.x + x, box.y + y);
                pixel = static_cast<std::uint8_t>(
                    ((inverted ? 255 - value : value) * cover + pixel * (255 - cover)) / 255);
            }
        }
    }

private:
    /// Room for the mask's blur, and a transparent rim beyond it.
    static constexpr int margin = 2;

    static int fromCentre(GrayView image, double x, double y) {
        const auto fixed = [](double at, int length) {
            return static_cast<std::int64_t>((at + (length - 1) / 2.0) * (1 << subpixelBits));
        };
        return detail::interpolate(image, fixed(x, image.width), fixed(y, image.height));
    }

    /// A wholly transparent pixel gets the colour of its most opaque neighbour, so that it leaves no fringe.
    void takeAlpha(GrayView picture, GrayView alpha) {
        for (int y = 0; y < picture.height; ++y) {
            for (int x = 0; x < picture.width; ++x) {
                mask_(x + margin, y + margin) = alpha(x, y);
                if (alpha(x, y) > 0) continue;
                const Rect around =
                    haarvest::intersection({x - 1, y - 1, 3, 3}, {0, 0, picture.width, picture.height});
                int most = 0;
                for (int v = around.y; v < around.bottom(); ++v) {
                    for (int u = around.x; u < around.right(); ++u) {
                        if (alpha(u, v) > most) object_(x, y) = picture(u, v);
                        most = (std::max)(most, int{alpha(u, v)});
                    }
                }
            }
        }
    }

    /// Blurs the mask at one pixel, and gives a transparent one the colour of its most opaque neighbour, so
    /// that the background leaves no fringe. Returns whether the pixel is opaque.
    bool prepare(GrayView picture, int x, int y) {
        const auto opacity = [&](int value) { return std::abs(value - options_.backgroundColor); };
        const auto inside = [&](int u, int v) {
            return u >= 0 && v >= 0 && u < picture.width && v < picture.height;
        };
        const auto isOpaque = [&](int u, int v) {
            return inside(u, v) && opacity(picture(u, v)) > options_.backgroundThreshold;
        };
        const bool takesColor = inside(x, y) && !isOpaque(x, y);
        int cover = 0;
        for (int v = y - 1; v <= y + 1; ++v) {
            for (int u = x - 1; u <= x + 1; ++u) {
                if (!isOpaque(u, v)) continue;
                cover += (u == x ? 2 : 1) * (v == y ? 2 : 1);
                if (takesColor && opacity(picture(u, v)) > opacity(object_(x, y)))
                    object_(x, y) = picture(u, v);
            }
        }
        mask_(x + margin, y + margin) = static_cast<std::uint8_t>((cover * 255 + 8) / 16);
        return isOpaque(x, y);
    }

    Perspective randomView(Random& random) const {
        const double x = options_.maxXAngle * random.uniform(-1, 1);
        const double y = (std::max)(std::abs(options_.maxYAngle) - std::abs(x), 0.0) * random.uniform(-1, 1);
        const double z = options_.maxZAngle * random.uniform(-1, 1);
        // A very tall object must not reach the eye.
        return {x, y, z, random.uniform(2, 4) * (std::max)(1.0 * object_.width(), object_.height() / 2.0)};
    }

    /// The bounds of the picture on the screen.
    [[nodiscard]] Region frameOf(const Perspective& view) const {
        Perspective::Point low;
        Perspective::Point high;
        for (const double x : {-0.5, 0.5}) {
            for (const double y : {-0.5, 0.5}) {
                const Perspective::Point corner = view.toScreen({x * object_.width(), y * object_.height()});
                low = {(std::min)(low.x, corner.x), (std::min)(low.y, corner.y)};
                high = {(std::max)(high.x, corner.x), (std::max)(high.y, corner.y)};
            }
        }
        return {low.x, low.y, high.x - low.x, high.y - low.y};
    }

    DistortionOptions options_;
    GrayImage object_;
    GrayImage mask_;
};

/// The largest multiple of `window` that fits in `room`.
inline double largestScale(Size room, Size window) {
    return (std::min)(1.0 * room.width / window.width, 1.0 * room.height / window.height);
}

/// A part of `background`, at a random place and scale, as a picture of the size `window`.
inline GrayImage randomBackdrop(GrayView background, Size window, Random& random) {
    const double largest = detail::largestScale(background.size(), window);
    const double scale = (std::min)(std::pow(largest, random.unit()), largest);
    const double width = window.width * scale;
    const double height = window.height * scale;
    return detail::resample(background,
                            Region{random.uniform(0, background.width - width),
                                   random.uniform(0, background.height - height), width, height},
                            window);
}

/// A box for an object in a test picture that `window` fits into: 1 to `maxScale` times the window, and away
/// from the borders. A negative `maxScale` means 0.7 of what fits.
inline Rect randomPlacement(Size picture, Size window, double maxScale, Random& random) {
    const double largest = detail::largestScale(picture, window);
    const double scale = random.uniform(1, std::clamp(maxScale < 0 ? 0.7 * largest : maxScale, 1.0, largest));
    const auto width = static_cast<int>(window.width * scale);
    const auto height = static_cast<int>(window.height * scale);
    return {static_cast<int>(random.uniform(0.1, 0.8) * (picture.width - width)),
            static_cast<int>(random.uniform(0.1, 0.8) * (picture.height - height)), width, height};
}

}  // namespace detail
}  // namespace haarvest
