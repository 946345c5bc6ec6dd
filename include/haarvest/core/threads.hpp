#pragma once

#include <concepts>
#include <cstddef>
#include <haarvest/core/detail/function_ref.hpp>
#include <haarvest/core/error.hpp>
#include <memory>

namespace haarvest {

/// What an executor runs: a small copyable callable that takes an index and never throws.
using Job = detail::FunctionRef<void(std::size_t)>;

/// A caller's own thread pool. `run(count, job)` calls `job(0)` to `job(count - 1)`, in any order and on
/// any threads, and returns when all have returned. `count` never exceeds `concurrency()`.
template <class E>
concept Executor = requires(E& executor, std::size_t count, Job job) {
    { executor.concurrency() } -> std::convertible_to<std::size_t>;
    executor.run(count, job);
};

namespace detail {
class Workers;
}

/// Where parallel work runs. Results never depend on it.
class Threads {
public:
    static constexpr int limit = 1024;

    /// All cores that the process may use, by its affinity mask and its container's quota.
    constexpr Threads() = default;

    /// `count` threads, the caller's among them, so 1 starts none. 0 means all cores.
    template <std::integral Count>
    Threads(Count count) : count_(static_cast<std::size_t>(count)) {
        detail::require(count_ <= limit, "the thread count must be 0 (all cores) to ", limit, ", not ",
                        count);
    }

    /// The caller's executor, which must outlive the calls that use it.
    template <Executor E>
    Threads(E& executor)
        : count_(executor.concurrency()),
          executor_(std::addressof(executor)),
          run_([](void* target, std::size_t count, Job job) { static_cast<E*>(target)->run(count, job); }) {}

    friend bool operator==(const Threads&, const Threads&) = default;

private:
    friend class detail::Workers;

    std::size_t count_ = 0;
    void* executor_ = nullptr;
    void (*run_)(void*, std::size_t, Job) = nullptr;
};

}  // namespace haarvest
