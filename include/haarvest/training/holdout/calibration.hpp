#pragma once

#include <algorithm>
#include <cmath>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/detection/evaluation.hpp>

namespace haarvest::detail {

/// Turns log odds into those of the chance that a box is right: the scaling of Platt (1999).
struct Calibration {
    double slope =
        0.7;  ///< this and the next are about what real scenes give, and stand where little was measured
    double offset = -2;

    /// The scores are probabilities by a slope of `given` and no offset.
    Calibration(const Evaluation& evaluation, double given) {
        const Calibration usual = *this;
        constexpr double slopePull = 10;
        constexpr double offsetPull = 0.5;
        for (int step = 0; step < 100; ++step) {
            // Newton's method, with steps short enough for data that the slope separates.
            double bySlope = slopePull * (slope - usual.slope);
            double byOffset = offsetPull * (offset - usual.offset);
            double slopeSlope = slopePull;
            double slopeOffset = 0;
            double offsetOffset = offsetPull;
            for (const bool isHit : {true, false}) {
                for (const Evaluation::Outcome& outcome :
                     isHit ? evaluation.hits() : evaluation.falseAlarms()) {
                    const double score = std::clamp(outcome.score, 1e-7, 1 - 1e-7);
                    const double x = std::log(score / (1 - score)) / given;
                    const double chance = 1 / (1 + std::exp(-slope * x - offset));
                    const double curvature = chance * (1 - chance);
                    bySlope += (chance - (isHit ? 1 : 0)) * x;
                    byOffset += chance - (isHit ? 1 : 0);
                    slopeSlope += curvature * x * x;
                    slopeOffset += curvature * x;
                    offsetOffset += curvature;
                }
            }
            const double determinant = slopeSlope * offsetOffset - slopeOffset * slopeOffset;
            slope -= std::clamp((offsetOffset * bySlope - slopeOffset * byOffset) / determinant, -0.1, 0.1);
            offset -= std::clamp((slopeSlope * byOffset - slopeOffset * bySlope) / determinant, -0.5, 0.5);
            slope = (std::max)(slope, 0.1);
        }
        // Rounded, so that no compiler's order of the sums shows.
        slope = std::round(slope * 64) / 64;
        offset = std::round(offset * 64) / 64;
    }

    Calibration() = default;
};

}  // namespace haarvest::detail
