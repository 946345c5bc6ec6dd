#pragma once

#include <algorithm>
#include <cstdint>
#include <haarvest/core/detail/rounded.hpp>

namespace haarvest::detail {

/// How far a stage's sum lies above its pass mark, in standard deviations of trees that vote at random. It is
/// capped, as a stage that nothing can fail may have any margin.
struct StageMargin {
    double mark = 0;
    double spread = 1;

    [[nodiscard]] double operator()(std::int32_t sum) const {
        return std::clamp((sum - mark) / spread, 0.0, 16.0);
    }

    /// Its part in the mean over the stages that a window passed, which are weighted by their depths.
    [[nodiscard]] double share(std::int32_t sum, int depth, int lastDepth) const {
        return detail::rounded((*this)(sum) * (depth / (lastDepth * (lastDepth + 1.0) / 2)));
    }
};

}  // namespace haarvest::detail
