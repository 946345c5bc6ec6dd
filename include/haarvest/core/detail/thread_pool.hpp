#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <haarvest/core/threads.hpp>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace haarvest::detail {

/// The default executor. Threads start on first use and end with the pool. One `run` at a time.
class ThreadPool {
public:
    ThreadPool() = default;
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    ~ThreadPool() {
        {
            const std::lock_guard lock(mutex_);
            closing_ = true;
        }
        posted_.notify_all();
        for (std::thread& thread : threads_) thread.join();
    }

    /// The caller takes jobs too, so it never waits for a thread that has not woken yet.
    void run(std::size_t count, Job job) {
        start(count);
        std::unique_lock lock(mutex_);
        job_ = &job;
        unclaimed_ = count;
        unfinished_ = count;
        posted_.notify_all();
        drain(lock);
        await(lock, finished_, [this] { return unfinished_ == 0; });
    }

private:
    using Lock = std::unique_lock<std::mutex>;

    /// Where the system allows fewer threads, as under a container's quota, those do all the jobs.
    void start(std::size_t count) {
        try {
            while (!refused_ && threads_.size() + 1 < count) threads_.emplace_back([this] { serve(); });
        } catch (const std::system_error&) {
            refused_ = true;
        }
    }

    void serve() {
        Lock lock(mutex_);
        while (!closing_) {
            drain(lock);
            await(lock, posted_, [this] { return unclaimed_ > 0 || closing_; });
        }
    }

    void drain(Lock& lock) {
        while (unclaimed_ > 0) {
            const std::size_t index = --unclaimed_;
            const Job job = *job_;
            lock.unlock();
            job(index);
            lock.lock();
            if (--unfinished_ == 0) finished_.notify_all();
        }
    }

    /// Polls briefly before sleeping: a boosting round posts jobs faster than a thread can be woken.
    template <class Ready>
    static void await(Lock& lock, std::condition_variable& signal, Ready ready) {
        lock.unlock();
        const auto until = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
        while (!ready() && std::chrono::steady_clock::now() < until) std::this_thread::yield();
        lock.lock();
        signal.wait(lock, ready);
    }

    std::mutex mutex_;
    std::condition_variable posted_;
    std::condition_variable finished_;
    const Job* job_ = nullptr;
    std::atomic<std::size_t> unclaimed_ = 0;
    std::atomic<std::size_t> unfinished_ = 0;
    std::atomic<bool> closing_ = false;
    bool refused_ = false;
    std::vector<std::thread> threads_;
};

}  // namespace haarvest::detail
