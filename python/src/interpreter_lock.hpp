#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <thread>

namespace binding {

/// Gives up the interpreter's lock for its lifetime. nanobind's guard would abort a program that ends while a
/// daemon thread is inside one.
class Unlocked {
public:
    Unlocked() { release(); }
    Unlocked(const Unlocked&) = delete;
    Unlocked& operator=(const Unlocked&) = delete;
    ~Unlocked() noexcept(false) { acquire(); }

    /// Takes the lock back for a while, on the thread that gave it up.
    struct Pause {
        Pause() { acquire(); }
        Pause(const Pause&) = delete;
        Pause& operator=(const Pause&) = delete;
        ~Pause() { release(); }
    };

private:
    static void release() { state = PyEval_SaveThread(); }

    /// Once the interpreter is shutting down, Python before 3.14 unwinds a thread that asks for the lock. The
    /// callers' destructors must not run without it, so the thread sleeps here until the process ends.
    static void acquire() {
        struct Barrier {
            bool passed = false;
            ~Barrier() {
                while (!passed) std::this_thread::sleep_for(std::chrono::hours(1));
            }
        } barrier;
        PyEval_RestoreThread(state);
        barrier.passed = true;
    }

    static inline thread_local PyThreadState* state = nullptr;
};

template <class Work>
decltype(auto) unlocked(Work work) {
    const Unlocked guard;
    return work();
}

}  // namespace binding
