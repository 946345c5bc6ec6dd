#pragma once

// Whether objects may be mirrored or turned, by how much each then still resembles those of other pictures.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/imaging/warp_planes.hpp>
#include <haarvest/training/scenes/scene_varier.hpp>
#include <limits>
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
        constexpr double mirrorSlack = 1.3;
        constexpr double turnSlack = 1.1;
        constexpr double moreConfusion = 0.1;
        const Resemblance plain = resemblanceOf(0);
        const auto holds = [&](std::size_t pose, double slack) {
            const Resemblance changed = resemblanceOf(pose);
            return changed.distance < slack * plain.distance &&
                   changed.confusion <= plain.confusion + moreConfusion;
        };
        return {holds(1, mirrorSlack), holds(2, turnSlack)};
    }

private:
    static constexpr int side = 24;
    static constexpr int squares = side / 4;
    /// As it is, mirrored, and turned by a right angle.
    static constexpr std::array<std::array<double, 4>, 3> poses = {
        {{1, 0, 0, 1}, {-1, 0, 0, 1}, {0, 1, -1, 0}}};

    using Signature = std::array<std::uint8_t, std::size_t{squares} * squares * CellSquare::channels>;

    struct Example {
        std::size_t picture;
        Marked object;
        std::array<Signature, poses.size()> signatures{};
    };

    struct Resemblance {
        double distance = 0;   ///< the sum of those to the nearest of the same class
        double confusion = 0;  ///< the share that is nearer to another class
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

    [[nodiscard]] Resemblance resemblanceOf(std::size_t pose) const {
        constexpr int none = (std::numeric_limits<int>::max)();
        Resemblance sum;
        for (const Example& one : examples_) {
            std::array nearest = {none, none};
            for (const Example& other : examples_) {
                if (other.picture == one.picture) continue;
                int distance = 0;
                for (std::size_t i = 0; i < Signature().size(); ++i)
                    distance += std::abs(one.signatures[pose][i] - other.signatures[0][i]);
                int& least = nearest[other.object.label == one.object.label ? 0 : 1];
                least = (std::min)(least, distance);
            }
            if (nearest[0] == none) continue;
            sum.distance += nearest[0];
            sum.confusion += nearest[1] < nearest[0] ? 1 / static_cast<double>(examples_.size()) : 0;
        }
        return sum;
    }

    std::vector<Example> examples_;
};

}  // namespace haarvest::detail
