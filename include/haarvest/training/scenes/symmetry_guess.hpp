#pragma once

// Whether objects may be mirrored or turned, by how much each then still resembles those of other pictures.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/imaging/warp_planes.hpp>
#include <haarvest/training/detail/statistics.hpp>
#include <haarvest/training/scenes/scene_varier.hpp>
#include <map>
#include <vector>

namespace haarvest::detail {

class SymmetryGuess {
public:
    SymmetryGuess(SceneStore& store, Workers& workers) {
        constexpr std::size_t enough = 400;
        std::size_t objects = 0;
        for (const SceneStore::Entry& entry : store.entries()) objects += entry.objects.size();
        std::vector<std::vector<Example>> byPicture(store.entries().size());
        const std::size_t step = objects / enough + 1;
        for (std::size_t index = 0, seen = 0; index < byPicture.size(); ++index) {
            for (const Marked& object : store.entries()[index].objects) {
                if (seen++ % step == 0) byPicture[index].push_back({index, object});
            }
        }
        workers.forEach(byPicture.size(), [&](std::size_t index, std::size_t /*worker*/) {
            if (byPicture[index].empty()) return;
            const std::shared_ptr<const Octaves> pixels = store.pixels(index);
            for (Example& example : byPicture[index])
                describe(*pixels, store.entries()[index].picture.size, example);
        });
        for (std::vector<Example>& some : byPicture) std::ranges::move(some, std::back_inserter(examples_));
    }

    [[nodiscard]] Symmetry guess() const {
        // A mirror image is rarely anything else, so it is given the benefit of more doubt than a turn.
        constexpr double mirrorSlack = 1.4;
        constexpr double turnSlack = 1.15;
        constexpr double mostTold = 0.58;
        return {keepsClasses(1, mirrorSlack), keepsClasses(2, turnSlack) && shareTold(2) < mostTold};
    }

private:
    static constexpr int side = 24;
    static constexpr int squares = side / 4;
    /// As it is, mirrored, and turned by a right angle.
    static constexpr std::array<std::array<double, 4>, 3> poses = {
        {{1, 0, 0, 1}, {-1, 0, 0, 1}, {0, 1, -1, 0}}};

    static constexpr std::size_t values = std::size_t{squares} * squares * CellSquare::channels;
    using Signature = std::array<std::uint8_t, values>;

    struct Example {
        std::size_t picture;
        Marked object;
        std::array<Signature, poses.size()> signatures{};
    };

    /// The channels of a square around the object.
    static void describe(const Octaves& pixels, Size original, Example& example) {
        constexpr int all = side + 2 * Channels::margin;
        const double shrunk = 1.0 * pixels.size().width / original.width;
        const Rect box = detail::shapedAs({0, 0, 1, 1}, example.object.box);
        Planes cut;
        detail::cutAround(pixels,
                          detail::boxAround(detail::centreX(box) * shrunk, detail::centreY(box) * shrunk,
                                            box.width * shrunk, box.height * shrunk),
                          {Channels::margin, Channels::margin, side, side}, {all, all}, cut);
        if (cut.view().count != ColorView::planes) cut = Planes(cut.view().first, ColorView::planes);
        Planes posed = cut;
        Channels channels;
        for (std::size_t pose = 0; pose < poses.size(); ++pose) {
            const auto [a, b, c, d] = poses[pose];
            detail::warpPlanes(cut.view(), {all / 2.0, all / 2.0, a, b, c, d}, false, posed);
            channels.assign({posed.view()});
            const ChannelWindow window = channels.window({Channels::margin, Channels::margin, side, side});
            for (int at = 0; std::uint8_t& value : example.signatures[pose]) {
                const auto byte = [](int number) { return static_cast<std::uint8_t>(number); };
                value = *window.at({byte(CellSquare::channels + at / squares / squares),
                                    byte(at % squares * 2), byte(at / squares % squares * 2)});
                ++at;
            }
        }
    }

    /// How far an object in a pose is from each class. The very nearest of one may be the same object in the
    /// next frame, so a class is as far as its nearest fifth.
    [[nodiscard]] std::map<int, double> distancesOf(const Example& one, std::size_t pose) const {
        std::map<int, std::vector<double>> all;
        for (const Example& other : examples_) {
            if (other.picture == one.picture) continue;
            int distance = 0;
            for (std::size_t i = 0; i < values; ++i)
                distance += std::abs(one.signatures[pose][i] - other.signatures[0][i]);
            all[other.object.label].push_back(distance);
        }
        std::map<int, double> distances;
        for (const auto& [label, some] : all) distances[label] = detail::quantile(some, 0.2);
        return distances;
    }

    /// Whether objects in this pose are at most `slack` times as far from their class, and no class turns
    /// into another, as a left arrow does into a right one.
    [[nodiscard]] bool keepsClasses(std::size_t pose, double slack) const {
        double plainSum = 0;
        double posedSum = 0;
        std::map<int, int> turned;  // for each class, the objects that do less those that do not
        for (const Example& one : examples_) {
            const int label = one.object.label;
            const std::map<int, double> plain = distancesOf(one, 0);
            const std::map<int, double> posed = distancesOf(one, pose);
            if (!plain.contains(label)) continue;
            plainSum += plain.at(label);
            posedSum += posed.at(label);
            const auto becomes = [&](const auto& kind) {
                return kind.second < 1.1 * plain.at(label) &&
                       1.1 * kind.second < (std::min)(posed.at(label), plain.at(kind.first));
            };
            turned[label] += std::ranges::any_of(posed, becomes) ? 1 : -1;
        }
        return posedSum < slack * plainSum &&
               std::ranges::none_of(turned, [](const auto& kind) { return kind.second > 0; });
    }

    /// The share of the pictures whose objects the pose changes as it does those of the others. Objects that
    /// vary a lot resemble each other no less when turned, but this shows if they have a top.
    [[nodiscard]] double shareTold(std::size_t pose) const {
        using Change = std::array<double, values>;
        std::map<std::size_t, Change> byPicture;
        for (const Example& one : examples_) {
            for (std::size_t i = 0; i < values; ++i)
                byPicture[one.picture][i] += one.signatures[pose][i] - one.signatures[0][i];
        }
        Change votes{};
        for (auto& [picture, change] : byPicture) {
            for (std::size_t i = 0; i < values; ++i) votes[i] += change[i] = std::clamp(change[i], -1.0, 1.0);
        }
        double told = 0;
        for (const auto& [picture, change] : byPicture) {
            double agreement = 0;
            for (std::size_t i = 0; i < values; ++i) agreement += change[i] * (votes[i] - change[i]);
            told += agreement > 0 ? 1 : 0;
        }
        return told / static_cast<double>(byPicture.size());
    }

    std::vector<Example> examples_;
};

}  // namespace haarvest::detail
