#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <haarvest/cascade/training.hpp>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/features/haar/pool.hpp>
#include <haarvest/io/cascade_file.hpp>
#include <haarvest/io/vec_file.hpp>
#include <haarvest/learning/detail/trimming.hpp>
#include <numeric>
#include <string>
#include <support/catch.hpp>
#include <support/temp_dir.hpp>
#include <support/traincascade.hpp>
#include <vector>

using namespace haarvest;
using Sample = Patch<HaarFeature>;

namespace {

constexpr Size window{8, 8};
constexpr std::size_t perStage = 300;
constexpr int stageCount = 2;

/// Noise, with a faint bright square if it is a positive.
std::vector<GrayImage> pictures(std::size_t count, int brightness, std::uint64_t seed) {
    detail::Random random(seed);
    std::vector<GrayImage> made(count, GrayImage(window));
    for (GrayImage& picture : made) {
        for (int y = 0; y < window.height; ++y) {
            for (int x = 0; x < window.width; ++x) {
                const bool inside = x >= 2 && x < 6 && y >= 1 && y < 5;
                picture(x, y) = static_cast<std::uint8_t>(random.between(0, 200) + (inside ? brightness : 0));
            }
        }
    }
    return made;
}

/// What opencv_traincascade makes of backgrounds that are one window each: it takes them in order, and each
/// stage goes on where the last one stopped.
struct InOrder {
    const std::vector<Sample>& samples;

    [[nodiscard]] Mined<Sample> mine(const Cascade<HaarFeature>& cascade, int leaf, std::size_t wanted,
                                     Threads /*threads*/) const {
        Mined<Sample> mined{{}, 1};
        std::size_t next = 0;
        for (int last = noStage; last <= leaf; ++last) {
            const Cascade<HaarFeature> earlier = cascade.branch(last);
            for (mined.samples.clear(); mined.samples.size() < wanted; ++next) {
                if (earlier.accepts(samples.at(next))) mined.samples.push_back(samples[next]);
            }
        }
        return mined;
    }
};

/// The samples of one stage, to judge splits as opencv_traincascade does.
class Referee {
public:
    Referee(BoostKind kind, std::vector<Sample> samples)
        : kind_(kind), samples_(std::move(samples)), scores_(samples_.size()) {}

    void add(const Tree<HaarFeature>& tree) {
        for (std::size_t i = 0; i < samples_.size(); ++i) scores_[i] += tree.value(samples_[i]);
        started_ = true;
    }

    /// The quality of one node's split, on the untrimmed samples that reach it in a tree of depth 2 or less.
    [[nodiscard]] double quality(const Tree<HaarFeature>& tree, std::size_t index) const {
        std::vector<double> weights(samples_.size());
        for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = weight(i);
        const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
        for (double& each : weights) each /= total;
        const double lightest = started_ ? detail::lightestKept(weights, 0.95, Rules::traincascade) : 0;

        const auto left = [&](std::size_t node, std::size_t i) {
            return tree.nodes[node].goesLeft(tree.nodes[node].feature(samples_[i]));
        };
        std::array<double, 2> mass{};
        std::array<double, 2> moment{};
        for (std::size_t i = 0; i < weights.size(); ++i) {
            const bool reaches = index == 0 || left(0, i) == std::cmp_equal(tree.nodes[0].left, index);
            if (!reaches || weights[i] < lightest) continue;
            mass[left(index, i) ? 0 : 1] += weights[i];
            moment[left(index, i) ? 0 : 1] += weights[i] * target(i);
        }
        if (kind_ == BoostKind::discrete) return std::abs(moment[0] - moment[1]);
        return moment[0] * moment[0] / mass[0] + moment[1] * moment[1] / mass[1];
    }

private:
    static double label(std::size_t i) { return i < perStage ? 1 : -1; }
    [[nodiscard]] double belief(std::size_t i) const { return 1 / (1 + std::exp(-label(i) * scores_[i])); }
    [[nodiscard]] double target(std::size_t i) const {
        return label(i) * (kind_ == BoostKind::logit ? (std::min)(1 / belief(i), 10.0) : 1);
    }
    [[nodiscard]] double weight(std::size_t i) const {
        if (kind_ == BoostKind::logit) return 1 / (2 + 2 * std::cosh(scores_[i]));
        return std::exp(-label(i) * scores_[i] / (kind_ == BoostKind::discrete ? 2 : 1));
    }

    BoostKind kind_;
    std::vector<Sample> samples_;
    std::vector<double> scores_;
    bool started_ = false;
};

/// Returns how many trees are equal before the end or the first tie.
std::size_t compare(const Stage<HaarFeature>& ours, const Stage<HaarFeature>& theirs, Referee referee) {
    for (std::size_t index = 0; index < theirs.trees.size(); ++index) {
        INFO("tree " << index);
        const Tree<HaarFeature>& a = ours.trees.at(index);
        const Tree<HaarFeature>& b = theirs.trees[index];
        for (std::size_t node = 0; node < b.nodes.size(); ++node) {
            INFO("node " << node);
            const Node<HaarFeature>& x = a.nodes.at(node);
            const Node<HaarFeature>& y = b.nodes[node];
            if (x.feature != y.feature || x.threshold != Approx(y.threshold).margin(1e-6)) {
                CHECK(referee.quality(a, node) == Approx(referee.quality(b, node)).epsilon(1e-6));
                return index;
            }
            REQUIRE((x.left == y.left && x.right == y.right));
        }
        REQUIRE(a.leaves.size() == b.leaves.size());
        for (std::size_t leaf = 0; leaf < b.leaves.size(); ++leaf)
            REQUIRE(a.leaves[leaf] == Approx(b.leaves[leaf]).margin(1e-5));
        referee.add(a);
    }
    CHECK(ours.trees.size() == theirs.trees.size());
    CHECK(ours.threshold == Approx(theirs.threshold).margin(1e-5));
    return theirs.trees.size();
}

}  // namespace

TEST_CASE("stages equal those of opencv_traincascade 3.4.9, tree for tree up to ties") {
    const std::vector<GrayImage> objects = pictures(perStage + 30, 28, 1);
    const std::vector<GrayImage> backgrounds = pictures(2500, 0, 2);
    const std::vector<Sample> positives(objects.begin(), objects.end());
    const std::vector<Sample> negatives(backgrounds.begin(), backgrounds.end());
    const support::TempDir folder;
    io::writeVec(folder / "objects.vec", objects);
    support::writeBackgrounds(folder, backgrounds);
    const HaarPool pool(window, {.set = HaarSet::all, .unbalancedLines = true});

    const std::array<std::pair<BoostKind, std::string>, 4> kinds = {{{BoostKind::discrete, "DAB"},
                                                                     {BoostKind::real, "RAB"},
                                                                     {BoostKind::logit, "LB"},
                                                                     {BoostKind::gentle, "GAB"}}};
    for (const auto& [kind, name] : kinds) {
        for (const int depth : {1, 2}) {
            const std::string run = name + std::to_string(depth);
            INFO(run);
            support::traincascadeOutput(
                folder, run,
                detail::concat("-vec objects.vec -bg bg.txt -w 8 -h 8 -mode ALL -precalcValBufSize 32 "
                               "-precalcIdxBufSize 32 -numPos ",
                               perStage, " -numNeg ", perStage, " -numStages ", stageCount, " -bt ", name,
                               " -maxDepth ", depth),
                {"cascade.xml"});
            const auto theirs =
                std::get<ImageCascade<HaarFeature>>(io::loadCascade(folder / run / "cascade.xml")).cascade;
            REQUIRE(theirs.size() == stageCount);

            // Each stage continues their cascade, so that a tie hides only the rest of its own stage.
            std::size_t equal = 0;
            std::size_t all = 0;
            for (int stage = 0; stage < stageCount; ++stage) {
                INFO("stage " << stage);
                const Cascade<HaarFeature> earlier = theirs.branch(stage - 1);
                const CascadeOptions options{.stages = stage + 1,
                                             .stage = {.positives = perStage,
                                                       .negatives = perStage,
                                                       .maxTrees = 100,
                                                       .maxDepth = depth,
                                                       .rules = Rules::traincascade,
                                                       .search = {.exact = true}},
                                             .closingNegatives = 0};
                const InOrder source{negatives};
                const auto ours = continueCascade(earlier, pool, positives, source,
                                                  makeUpdater(kind, Rules::traincascade), options);

                std::vector<Sample> samples = positives;
                std::erase_if(samples, [&](const Sample& sample) { return !earlier.accepts(sample); });
                samples.erase(samples.begin() + perStage, samples.end());
                for (const Sample& sample : source.mine(earlier, stage - 1, perStage, 1).samples)
                    samples.push_back(sample);
                equal += compare(ours.cascade[stage], theirs[stage], Referee(kind, samples));
                all += theirs[stage].trees.size();
            }
            std::printf("%s: %zu of %zu trees equal; the rest follow ties\n", run.c_str(), equal, all);
            CHECK(equal >= 5);
        }
    }
}
