#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <haarvest/core/geometry.hpp>
#include <haarvest/imaging/image.hpp>
#include <tuple>
#include <utility>

namespace haarvest::detail {

template <class W>
concept HasContrast = requires(const W& window) { window.hasContrast(0.0); };

/// One window for each of the `Alternatives` of an `AnyOf` feature.
template <class Alternatives, class... Windows>
struct JoinedWindow {
    using JoinedFor = Alternatives;

    std::tuple<Windows...> parts;

    /// Flat for one part means flat for all.
    [[nodiscard]] bool hasContrast(double deviation) const
        requires(HasContrast<Windows> || ...)
    {
        const auto passes = [&]<class Window>(const Window& part) {
            if constexpr (HasContrast<Window>) {
                return part.hasContrast(deviation);
            } else {
                return true;
            }
        };
        return std::apply([&](const auto&... each) { return (passes(each) && ...); }, parts);
    }
};

/// The preparations of the `Alternatives` of an `AnyOf` feature. One that several share is made once.
template <class Alternatives, class... Preparations>
class JoinedPreparation {
public:
    void assign(GrayView image) {
        std::size_t index = 0;
        std::apply(
            [&](Preparations&... each) {
                ((index++ == firstOf<Preparations>() ? each.assign(image) : void()), ...);
            },
            prepared_);
    }

    [[nodiscard]] auto window(Rect region) const {
        return JoinedWindow<Alternatives, decltype(std::declval<const Preparations&>().window(region))...>{
            {std::get<firstOf<Preparations>()>(prepared_).window(region)...}};
    }

private:
    template <class Preparation>
    static constexpr std::size_t firstOf() {
        constexpr std::array same = {std::same_as<Preparation, Preparations>...};
        return static_cast<std::size_t>(std::ranges::find(same, true) - same.begin());
    }

    std::tuple<Preparations...> prepared_;
};

}  // namespace haarvest::detail
