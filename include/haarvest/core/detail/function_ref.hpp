#pragma once

#include <concepts>
#include <memory>
#include <type_traits>
#include <utility>

namespace haarvest::detail {

template <class Signature>
class FunctionRef;

/// A borrowed callable: never allocates, and must not outlive what it refers to.
template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
public:
    template <std::invocable<Args...> Callable>
        requires(!std::same_as<std::remove_cvref_t<Callable>, FunctionRef>)
    FunctionRef(Callable&& callable)
        : target_(const_cast<void*>(static_cast<const void*>(std::addressof(callable)))),
          call_([](void* target, Args... args) -> Result {
              return (*static_cast<std::remove_reference_t<Callable>*>(target))(std::forward<Args>(args)...);
          }) {}

    Result operator()(Args... args) const { return call_(target_, std::forward<Args>(args)...); }

private:
    void* target_;
    Result (*call_)(void*, Args...);
};

}  // namespace haarvest::detail
