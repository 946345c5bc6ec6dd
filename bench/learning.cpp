// Stumps, trees, boosting, mining and training through the library, on one thread. See survey.hpp.

#include <haarvest/haarvest.hpp>
#include <memory>
#include <opencv2/ml.hpp>
#include <support/tables.hpp>

#include "../examples/pixel_pair.hpp"
#include "generated.hpp"
#include "survey.hpp"

namespace {

using namespace haarvest;
using survey::Job;
using survey::Table;
using Data = std::shared_ptr<const support::Table>;

Data spheres(int rows, int columns = 20, std::uint64_t seed = 901) {
    return std::make_shared<const support::Table>(
        support::nestedSpheres(static_cast<std::size_t>(rows), static_cast<std::size_t>(columns), seed));
}

cv::Mat matrixOf(const support::Table& data) {
    cv::Mat matrix;
    for (const support::Row& row : data.rows) matrix.push_back(cv::Mat(row).reshape(1, 1));
    return matrix;
}

/// Trains one of OpenCV's tree models, without the pruning and the early stops that ours lack.
survey::Work peerTraining(const cv::Ptr<cv::ml::DTrees>& model, int depth, const support::Table& data) {
    model->setMaxDepth(depth);
    model->setCVFolds(0);
    model->setMinSampleCount(2);
    model->setRegressionAccuracy(0);
    return [model, rows = matrixOf(data), labels = cv::Mat(data.labels, true)] {
        return model->train(rows, cv::ml::ROW_SAMPLE, labels);
    };
}

cv::Ptr<cv::ml::Boost> peerBooster(BoostKind kind, int rounds) {
    cv::Ptr<cv::ml::Boost> booster = cv::ml::Boost::create();
    booster->setBoostType(static_cast<int>(kind));
    booster->setWeakCount(rounds);
    booster->setWeightTrimRate(0);
    return booster;
}

void stumps(const Table& table) {
    for (const std::string kind : {"unsorted", "sorted", "256 categories"}) {
        table.row("`findStump`, " + kind, 100'000, "values", [&](int size) -> Job {
            support::Table data;
            detail::Random random(1);
            std::vector<float> values(static_cast<std::size_t>(size));
            for (float& value : values) value = static_cast<float>(256 * 0.999 * random.unit());
            if (kind == "sorted") std::ranges::sort(values);
            for (const float value : values) {
                data.rows.push_back({value});
                data.labels.push_back(256 * random.unit() < value ? 1 : 0);
            }
            if (kind == "256 categories") {
                return {[codes = std::vector<std::uint8_t>(values.begin(), values.end()),
                         labels = data.labels] { return findStump(codes, labels, Gini{}, Categories{256}); }};
            }
            return {[values, labels = data.labels] { return findStump(values, labels, Gini{}); },
                    peerTraining(cv::ml::DTrees::create(), 1, data)};
        });
    }
}

void trees(const Table& table) {
    const auto row = [&](const std::string& name, auto criterion, CartOptions options) {
        options.threads = 1;
        table.row("`buildCart`, " + name, 5000, "rows", [&](int size) -> Job {
            const Data data = spheres(size);
            return {[=] { return buildCart(data->columns(), data->rows, data->labels, criterion, options); },
                    peerTraining(cv::ml::DTrees::create(), options.maxDepth, *data)};
        });
    };
    row("depth 6", Gini{}, {.maxDepth = 6});
    row("depth 25", Gini{}, {.maxDepth = 25});
    row("depth 25, exact", Gini{}, {.maxDepth = 25, .search = {.exact = true}});
    row("depth 6, `Entropy`", Entropy{}, {.maxDepth = 6});
}

auto boosted(const Data& data, BoostKind kind, BoostOptions options) {
    options.threads = 1;
    return trainBoosted(data->columns(), data->rows, data->labels, makeUpdater(kind), options);
}

void boosting(const Table& table) {
    const auto row = [&](const std::string& name, BoostKind kind, const BoostOptions& options) {
        table.row("`trainBoosted`, " + name, 2000, "rows", [&](int size) -> Job {
            const Data data = spheres(size);
            return {[=] { return boosted(data, kind, options); },
                    peerTraining(peerBooster(kind, options.rounds), std::max(options.maxDepth, 1), *data)};
        });
    };
    row("Discrete, 50 stumps", BoostKind::discrete, {.rounds = 50});
    row("Real, 50 stumps", BoostKind::real, {.rounds = 50});
    row("Logit, 50 stumps", BoostKind::logit, {.rounds = 50});
    row("Gentle, 50 stumps", BoostKind::gentle, {.rounds = 50});
    row("50 stumps, exact", BoostKind::gentle, {.rounds = 50, .search = {.exact = true}});
    row("10 trees of depth 6", BoostKind::gentle, {.rounds = 10, .maxDepth = 6});
    table.row("`trainBoosted`, 50 stumps on 2000 rows", 500, "columns", [](int size) -> Job {
        return {[data = spheres(2000, size)] { return boosted(data, BoostKind::gentle, {.rounds = 50}); }};
    });
    table.row("`trainBoosted`, 2000 rows, `EarlyStopping`", 500, "rounds", [](int size) -> Job {
        return {[size, data = spheres(2000), other = spheres(2000, 20, 902)] {
            return trainBoosted(data->columns(), data->rows, data->labels, GentleBoost{},
                                {.rounds = size, .shrinkage = 0.1, .threads = 1},
                                EarlyStopping(other->rows, other->labels, size));
        }};
    });
    table.row("`BoostedModel::score`, 200 stumps", 5000, "rows", [](int size) -> Job {
        const Data training = spheres(1000, 20, 902);
        const auto peer = peerBooster(BoostKind::gentle, 200);
        peerTraining(peer, 1, *training)();
        const Data data = spheres(size);
        return {[data, model = boosted(training, BoostKind::gentle, {.rounds = 200})] {
                    return data->errorOf(model);
                },
                [peer, rows = matrixOf(*data)] {
                    cv::Mat classes;
                    return peer->predict(rows, classes);
                }};
    });
}

/// Rows near the origin are positives, and others negatives.
void cascades(const Table& table) {
    const auto row = [&](const std::string& name, int splits, bool generate) {
        table.row("`trainCascade`, 6 stages, " + name, 1000, "positives", [&](int size) -> Job {
            std::vector<support::Row> positives = spheres(size)->rows;
            int sign = 1;
            for (support::Row& positive : positives) {
                sign = -sign;
                for (float& value : positive) value = value * 0.8F + 0.5F * static_cast<float>(sign);
            }
            const CascadeOptions options{.stages = 6,
                                         .stage = {.negatives = positives.size(), .maxTrees = 30},
                                         .maxTreeSplits = splits,
                                         .minPos = positives.size() / 10,
                                         .threads = 1};
            return {[=, negatives = spheres(20 * size, 20, 902)] {
                const auto train = [&](auto source) {
                    return trainCascade(negatives->columns(), positives, source, GentleBoost{}, options);
                };
                if (!generate) return train(RangeSource(negatives->rows));
                return train(GeneratorSource(
                    [&](std::uint64_t seed) { return negatives->rows[seed % negatives->rows.size()]; }));
            }};
        });
    };
    row("`RangeSource`", 0, false);
    row("`GeneratorSource`", 0, true);
    row("`maxTreeSplits` 2", 2, false);
}

TrainingSet cropsAndBackgrounds(int crops, int backgrounds) {
    TrainingSet set;
    set.addCrops(generated::faces(crops));
    set.addBackgrounds(generated::backgrounds(backgrounds));
    return set;
}

void detectors(const Table& table) {
    table.row("`NegativeMiner`, 2000 windows behind 10 stages", 20, "pictures", [](int size) -> Job {
        return {[pictures = generated::backgrounds(size), model = generated::haarModel(500)] {
            return NegativeMiner<HaarFeature>(pictures, model.window).mine(model.cascade, 9, 2000, 1);
        }};
    });
    table.row("`TrainingPlan`", 2000, "crops", [](int size) -> Job {
        return {
            [set = cropsAndBackgrounds(size, 20)] { return TrainingPlan(set, {.threads = 1}).sources(); }};
    });
    const auto training = [](const TrainingSet& set, int samples, auto poolFor) -> Job {
        return {[=, count = static_cast<std::size_t>(samples)] {
            const TrainingPlan plan(set, {.stages = 4, .threads = 1, .positives = count, .negatives = count});
            return trainDetector(poolFor(plan.window()), plan);
        }};
    };
    const auto row = [&](const std::string& name, auto poolFor) {
        table.row("`trainDetector`, 4 stages, " + name, 300, "samples a class",
                  [&](int size) { return training(cropsAndBackgrounds(200, 30), size, poolFor); });
    };
    const auto haar = [](Size window) { return HaarPool(window); };
    row("Haar", haar);
    row("pixel pairs", allPixelPairs);
    row("LBP and pixel pairs",
        [](Size window) { return JoinedPool(LbpPool(window), allPixelPairs(window)); });
    table.row("`trainDetector`, 4 stages of 500 + 500", 30, "backgrounds",
              [&](int size) { return training(cropsAndBackgrounds(200, size), 500, haar); });
}

}  // namespace

int main(int argc, char** argv) {
    cv::setNumThreads(1);
    const Table table(argc, argv);
    for (const auto part : {stumps, trees, boosting, cascades, detectors}) part(table);
}
