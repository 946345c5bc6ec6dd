#pragma once

// Times a job on one input and on one of ten times the size, and prints a row of a Markdown table.
// It reads the memory in use from Linux's /proc.

#include <benchmark/benchmark.h>
#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <functional>
#include <haarvest/core/error.hpp>
#include <iomanip>
#include <iostream>
#include <string>
#include <type_traits>
#include <vector>

namespace survey {

using haarvest::detail::concat;

/// Something to time. It owns its input, and its result is kept from the optimiser.
struct Work : std::function<void()> {
    Work() = default;

    template <std::invocable Call>
    Work(Call call)
        : std::function<void()>([call = std::move(call)]() mutable {
              if constexpr (std::is_void_v<decltype(call())>) {
                  call();
              } else {
                  benchmark::DoNotOptimize(call());
              }
          }) {}
};

/// A field of /proc/self/status.
inline double statusMiB(const std::string& field) {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != field) {
    }
    double kiB = 0;
    status >> kiB;
    return kiB / 1024;
}

/// Does the work, and returns the most memory that it added to this process.
inline double addedMiB(const Work& work) {
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << "5";
    const double before = statusMiB("VmRSS:");
    work();
    return std::max(statusMiB("VmHWM:") - before, 0.0);
}

struct Job {
    Work ours;
    Work peer{};
    std::function<double(const Work&)> peakMiB = addedMiB;
};

/// Of this process and the children that have ended.
inline double processorSeconds() {
    double seconds = 0;
    for (const int who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
        rusage usage{};
        getrusage(who, &usage);
        for (const timeval time : {usage.ru_utime, usage.ru_stime})
            seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    }
    return seconds;
}

/// The least time of as many runs as start within a tenth of a second, and of two unless one takes half a
/// second. `first` makes the first run.
inline double leastSeconds(const std::function<void()>& first, const std::function<void()>& again) {
    const double start = processorSeconds();
    first();
    double now = processorSeconds();
    double least = now - start;
    for (double limit = 0.5; now - start < limit; limit = 0.1) {
        const double before = now;
        again();
        now = processorSeconds();
        least = std::min(least, now - before);
    }
    return least;
}

/// Two digits, or all those before the point.
inline std::string rounded(double value) {
    return concat(std::fixed, std::setprecision(value >= 9.95 ? 0 : value >= 0.995 ? 1 : 2), value);
}

inline std::string duration(double seconds) {
    if (seconds >= 1) return rounded(seconds) + " s";
    return seconds >= 1e-3 ? rounded(seconds * 1e3) + " ms" : rounded(seconds * 1e6) + " µs";
}

class Table {
public:
    /// With arguments, only the rows whose names contain one of them are run.
    Table(int argc, char** argv) : wanted_(argv + 1, argv + argc) {
        std::cout << "| Job | Small input | Time | At ten times the size | Growth | Peak MiB | "
                     "Times as fast as OpenCV |\n|---|---|---|---|---|---|---|\n";
    }

    /// `make(size)` prepares the input, which is not timed. Peak memory is that of the larger job.
    void row(const std::string& name, int size, const char* unit, const std::function<Job(int)>& make) const {
        const auto selects = [&](const std::string& part) { return name.find(part) != std::string::npos; };
        if (!wanted_.empty() && std::ranges::none_of(wanted_, selects)) return;
        std::vector<double> times;
        double peak = 0;
        std::string ratios;
        for (const int count : {size, 10 * size}) {
            const Job job = make(count);
            times.push_back(leastSeconds([&] { peak = job.peakMiB(job.ours); }, std::cref(job.ours)));
            if (!job.peer) continue;
            const double theirs = leastSeconds(std::cref(job.peer), std::cref(job.peer));
            ratios += (ratios.empty() ? "" : ", ") + rounded(theirs / times.back());
        }
        std::cout << "| " << name << " | " << size << ' ' << unit << " | " << duration(times[0]) << " | "
                  << duration(times[1]) << " | " << rounded(times[1] / times[0]) << " | "
                  << (peak < 0.5 ? "0" : rounded(peak)) << " | " << ratios << " |\n"
                  << std::flush;
    }

private:
    std::vector<std::string> wanted_;
};

}  // namespace survey
