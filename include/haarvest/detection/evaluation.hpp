#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <haarvest/core/detail/float_bits.hpp>
#include <haarvest/core/error.hpp>
#include <haarvest/core/geometry.hpp>
#include <haarvest/detection/detail/box_index.hpp>
#include <haarvest/detection/detect_options.hpp>
#include <haarvest/grouping/rect_as.hpp>
#include <haarvest/grouping/rect_predicates.hpp>
#include <limits>
#include <tuple>
#include <utility>
#include <vector>

namespace haarvest {

/// How a detector does when only detections that score at least `threshold` are kept.
struct OperatingPoint {
    double threshold = std::numeric_limits<double>::infinity();
    std::size_t hits = 0;
    std::size_t falseAlarms = 0;
    double recall = 0;
    double precision = 0;

    /// The harmonic mean of recall and precision.
    [[nodiscard]] double f1() const { return hits == 0 ? 0 : 2 * recall * precision / (recall + precision); }
};

/// Scores detections against the true boxes, one picture at a time.
class Evaluation {
public:
    /// A box in the picture that was added as number `image`, from 0.
    struct Outcome {
        std::size_t image = 0;
        Rect box;
        double score = 0;
    };

    /// A hit needs this intersection over union, which must be above 0 and at most 1.
    explicit Evaluation(double minOverlap = 0.5) : minOverlap_(minOverlap) {
        detail::require(minOverlap > 0 && minOverlap <= 1, "the overlap must be above 0 and at most 1, not ",
                        minOverlap);
    }

    /// From the highest score down, each detection takes the free true box that it overlaps most, the first
    /// of equals. One that finds none is a false alarm, unless it overlaps an `ignored` box enough for a hit
    /// or lies half inside one. The boxes may be of any `RectLike` type, and are rounded to whole pixels.
    template <detail::Rects Truth = std::vector<Rect>, detail::Rects Ignored = std::vector<Rect>>
    void add(std::vector<Detection> found, const Truth& truth, const Ignored& ignored = {}) {
        match(std::move(found), detail::toRects(truth), detail::toRects(ignored));
    }

    /// Takes in the outcomes of another class on the same pictures.
    void addClass(const Evaluation& other) {
        detail::require(other.images_ == images_, "classes were scored on ", images_, " and on ",
                        other.images_, " pictures");
        hits_.insert(hits_.end(), other.hits_.begin(), other.hits_.end());
        misses_.insert(misses_.end(), other.misses_.begin(), other.misses_.end());
        falseAlarms_.insert(falseAlarms_.end(), other.falseAlarms_.begin(), other.falseAlarms_.end());
    }

    [[nodiscard]] std::size_t images() const { return images_; }
    [[nodiscard]] std::size_t objects() const { return hits_.size() + misses_.size(); }
    /// The true boxes that were found, with the scores of their detections.
    [[nodiscard]] const std::vector<Outcome>& hits() const { return hits_; }
    [[nodiscard]] const std::vector<Outcome>& misses() const { return misses_; }
    [[nodiscard]] const std::vector<Outcome>& falseAlarms() const { return falseAlarms_; }

    /// First the point that keeps nothing, then one for each distinct score, down to the one that keeps all.
    [[nodiscard]] std::vector<OperatingPoint> curve() const {
        std::vector<std::pair<double, bool>> ranked;
        ranked.reserve(hits_.size() + falseAlarms_.size());
        for (const Outcome& hit : hits_) ranked.emplace_back(hit.score, true);
        for (const Outcome& alarm : falseAlarms_) ranked.emplace_back(alarm.score, false);
        std::ranges::sort(ranked, std::greater());
        std::vector<OperatingPoint> points(1);
        for (const auto& [score, isHit] : ranked) {
            if (points.size() == 1 || score != points.back().threshold) points.push_back(points.back());
            OperatingPoint& point = points.back();
            point.threshold = score;
            ++(isHit ? point.hits : point.falseAlarms);
            const auto found = static_cast<double>(point.hits);
            point.recall = point.hits == 0 ? 0 : found / static_cast<double>(objects());
            point.precision = found / static_cast<double>(point.hits + point.falseAlarms);
        }
        return points;
    }

    /// The area under the curve, with each precision raised to the best at that recall or a higher one.
    [[nodiscard]] double averagePrecision() const {
        const std::vector<OperatingPoint> points = curve();
        double area = 0;
        double envelope = 0;
        for (std::size_t at = points.size() - 1; at > 0; --at) {
            envelope = (std::max)(envelope, points[at].precision);
            area += (points[at].recall - points[at - 1].recall) * envelope;
        }
        return area;
    }

    /// The recall when so many false alarms are allowed in all, linear between the points of the curve.
    [[nodiscard]] double recallAt(std::size_t falseAlarms) const {
        const std::vector<OperatingPoint> points = curve();
        const auto after = std::ranges::upper_bound(points, falseAlarms, {}, &OperatingPoint::falseAlarms);
        const OperatingPoint& before = after[-1];
        if (after == points.end()) return before.recall;
        return before.recall + (after->recall - before.recall) *
                                   static_cast<double>(falseAlarms - before.falseAlarms) /
                                   static_cast<double>(after->falseAlarms - before.falseAlarms);
    }

    /// The point with the highest `f1`. Without any hit, it is the one that keeps nothing.
    [[nodiscard]] OperatingPoint best() const { return (std::ranges::max)(curve(), {}, &OperatingPoint::f1); }

private:
    void match(std::vector<Detection> found, const std::vector<Rect>& truth,
               const std::vector<Rect>& ignored) {
        for (const Detection& one : found)
            detail::require(!detail::isNaN(one.score), "a score is not a number");
        std::ranges::sort(found, std::greater(), [](const Detection& one) {
            return std::tuple(one.score, one.box.x, one.box.y, one.box.width, one.box.height);
        });
        const detail::BoxIndex trueBoxes(truth);
        const detail::BoxIndex ignoredBoxes(ignored);
        std::vector<bool> taken(truth.size());
        for (const Detection& one : found) {
            std::size_t best = truth.size();
            double most = minOverlap_;
            trueBoxes.forEachNear(one.box, [&](std::size_t index) {
                const double overlap =
                    taken[index] ? 0 : haarvest::intersectionOverUnion(truth[index], one.box);
                if (overlap < most || (overlap == most && index > best)) return;
                best = index;
                most = overlap;
            });
            if (best < truth.size()) {
                hits_.push_back({images_, truth[best], one.score});
                taken[best] = true;
                continue;
            }
            bool excused = false;
            ignoredBoxes.forEachNear(one.box, [&](std::size_t index) {
                excused = excused ||
                          haarvest::intersectionOverUnion(ignored[index], one.box) >= minOverlap_ ||
                          2 * haarvest::intersection(ignored[index], one.box).area() >= one.box.area();
            });
            if (!excused) falseAlarms_.push_back({images_, one.box, one.score});
        }
        for (std::size_t index = 0; index < truth.size(); ++index) {
            if (!taken[index]) misses_.push_back({images_, truth[index]});
        }
        ++images_;
    }

    double minOverlap_;
    std::size_t images_ = 0;
    std::vector<Outcome> hits_;
    std::vector<Outcome> misses_;
    std::vector<Outcome> falseAlarms_;
};

}  // namespace haarvest
