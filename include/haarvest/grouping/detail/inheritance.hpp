#pragma once

// Tells whether a predicate declares `symmetric` and `reach` itself. What a base class promises of its own
// test says nothing of a derived one, which may accept more.

#include <concepts>
#include <type_traits>

namespace haarvest::detail {

template <class Pointer, Pointer Address>
struct Typed {};

template <auto Address>
using Member = Typed<decltype(Address), Address>;

/// Each of these two gives a type that is the same for two classes if they share that member.
struct SymmetricMember {
    template <class P>
    static Member<&P::symmetric> in(P*);
};

template <class Item>
struct ReachMember {
    template <class Result, class Owner>
    static auto overload(Result (Owner::*)(const Item&) const) -> int Owner::*;

    template <class P>
    static auto in(P* /*predicate*/) {
        if constexpr (requires { &P::reach; }) {
            return Member<&P::reach>();
        } else if constexpr (requires { &P::template reach<Item>; }) {
            return Member<&P::template reach<Item>>();
        } else if constexpr (requires { ReachMember::overload(&P::reach); }) {
            return Member<decltype(ReachMember::overload(&P::reach)){}>();
        } else {
            return static_cast<P*>(nullptr);
        }
    }
};

template <class Base, class P, class Of>
concept Bequeaths =
    std::is_base_of_v<Base, P> && !std::same_as<Base, P> &&
    std::same_as<decltype(Of::in(static_cast<Base*>(nullptr))), decltype(Of::in(static_cast<P*>(nullptr)))>;

/// Can initialise only a base of `P` that has the same member.
template <class P, class Of>
struct BaseThatBequeaths {
    template <Bequeaths<P, Of> Base>
    operator Base() const;
};

template <class Type, class Owner, Type Owner::* Address>
Owner* ownerOf(Typed<Type Owner::*, Address>);

/// A pointer to a member names its class. For a static member, the base must be known: C++ shows the first
/// base of an aggregate, and the library's own predicates name themselves.
template <class P, class Of>
concept Inherits =
    requires(P* predicate) { requires !std::same_as<decltype(detail::ownerOf(Of::in(predicate))), P*>; } ||
    Bequeaths<typename P::Geometric, P, Of> ||
    (std::is_aggregate_v<P> && requires { P{BaseThatBequeaths<P, Of>()}; });

}  // namespace haarvest::detail
