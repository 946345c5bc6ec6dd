#pragma once

#include <algorithm>
#include <cmath>
#include <haarvest/detection/evaluation.hpp>

namespace haarvest::detail {

/// Turns log odds into those of the chance that a box is right: the scaling of Platt (1999). The defaults are
/// about what real scenes give.
struct Calibration {
    double slope = 0.7;
    double offset = -2;

    /// Fitted to scores that are probabilities by a slope of `given` and no offset. It stays near this one
    /// where little was measured, and its slope the more so, the higher `slopePull` is.
    [[nodiscard]] Calibration fitted(const Evaluation& evaluation, double given, double slopePull) const {
        constexpr double offsetPull = 0.5;
        Calibration fit = *this;
        for (int step = 0; step < 100; ++step) {
            // Newton's method, with steps short enough for data that the slope separates.
            double bySlope = slopePull * (fit.slope - slope);
            double byOffset = offsetPull * (fit.offset - offset);
            double slopeSlope = slopePull;
            double slopeOffset = 0;
            double offsetOffset = offsetPull;
            for (const bool isHit : {true, false}) {
                for (const Evaluation::Outcome& outcome :
                     isHit ? evaluation.hits() : evaluation.falseAlarms()) {
                    const double score = std::clamp(outcome.score, 1e-7, 1 - 1e-7);
                    const double x = std::log(score / (1 - score)) / given;
                    const double chance = 1 / (1 + std::exp(-fit.slope * x - fit.offset));
                    const double curvature = chance * (1 - chance);
                    bySlope += (chance - (isHit ? 1 : 0)) * x;
                    byOffset += chance - (isHit ? 1 : 0);
                    slopeSlope += curvature * x * x;
                    slopeOffset += curvature * x;
                    offsetOffset += curvature;
                }
            }
            const double determinant = slopeSlope * offsetOffset - slopeOffset * slopeOffset;
            fit.slope -=
                std::clamp((offsetOffset * bySlope - slopeOffset * byOffset) / determinant, -0.1, 0.1);
            fit.offset -=
                std::clamp((slopeSlope * byOffset - slopeOffset * bySlope) / determinant, -0.5, 0.5);
            fit.slope = (std::max)(fit.slope, 0.1);
        }
        // Rounded, so that no compiler's order of the sums shows.
        return {std::round(fit.slope * 64) / 64, std::round(fit.offset * 64) / 64};
    }
};

}  // namespace haarvest::detail
