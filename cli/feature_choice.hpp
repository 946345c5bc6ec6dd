#pragma once

#include <haarvest/features/haar/pool.hpp>

namespace cli {

enum class FeatureKind { haar, lbp, hog };

struct FeatureChoice {
    FeatureKind kind = FeatureKind::haar;
    haarvest::HaarPoolOptions haar{};
};

}  // namespace cli
