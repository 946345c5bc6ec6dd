#pragma once

// What the system knows of this process and the standard library does not tell.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <string>
#include <thread>

#if defined(__linux__)
#include <sched.h>
#endif
#if defined(__unix__) || defined(__APPLE__)
#include <unistd.h>
#endif

namespace haarvest::detail {

/// Changes in the child of a `fork`.
[[nodiscard]] inline long processId() {
#if defined(__unix__) || defined(__APPLE__)
    return ::getpid();
#else
    return 0;
#endif
}

/// The cores' worth of time, rounded up, that Linux's control groups grant: the least quota of the process's
/// own group and of those above it, in either version. `SIZE_MAX` if there is none.
[[nodiscard]] inline std::size_t coreQuota(const std::string& root = "") {
    std::size_t least = SIZE_MAX;
    const auto limit = [&](std::istream& quotas, std::istream& periods) {
        long long quota = 0;
        long long period = 0;
        if (quotas >> quota && periods >> period && quota > 0 && period > 0) {
            least = (std::min)(least, static_cast<std::size_t>((quota - 1) / period + 1));
        }
    };
    std::ifstream groups(root + "/proc/self/cgroup");
    for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                            std::getline(groups, controllers, ':') &&
                                            std::getline(groups, path);) {
        if (!controllers.empty() && (',' + controllers + ',').find(",cpu,") == std::string::npos) continue;
        const std::string mount = root + (controllers.empty() ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
        for (path += '/'; path.find('/') != std::string::npos;) {
            path.erase(path.rfind('/'));
            const std::string folder = mount + path;
            std::ifstream both(folder + "/cpu.max");
            std::ifstream quotas(folder + "/cpu.cfs_quota_us");
            std::ifstream periods(folder + "/cpu.cfs_period_us");
            limit(both, both);
            limit(quotas, periods);
        }
    }
    return least;
}

/// How many threads can run at once: the cores in the affinity mask, within the container's quota.
[[nodiscard]] inline std::size_t availableCores() {
#if defined(__linux__)
    static const std::size_t quota = detail::coreQuota();
    cpu_set_t mask;
    const bool masked = ::sched_getaffinity(0, sizeof mask, &mask) == 0;
    return (std::min)(quota, masked ? static_cast<std::size_t>(CPU_COUNT(&mask))
                                    : std::size_t{std::thread::hardware_concurrency()});
#else
    return std::thread::hardware_concurrency();
#endif
}

}  // namespace haarvest::detail
