#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <functional>
#include <haarvest/core/error.hpp>
#include <haarvest/core/geometry.hpp>
#include <haarvest/model/archive.hpp>
#include <haarvest/model/detail/joining.hpp>
#include <haarvest/model/feature.hpp>
#include <iterator>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

namespace haarvest {

/// A feature of one of several types, ordered or categorical. Image features may differ in their preparation.
/// Values of up to 32 bits are rounded to `float`.
template <std::copyable... Fs>
struct AnyOf {
    using Alternatives = std::variant<Fs...>;

    template <class Sample>
    using Value = typename detail::JoinedCall<Alternatives, Sample>::Value;

    Alternatives feature;

    template <class Sample>
    [[nodiscard]] Value<Sample> operator()(const Sample& sample) const {
        return visit([&](const auto& held, auto index) -> Value<Sample> {
            const auto value = held(detail::partOf<Alternatives, index>(sample));
            return static_cast<detail::JoinedValue<decltype(+value)>>(value);
        });
    }

    [[nodiscard]] std::size_t categories() const
        requires(CategoricalFeature<Fs> || ...)
    {
        return visit([](const auto& held, auto) { return detail::categoriesOf(held); });
    }

    [[nodiscard]] bool fits(Size window) const {
        return visit([&](const auto& held, auto) -> bool {
            if constexpr (requires { held.fits(window); }) {
                return held.fits(window);
            } else {
                return true;
            }
        });
    }

    class Batch {
    public:
        template <class Sample>
            requires std::same_as<Value<Sample>, float>
        explicit Batch(std::span<const Sample* const> samples) {
            detail::forEachIndex<sizeof...(Fs)>([&](auto index) {
                std::vector<const detail::PartOf<Alternatives, index, Sample>*> parts;
                parts.reserve(samples.size());
                for (const Sample* sample : samples) {
                    parts.push_back(std::addressof(detail::partOf<Alternatives, index>(*sample)));
                }
                std::get<index>(columns_) =
                    detail::columnsOf<std::variant_alternative_t<index, Alternatives>>(std::move(parts));
            });
        }

    private:
        friend AnyOf;
        std::tuple<std::function<void(const Fs&, std::span<float>)>...> columns_;
    };

    void evaluate(const Batch& batch, std::span<float> values) const {
        visit([&](const auto& held, auto index) { std::get<index>(batch.columns_)(held, values); });
    }

    /// Such as "haar+lbp".
    static constexpr std::string_view featureName{detail::joinedNames<Fs...>.data() + 1,
                                                  detail::joinedNames<Fs...>.size() - 1};

    /// Likewise, but with the types' own names for those that have no `featureName`.
    [[nodiscard]] static std::string storedName() {
        return (('+' + detail::storedNameOf<Fs>()) + ...).substr(1);
    }

    template <class Archive>
        requires(SerializableFeature<Fs> && ...)
    void serialize(Archive& archive) {
        std::size_t alternative = feature.index();
        archive(alternative);
        archive.refuseIf(alternative < sizeof...(Fs) ? "" : "a feature is of none of the joined types");
        detail::withIndex<sizeof...(Fs)>(alternative, [&](auto index) {
            if constexpr (Archive::loading) feature.template emplace<index>();
            archive(std::get<index>(feature));
        });
    }

    friend bool operator==(const AnyOf& a, const AnyOf& b)
        requires(std::equality_comparable<Fs> && ...)
    {
        return a.feature == b.feature;
    }

private:
    template <class Body>
    auto visit(const Body& body) const {
        return detail::withIndex<sizeof...(Fs)>(
            feature.index(), [&](auto index) { return body(std::get<index>(feature), index); });
    }
};

/// The features of several pools, one pool after another, as `AnyOf` their types. It owns the pools.
template <FeaturePool... Pools>
class JoinedPool {
public:
    using Joined = AnyOf<FeatureOf<Pools>...>;

    explicit JoinedPool(Pools... pools) : pools_(std::move(pools)...) {
        detail::forEachIndex<sizeof...(Pools)>(
            [&](auto part) { starts_[part + 1] = starts_[part] + std::size(std::get<part>(pools_)); });
    }

    [[nodiscard]] std::size_t size() const { return starts_.back(); }

    [[nodiscard]] Joined operator[](std::size_t index) const {
        return inPoolOf(index,
                        [&](const auto& pool, auto part) { return wrap<part>(pool[index - starts_[part]]); });
    }

    /// Features of a pool that is not a `SmoothPool` have none.
    void neighbors(std::size_t index, std::vector<std::size_t>& out) const
        requires(SmoothPool<Pools> || ...)
    {
        inPoolOf(index, [&]<class Pool>(const Pool& pool, auto part) {
            if constexpr (SmoothPool<Pool>) {
                const std::size_t first = out.size();
                pool.neighbors(index - starts_[part], out);
                for (std::size_t& neighbor : std::span(out).subspan(first)) neighbor += starts_[part];
            }
        });
    }

    [[nodiscard]] Joined mirrored(const Joined& joined) const
        requires(MirrorablePool<Pools> && ...)
    {
        return detail::withIndex<sizeof...(Pools)>(joined.feature.index(), [&](auto part) {
            return wrap<part>(std::get<part>(pools_).mirrored(std::get<part>(joined.feature)));
        });
    }

private:
    template <std::size_t Part, class F>
    static Joined wrap(const F& feature) {
        return {typename Joined::Alternatives(std::in_place_index<Part>, feature)};
    }

    template <class Body>
    auto inPoolOf(std::size_t index, const Body& body) const {
        detail::require(index < size(), "there is no feature ", index, " in a pool of ", size());
        const auto holder =
            static_cast<std::size_t>(std::ranges::upper_bound(starts_, index) - starts_.begin()) - 1;
        return detail::withIndex<sizeof...(Pools)>(
            holder, [&](auto part) { return body(std::get<part>(pools_), part); });
    }

    std::tuple<Pools...> pools_;
    std::array<std::size_t, sizeof...(Pools) + 1> starts_{};
};

}  // namespace haarvest
