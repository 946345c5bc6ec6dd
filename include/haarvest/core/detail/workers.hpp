#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <haarvest/core/detail/process.hpp>
#include <haarvest/core/detail/thread_pool.hpp>
#include <haarvest/core/threads.hpp>
#include <memory>
#include <mutex>

namespace haarvest::detail {

/// Parallel loops on the threads that a caller chose. It is itself an `Executor`, so one set of threads can
/// be handed down as `Threads`. Loops must not nest or overlap.
class Workers {
public:
    explicit Workers(Threads threads = {}) : threads_(threads) {
        if (threads_.count_ == 0 && threads_.executor_ == nullptr) {
            threads_.count_ = detail::availableCores();
        }
        threads_.count_ = (std::max)(threads_.count_, std::size_t{1});
    }

    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers() { abandonForkedPool(); }

    [[nodiscard]] std::size_t concurrency() const { return threads_.count_; }

    void run(std::size_t count, Job job) {
        if (threads_.executor_ != nullptr) {
            threads_.run_(threads_.executor_, count, job);
        } else {
            abandonForkedPool();
            if (!pool_) {
                pool_ = std::make_unique<ThreadPool>();
                process_ = detail::processId();
            }
            pool_->run(count, job);
        }
    }

    /// Calls `body(item, worker)` for each item below `count`, handing items out in ascending order.
    /// `worker` is below `concurrency()` and is never used by two calls at once. If bodies throw, the
    /// exception of the lowest item is rethrown here.
    void forEach(std::size_t count, FunctionRef<void(std::size_t, std::size_t)> body) {
        const std::size_t width = (std::min)(count, concurrency());
        if (width <= 1) {
            for (std::size_t item = 0; item < count; ++item) body(item, 0);
            return;
        }
        std::atomic<std::size_t> next = 0;
        std::mutex mutex;
        std::exception_ptr failure;
        std::size_t failedItem = count;
        run(width, [&](std::size_t worker) {
            for (std::size_t item = next++; item < count; item = next++) {
                try {
                    body(item, worker);
                } catch (...) {
                    next = count;
                    const std::lock_guard lock(mutex);
                    if (item < failedItem) {
                        failedItem = item;
                        failure = std::current_exception();
                    }
                }
            }
        });
        if (failure) std::rethrow_exception(failure);
    }

private:
    /// The child of a `fork` has the pool without its threads, and perhaps with its mutex locked, so it can
    /// neither use nor destroy it.
    void abandonForkedPool() {
        // NOLINTNEXTLINE(bugprone-unused-return-value)
        if (pool_ && process_ != detail::processId()) static_cast<void>(pool_.release());
    }

    Threads threads_;
    std::unique_ptr<ThreadPool> pool_;
    long process_ = 0;
};

}  // namespace haarvest::detail
