#pragma once

// The `Batch` types of the built-in features.

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <haarvest/core/detail/function_ref.hpp>
#include <haarvest/core/error.hpp>
#include <haarvest/features/sums/sample_table.hpp>
#include <haarvest/imaging/gradient_integrals.hpp>
#include <haarvest/imaging/integrals.hpp>
#include <memory>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

namespace haarvest::detail {

template <class Sample, class Window>
concept WindowOrPixels = std::derived_from<Sample, Window> || requires(const Sample& sample) {
    { sample.pixels() } -> std::same_as<GrayView>;
};

/// The windows of some equal samples, which outlive it. Samples that have only pixels are prepared a few at a
/// time, whenever they are visited.
template <class Preparation>
class SampleWindows {
public:
    using Window = decltype(std::declval<const Preparation&>().window({}));

    template <WindowOrPixels<Window> Sample>
    explicit SampleWindows(std::span<const Sample* const> samples) {
        for (const Sample* sample : samples) {
            Size size;
            if constexpr (std::derived_from<Sample, Window>) {
                size = sizeOf(windows_.emplace_back(*sample));
            } else {
                size = pixels_.emplace_back(sample->pixels()).size();
            }
            if (count() == 1) size_ = size;
            detail::require(size == size_, "samples differ in size: ", size_, " and ", size);
        }
    }

    [[nodiscard]] std::size_t count() const { return windows_.size() + pixels_.size(); }
    [[nodiscard]] SampleTable emptyTable(int spacing = 1) const { return {count(), size_, spacing}; }

    /// Visits `SampleTable::group` windows at a time, with the index of the first.
    void forEachGroup(FunctionRef<void(std::size_t, std::span<const Window>)> visit) const {
        std::array<Preparation, SampleTable::group> prepared;
        std::array<Window, SampleTable::group> group;
        for (std::size_t first = 0; first < count(); first += group.size()) {
            const std::size_t length = (std::min)(group.size(), count() - first);
            for (std::size_t i = 0; i < length; ++i) {
                if (!pixels_.empty()) prepared[i].assign(pixels_[first + i]);
                group[i] = pixels_.empty() ? windows_[first + i]
                                           : prepared[i].window({0, 0, size_.width, size_.height});
            }
            visit(first, {group.data(), length});
        }
    }

private:
    static Size sizeOf(const SumWindow& window) { return window.size; }
    static Size sizeOf(const GradientWindow& window) { return window.first.size; }

    std::vector<Window> windows_;
    std::vector<GrayView> pixels_;
    Size size_;
};

/// A value that most pools never ask for. Thread-safe.
template <class T>
class OnDemand {
public:
    template <class Make>
    [[nodiscard]] const T& get(const Make& make) const {
        std::call_once(state_->made, [&] { state_->value = make(); });
        return state_->value;
    }

private:
    struct State {
        std::once_flag made;
        T value;
    };

    std::unique_ptr<State> state_ = std::make_unique<State>();
};

class HaarBatch {
public:
    static constexpr std::size_t bytesPerPixel = 8;

    template <WindowOrPixels<HaarWindow> Sample>
    explicit HaarBatch(std::span<const Sample* const> samples)
        : HaarBatch(SampleWindows<HaarIntegrals>(samples)) {}

    [[nodiscard]] const float* gains() const { return gains_.data(); }

    [[nodiscard]] Corners corners(Rect rect, bool tilted) const {
        return tilted ? tilted_.get([this] { return tiltedTable(); }).tilted(rect) : upright_.upright(rect);
    }

private:
    explicit HaarBatch(SampleWindows<HaarIntegrals> windows)
        : windows_(std::move(windows)),
          upright_(windows_.emptyTable()),
          gains_(detail::roundUp(windows_.count(), SampleTable::group)) {
        windows_.forEachGroup([&](std::size_t first, std::span<const HaarWindow> group) {
            upright_.fill(first, group, [](const SumWindow& window) { return window; });
            std::ranges::transform(group, gains_.data() + first, &HaarWindow::gain);
        });
    }

    [[nodiscard]] SampleTable tiltedTable() const {
        SampleTable table = windows_.emptyTable();
        windows_.forEachGroup([&](std::size_t first, std::span<const HaarWindow> group) {
            table.fill(first, group, [](const HaarWindow& window) {
                return SumWindow{window.tiltedSums, window.stride, window.size};
            });
        });
        return table;
    }

    SampleWindows<HaarIntegrals> windows_;
    SampleTable upright_;
    AlignedVector<float> gains_;
    OnDemand<SampleTable> tilted_;
};

struct LbpBatch {
    static constexpr std::size_t bytesPerPixel = 4;

    template <WindowOrPixels<SumWindow> Sample>
    explicit LbpBatch(std::span<const Sample* const> samples) {
        const SampleWindows<IntegralImage> windows(samples);
        sums = windows.emptyTable();
        windows.forEachGroup([&](std::size_t first, std::span<const SumWindow> group) {
            sums.fill(first, group, [](const SumWindow& window) { return window; });
        });
    }

    SampleTable sums;
};

/// The corners of a `HogPool`'s cells are multiples of this, so a batch needs a sixteenth of the entries.
inline constexpr int hogSpacing = 4;

class HogBatch {
public:
    static constexpr std::size_t bytesPerPixel = 4;

    /// One for each bin, then the total.
    using Planes = std::array<SampleTable, GradientWindow::bins + 1>;

    template <WindowOrPixels<GradientWindow> Sample>
    explicit HogBatch(std::span<const Sample* const> samples)
        : windows_(samples), coarse_(tabulate(hogSpacing)) {}

    /// Tables that hold the corners of all cells of a block.
    [[nodiscard]] const Planes& planesFor(Rect cell) const {
        if ((cell.x | cell.y | cell.width | cell.height) % hogSpacing == 0) return coarse_;
        return fine_.get([this] { return tabulate(1); });
    }

private:
    [[nodiscard]] Planes tabulate(int spacing) const {
        Planes planes;
        planes.fill(windows_.emptyTable(spacing));
        windows_.forEachGroup([&](std::size_t first, std::span<const GradientWindow> group) {
            std::ptrdiff_t bin = 0;
            for (SampleTable& plane : planes) {
                plane.fill(first, group, [bin](const GradientWindow& window) {
                    const SumWindow& top = window.first;
                    return SumWindow{top.sums + bin * window.planeSize, top.stride, top.size};
                });
                ++bin;
            }
        });
        return planes;
    }

    SampleWindows<GradientIntegrals> windows_;
    Planes coarse_;
    OnDemand<Planes> fine_;
};

}  // namespace haarvest::detail
