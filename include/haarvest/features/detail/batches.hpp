#pragma once

// The `Batch` types of the built-in features.

#include <array>
#include <concepts>
#include <cstddef>
#include <haarvest/features/detail/sample_table.hpp>
#include <haarvest/imaging/gradient_integrals.hpp>
#include <haarvest/imaging/integrals.hpp>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

namespace haarvest::detail {

template <class Window, class Sample>
std::vector<Window> windowsOf(std::span<const Sample* const> samples) {
    std::vector<Window> windows;
    windows.reserve(samples.size());
    for (const Sample* sample : samples) windows.push_back(static_cast<const Window&>(*sample));
    return windows;
}

class HaarBatch {
public:
    template <std::derived_from<HaarWindow> Sample>
    explicit HaarBatch(std::span<const Sample* const> samples)
        : HaarBatch(detail::windowsOf<HaarWindow>(samples)) {}

    [[nodiscard]] const float* gains() const { return gains_.data(); }

    [[nodiscard]] Corners corners(Rect rect, bool tilted) const {
        if (!tilted) return upright_.upright(rect);
        // Most pools have no tilted feature, and then never pay for this table.
        std::call_once(tilted_->built, [this] { tilted_->table = SampleTable(tilted_->windows); });
        return tilted_->table.tilted(rect);
    }

private:
    struct Tilted {
        std::vector<SumWindow> windows;
        std::once_flag built;
        SampleTable table;
    };

    explicit HaarBatch(const std::vector<HaarWindow>& windows)
        : upright_(std::vector<SumWindow>(windows.begin(), windows.end())) {
        for (const HaarWindow& window : windows) {
            gains_.push_back(window.gain);
            tilted_->windows.push_back({window.tiltedSums, window.stride, window.size});
        }
        gains_.resize(detail::roundUp(windows.size(), SampleTable::group));
    }

    SampleTable upright_;
    AlignedVector<float> gains_;
    std::unique_ptr<Tilted> tilted_ = std::make_unique<Tilted>();
};

struct LbpBatch {
    template <std::derived_from<SumWindow> Sample>
    explicit LbpBatch(std::span<const Sample* const> samples) : sums(detail::windowsOf<SumWindow>(samples)) {}

    SampleTable sums;
};

/// The corners of a `HogPool`'s cells are multiples of this, so a batch needs a sixteenth of the entries.
inline constexpr int hogSpacing = 4;

struct HogBatch {
    template <std::derived_from<GradientWindow> Sample>
    explicit HogBatch(std::span<const Sample* const> samples)
        : windows(detail::windowsOf<GradientWindow>(samples)) {
        std::vector<SumWindow> layer(windows.size());
        for (int bin = 0; bin <= GradientWindow::bins; ++bin) {
            for (std::size_t i = 0; i < windows.size(); ++i) {
                layer[i] = windows[i].first;
                layer[i].sums += bin * windows[i].planeSize;
            }
            planes.emplace_back(layer, hogSpacing);
        }
    }

    std::vector<GradientWindow> windows;
    std::vector<SampleTable> planes;  ///< one for each bin, then the total
};

}  // namespace haarvest::detail
