#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <haarvest/detection/look/look_search.hpp>
#include <haarvest/training/looks/look_samples.hpp>
#include <vector>

namespace haarvest::detail {

/// Regression with Huber's loss, by reweighting: an error above `limit` pulls no harder than one of that
/// size.
struct HuberBoost : LeastSquaresBoost {
    double limit = 1;

    void reweigh(const BoostState& state) const {
        LeastSquaresBoost::reweigh(state);
        for (std::size_t i = 0; i < state.weights.size(); ++i)
            state.weights[i] *= limit / (std::max)(std::abs(state.targets[i]), limit);
    }
};

/// Grows the second look of a model that has its proposals. Every round draws new samples, so that the trees
/// cannot learn any by heart.
class LookTrainer {
public:
    /// Is told the share of the rounds that is done, and returns whether to go on.
    using Observer = FunctionRef<bool(double)>;

    LookTrainer(ChannelModel& model, SceneStream& scenes, const SceneRecipe& recipe, std::uint64_t seed)
        : model_(model),
          scenes_(scenes),
          recipe_(recipe.look),
          seed_(seed),
          count_(scenes.countFor(recipe_.pixels)),
          lenses_(scenes.workers().concurrency()) {}

    bool growEdges(Observer goOn) {
        LookSamples samples(model_.look.window, recipe_.edges.samples, model_.look.edges.size());
        for (int round = 0; round < recipe_.edges.rounds; ++round) {
            const std::uint64_t pass = detail::mix(3, static_cast<std::uint64_t>(round));
            const LookProgram look(model_);
            samples.open();
            scenes_.forEach(pass, count_,
                            [&](const SceneStream::Visit& visit) { offerEdges(look, visit, samples); });
            samples.close(scenes_.workers());
            scenes_.workers().forEach(
                model_.look.edges.size(), [&](std::size_t edge, std::size_t /*worker*/) {
                    samples.grow(model_.look.edges[edge], edge, HuberBoost{{}, recipe_.huber},
                                 optionsFor(recipe_.edges, pass + edge, 1));
                });
            if (!goOn((round + 1.0) / recipe_.edges.rounds)) return false;
        }
        return true;
    }

    /// The trees for objects and for classes, on the boxes that the detector would really judge.
    bool growJudges(Observer goOn) {
        // Without a low ceiling on its targets, a few unmarked objects would take over.
        const LogitBoost updater{.minWeight = 1e-6, .maxTarget = 4};
        constexpr double trimming = 0.98;
        const std::size_t kinds = model_.classes.size() > 1 ? model_.classes.size() : 0;
        LookSamples objects(model_.look.window, recipe_.objects.samples, 1);
        LookSamples classes(model_.look.window, kinds > 0 ? recipe_.classes.samples : 0, kinds);
        const Scanner scanner(model_.proposals);
        const SizeSeries sizes{model_.proposals.window, model_.proposals.objectBox, Channels::cell,
                               model_.leastSize, model_.mostSize};
        std::deque<LookSearch> searches;
        for (std::size_t i = 0; i < lenses_.size(); ++i) searches.emplace_back(false);
        for (int round = 0; round < recipe_.objects.rounds; ++round) {
            const std::uint64_t pass = detail::mix(4, static_cast<std::uint64_t>(round));
            const LookProgram look(model_);
            objects.open();
            classes.open();
            scenes_.forEach(pass, count_, [&](const SceneStream::Visit& visit) {
                const auto found = searches[visit.worker].candidates(
                    {scanner, sizes.object, look}, visit.scene.picture, scenes_.sizesIn(visit, sizes),
                    visit.scene.zoom, recipe_.perPicture);
                for (const Rect box : boxesToJudge(found, visit))
                    offerJudged(look, visit, box, objects, classes);
            });
            objects.close(scenes_.workers());
            classes.close(scenes_.workers());
            // The objects' trees grow as two halves, which can be done at once and err differently.
            std::array<ChannelTrees, 2> halves;
            const bool growsClasses = round < recipe_.classes.rounds;
            scenes_.workers().forEach(
                halves.size() + (growsClasses ? kinds : 0), [&](std::size_t job, std::size_t /*worker*/) {
                    if (job < halves.size())
                        return objects.grow(halves[job], 0, updater,
                                            optionsFor(recipe_.objects, pass + job, trimming));
                    const std::size_t kind = job - halves.size();
                    classes.grow(model_.classes[kind].trees, kind, updater,
                                 optionsFor(recipe_.classes, pass + job, trimming));
                });
            for (ChannelTrees& half : halves) {
                for (Tree<ChannelFeature>& tree : half) {
                    for (double& leaf : tree.leaves)
                        leaf = std::round(leaf * Forest::unit / 2) / Forest::unit;
                    model_.look.object.push_back(std::move(tree));
                }
            }
            if (!goOn((round + 1.0) / recipe_.objects.rounds)) return false;
        }
        return true;
    }

private:
    [[nodiscard]] BoostOptions optionsFor(const RoundRecipe& round, std::uint64_t stream,
                                          double trimming) const {
        return {
            .rounds = round.trees,
            .maxDepth = round.depth,
            .shrinkage = round.shrinkage,
            .trimming = trimming,
            .minLeafWeight = round.minLeafWeight,
            .start = StartWeights::equal,
            .search = {.candidates = round.candidates, .seed = detail::mix(seed_, stream), .shortlist = 1},
            .threads = 1};
    }

    [[nodiscard]] ChannelWindow tinted(Lens& lens, Random& random) const {
        scenes_.tint(lens.pixels, random);
        return lens.focus();
    }

    void offerEdges(const LookProgram& look, const SceneStream::Visit& visit, LookSamples& samples) {
        Lens& lens = lenses_[visit.worker];
        for (const Marked& object : visit.scene.objects) {
            for (int draw = scenes_.drawsOf(object, static_cast<double>(recipe_.edges.samples), count_,
                                            visit.random);
                 draw > 0; --draw) {
                const Rect nearby =
                    visit.random.below(2) == 0
                        ? detail::jittered(detail::shapedAs(model_.proposals.objectBox, object.box),
                                           recipe_.proposed, visit.random)
                        : detail::jittered(object.box, recipe_.fitted, visit.random);
                const Rect box = lens.aim(visit.scene.picture, nearby, look.window, look.objectBox);
                const Scene::Match match = visit.scene.match(box);
                if (match.overlap < recipe_.leastOverlap) continue;
                const Rect truth = match.object.box;
                const std::array<std::int64_t, 4> moves = {truth.x - box.x, truth.y - box.y,
                                                           truth.right() - box.right(),
                                                           truth.bottom() - box.bottom()};
                const ChannelWindow cells = tinted(lens, visit.random);
                std::array<Answer, 4> answers;
                for (std::size_t edge = 0; edge < answers.size(); ++edge)
                    answers[edge] = {
                        static_cast<double>(moves[edge]) / (edge % 2 == 0 ? box.width : box.height),
                        look.edges[edge](cells)};
                samples.offer(visit, cells, answers, 1);
            }
        }
    }

    /// Real candidates fit learnt objects better than they will fit new ones, so loose boxes are added.
    [[nodiscard]] std::vector<Rect> boxesToJudge(std::span<const Candidate> found,
                                                 const SceneStream::Visit& visit) const {
        std::vector<Rect> boxes;
        for (const Candidate& candidate : found) boxes.push_back(candidate.box);
        const auto add = [&](const Jitter& jitter, double wanted) {
            for (const Marked& object : visit.scene.objects) {
                for (int draw = scenes_.drawsOf(object, wanted, count_, visit.random); draw > 0; --draw)
                    boxes.push_back(detail::clipped(detail::jittered(object.box, jitter, visit.random),
                                                    visit.scene.picture.size()));
            }
        };
        add(recipe_.hit, static_cast<double>(recipe_.positives));
        add(recipe_.miss, static_cast<double>(recipe_.positives) / 2);
        return boxes;
    }

    /// A window matters about as much as the trees are wrong about it, and every one a little.
    [[nodiscard]] static double importanceOf(std::span<const Answer> answers) {
        double wrong = 0;
        for (const Answer answer : answers) wrong += 1 / (1 + std::exp(answer.wanted * answer.given));
        return static_cast<float>(std::pow(wrong, 0.7) + 0.005);
    }

    void offerJudged(const LookProgram& look, const SceneStream::Visit& visit, Rect box, LookSamples& objects,
                     LookSamples& classes) {
        const Scene::Match match = visit.scene.match(box);
        const bool isHit = visit.random.uniform(recipe_.missBelow, recipe_.hitFrom) < match.overlap;
        if (!isHit && visit.scene.isDoubtful(box)) return;
        Lens& lens = lenses_[visit.worker];
        lens.aim(visit.scene.picture, box, look.window, look.objectBox);
        const ChannelWindow cells = tinted(lens, visit.random);
        const std::array answer = {Answer{isHit ? 1.0 : -1.0, look.object(cells)}};
        objects.offer(visit, cells, answer, importanceOf(answer));

        const bool isBackground =
            match.overlap < recipe_.leastOverlap && visit.random.unit() < recipe_.backgroundForClasses;
        if (look.classes.size() < 2 || !(isHit || isBackground)) return;
        std::vector<Answer> answers;
        for (const Forest& kind : look.classes)
            answers.push_back({isHit && match.object.label == std::ssize(answers) ? 1.0 : -1.0, kind(cells)});
        classes.offer(visit, cells, answers, importanceOf(answers));
    }

    ChannelModel& model_;
    SceneStream& scenes_;
    const LookRecipe& recipe_;
    std::uint64_t seed_;
    std::size_t count_;
    std::vector<Lens> lenses_;
};

}  // namespace haarvest::detail
