#pragma once

#include <concepts>
#include <haarvest/core/geometry.hpp>
#include <haarvest/features/detail/joined_preparation.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/imaging/planes.hpp>
#include <memory>
#include <type_traits>
#include <utility>
#include <variant>

namespace haarvest {

/// The longest side of a window. Up to it, a window's sum of squares fits 32 bits.
inline constexpr int maxWindowSide = 256;

namespace detail {

template <class P>
struct ViewTrait {
    using Type = GrayView;
};

template <class P>
    requires requires { typename P::View; }
struct ViewTrait<P> {
    using Type = typename P::View;
};

/// What a preparation asks of the pictures.
struct PixelNeeds {
    int planes = 1;
    int cell = 1;
    int margin = 0;

    /// Whether it takes grey pictures as OpenCV's cascades do.
    [[nodiscard]] constexpr bool plain() const { return planes == 1 && cell == 1 && margin == 0; }
    /// A window with its margin.
    [[nodiscard]] constexpr Size around(Size window) const {
        return {window.width + 2 * margin, window.height + 2 * margin};
    }
};

template <class P>
[[nodiscard]] consteval PixelNeeds needsOf() {
    PixelNeeds needs;
    if constexpr (requires { P::View::planes; }) needs.planes = P::View::planes;
    if constexpr (requires { P::cell; }) needs.cell = P::cell;
    if constexpr (requires { P::margin; }) needs.margin = P::margin;
    return needs;
}

template <class View>
[[nodiscard]] constexpr View viewAs(PlanesView planes) {
    if constexpr (std::same_as<View, GrayView>) {
        return planes.first;
    } else {
        return {planes};
    }
}

}  // namespace detail

/// Work done once for an image and shared by all its windows, as Haar features share integral images.
/// `assign` replaces the image, whose pixels stay alive until the next `assign`, and should reuse its memory.
/// `window` returns a small view of a rectangle inside the image, valid until then. Optional members:
/// - `View`: what `assign` takes, which is `GrayView`, `ColorView` or `DepthView`.
/// - `margin`: the image has this many pixels more on every side of every window; up to 64.
/// - `cell`: windows lie multiples of this apart, the first of them at the margin; up to 16.
/// - `bytesPerPixel`: lets training count it in its memory budget.
template <class P>
concept ImagePreparation =
    std::default_initializable<P> &&
    requires(P& prepared, const P& constant, typename detail::ViewTrait<P>::Type image, Rect region) {
        prepared.assign(image);
        { constant.window(region) } -> std::copyable;
        requires detail::needsOf<P>().margin >= 0 && detail::needsOf<P>().margin <= 64;
        requires detail::needsOf<P>().cell >= 1 && detail::needsOf<P>().cell <= 16;
    };

/// The preparation that prepares nothing: features are called on the window's pixels.
template <class PixelView>
class Pixels {
public:
    using View = PixelView;

    void assign(View image) { image_ = image; }
    [[nodiscard]] View window(Rect region) const { return {image_.crop(region)}; }

private:
    View image_;
};

namespace detail {

inline void requireWindow(Size window, int leastSide = 1) {
    detail::require(window.width >= leastSide && window.height >= leastSide &&
                        window.width <= maxWindowSide && window.height <= maxWindowSide,
                    "the window is ", window.width, "x", window.height, ", but each side must be from ",
                    leastSide, " to ", maxWindowSide);
}

template <class F>
struct PreparationTrait {
    using Type = Pixels<GrayView>;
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
    static_assert((std::same_as<Of<First>, Of<Rest>> && ...) ||
                      (detail::needsOf<Of<First>>().plain() && ... && detail::needsOf<Of<Rest>>().plain()),
                  "joined features that ask for colour, cells or a margin must share one preparation");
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

namespace detail {

template <class F>
inline constexpr PixelNeeds pixelNeeds = detail::needsOf<PreparationOf<F>>();

template <class P>
void assignPlanes(P& prepared, PlanesView planes) {
    prepared.assign(detail::viewAs<typename ViewTrait<P>::Type>(planes));
}

}  // namespace detail

/// A training sample for `F`: a window that owns its pixels and their preparation. Copies share them. The
/// pixels that it is made from include any margin that the preparation asks for.
template <ImageFeature F>
class Patch : public WindowOf<F> {
    static constexpr detail::PixelNeeds needs = detail::pixelNeeds<F>;
    using Owned = std::conditional_t<needs.plain(), GrayImage, Planes>;

public:
    /// From a `GrayImage`; or from `Planes`, if the preparation asks for more than a grey window.
    explicit Patch(Owned pixels) : Patch(std::make_shared<const Storage>(std::move(pixels))) {}
    explicit Patch(ImageView pixels)
        requires(!needs.plain())
        : Patch(Planes(pixels, needs.planes)) {}

    /// The first plane, without the margin.
    [[nodiscard]] GrayView pixels() const { return storage_->planes().first.crop(storage_->region()); }

private:
    struct Storage {
        explicit Storage(Owned image) : pixels(std::move(image)) {
            detail::require(!region().empty(), "a patch of ", pixels.size(),
                            " has no window inside its margin");
            detail::assignPlanes(prepared, planes());
        }

        [[nodiscard]] PlanesView planes() const { return {pixels.view()}; }
        [[nodiscard]] Rect region() const {
            const auto [width, height] = pixels.size();
            return {needs.margin, needs.margin, width - 2 * needs.margin, height - 2 * needs.margin};
        }

        Owned pixels;
        PreparationOf<F> prepared;
    };

    explicit Patch(std::shared_ptr<const Storage> storage)
        : WindowOf<F>(storage->prepared.window(storage->region())), storage_(std::move(storage)) {}

    std::shared_ptr<const Storage> storage_;
};

}  // namespace haarvest
