#pragma once

#include <haarvest/features/haar/pool.hpp>
#include <haarvest/training/train_job.hpp>

namespace cli {

using haarvest::FeatureKind;

struct FeatureChoice {
    FeatureKind kind = FeatureKind::haar;
    haarvest::HaarPoolOptions haar{};
};

}  // namespace cli
