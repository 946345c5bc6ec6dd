#pragma once

#include <concepts>
#include <haarvest/core/geometry.hpp>
#include <haarvest/features/detail/joined_preparation.hpp>
#include <haarvest/imaging/image.hpp>
#include <memory>
#include <type_traits>
#include <utility>
#include <variant>

namespace haarvest {

/// The longest side of a window. Up to it, a window's sum of squares fits 32 bits.
inline constexpr int maxWindowSide = 256;

/// Work done once for an image and shared by all its windows, as Haar features share integral images.
/// `assign` replaces the image, whose pixels stay alive until the next `assign`, and should reuse its memory.
/// `window` returns a small view of a rectangle inside the image, valid until then.
/// An optional constant `bytesPerPixel` lets training count it in its memory budget.
template <class P>
concept ImagePreparation =
    std::default_initializable<P> && requires(P& prepared, const P& constant, GrayView image, Rect region) {
        prepared.assign(image);
        { constant.window(region) } -> std::copyable;
    };

namespace detail {

/// The preparation of features that name none: they are called on the window's pixels.
class Pixels {
public:
    void assign(GrayView image) { image_ = image; }
    [[nodiscard]] GrayView window(Rect region) const { return image_.crop(region); }

private:
    GrayView image_;
};

inline void requireWindow(Size window, int leastSide = 1) {
    detail::require(window.width >= leastSide && window.height >= leastSide &&
                        window.width <= maxWindowSide && window.height <= maxWindowSide,
                    "the window is ", window.width, "x", window.height, ", but each side must be from ",
                    leastSide, " to ", maxWindowSide);
}

template <class F>
struct PreparationTrait {
    using Type = Pixels;
};

template <class F>
    requires requires { typename F::Preparation; }
struct PreparationTrait<F> {
    using Type = typename F::Preparation;
};

/// For `AnyOf`, which imaging knows only by its shape: the preparation that all its types share, or all of
/// theirs.
template <template <class...> class Any, class First, class... Rest>
    requires std::same_as<typename Any<First, Rest...>::Alternatives, std::variant<First, Rest...>>
struct PreparationTrait<Any<First, Rest...>> {
    template <class F>
    using Of = typename PreparationTrait<F>::Type;
    using Type = std::conditional_t<(std::same_as<Of<First>, Of<Rest>> && ...), Of<First>,
                                    JoinedPreparation<std::variant<First, Rest...>, Of<First>, Of<Rest>...>>;
};

}  // namespace detail

/// `F::Preparation`; without one, a preparation whose windows are `GrayView`s.
template <class F>
using PreparationOf = typename detail::PreparationTrait<F>::Type;

/// What an image feature is called on.
template <class F>
using WindowOf = decltype(std::declval<const PreparationOf<F>&>().window(Rect{}));

/// A feature of image windows. It reads nothing outside the window that it is called on.
template <class F>
concept ImageFeature =
    std::copyable<F> && ImagePreparation<PreparationOf<F>> &&
    std::is_arithmetic_v<std::remove_cvref_t<std::invoke_result_t<const F&, const WindowOf<F>&>>>;

/// A feature that can say whether it stays inside a window of some size. A model with one that does not is
/// refused before it runs.
template <class F>
concept BoundedFeature = requires(const F& feature, Size window) {
    { feature.fits(window) } -> std::convertible_to<bool>;
};

/// A window that can be too flat to evaluate: `hasContrast(d)` says whether its standard deviation exceeds d.
template <class W>
concept ContrastGated = requires(const W& window, double deviation) {
    { window.hasContrast(deviation) } -> std::same_as<bool>;
};

/// A training sample for `F`: a window that owns its pixels and their preparation. Copies share them.
template <ImageFeature F>
class Patch : public WindowOf<F> {
public:
    explicit Patch(GrayImage pixels) : Patch(std::make_shared<const Storage>(std::move(pixels))) {}

    [[nodiscard]] GrayView pixels() const { return storage_->pixels; }

private:
    struct Storage {
        explicit Storage(GrayImage image) : pixels(std::move(image)) { prepared.assign(pixels.view()); }

        GrayImage pixels;
        PreparationOf<F> prepared;
    };

    explicit Patch(std::shared_ptr<const Storage> storage)
        : WindowOf<F>(storage->prepared.window({0, 0, storage->pixels.width(), storage->pixels.height()})),
          storage_(std::move(storage)) {}

    std::shared_ptr<const Storage> storage_;
};

}  // namespace haarvest
