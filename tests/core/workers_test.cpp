#include <haarvest/core/detail/workers.hpp>
#include <support/catch.hpp>
#include <support/temp_dir.hpp>

#if defined(__linux__)
#include <sys/wait.h>
#endif

using namespace haarvest;

TEST_CASE("a parallel loop visits each item once") {
    detail::Workers workers(GENERATE(0, 1, 2, 5));
    for (std::size_t count = 0; count < 200; ++count) {
        std::vector<int> visits(count);
        std::vector<std::size_t> byWorker(workers.concurrency());
        workers.forEach(count, [&](std::size_t item, std::size_t worker) {
            ++visits[item];
            ++byWorker.at(worker);
        });
        REQUIRE(visits == std::vector<int>(count, 1));
    }
}

TEST_CASE("the exception of the lowest item reaches the caller") {
    detail::Workers workers(GENERATE(1, 4));
    const auto body = [](std::size_t item, std::size_t) {
        if (item >= 37) detail::fail("item ", item);
    };
    CHECK_THROWS_WITH(workers.forEach(1000, body), "item 37");
}

TEST_CASE("a caller's executor runs the work") {
    struct Serial {
        std::size_t jobs = 0;
        static std::size_t concurrency() { return 3; }
        void run(std::size_t count, Job job) {
            for (std::size_t i = 0; i < count; ++i, ++jobs) job(i);
        }
    } executor;
    std::size_t sum = 0;
    detail::Workers(executor).forEach(10, [&](std::size_t item, std::size_t) { sum += item; });
    CHECK(sum == 45);
    CHECK(executor.jobs == 3);
}

#if defined(__linux__) && !defined(__SANITIZE_THREAD__)
TEST_CASE("the child of a fork can use and destroy its parent's workers") {
    auto workers = std::make_unique<detail::Workers>(3);
    const auto sum = [&] {
        std::atomic<std::size_t> total = 0;
        workers->forEach(100, [&](std::size_t item, std::size_t) { total += item; });
        return total.load();
    };
    const bool uses = GENERATE(false, true);
    REQUIRE(sum() == 4950);
    const pid_t child = ::fork();
    if (child == 0) {
        ::alarm(20);
        const bool right = !uses || sum() == 4950;
        workers.reset();
        ::_exit(right ? 0 : 1);
    }
    int status = -1;
    REQUIRE(::waitpid(child, &status, 0) == child);
    CHECK(status == 0);
    CHECK(sum() == 4950);
}

TEST_CASE("all cores are those of the affinity mask") {
    std::size_t cores = 0;
    std::thread([&] {
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET(static_cast<std::size_t>(::sched_getcpu()), &one);
        if (::sched_setaffinity(0, sizeof one, &one) == 0) cores = detail::Workers().concurrency();
    }).join();
    CHECK(cores == 1);
}
#endif

TEST_CASE("the quota is the least of a control group and those above it") {
    const support::TempDir root;
    const auto quota = [&] { return detail::coreQuota(root.path().string()); };
    CHECK(quota() == SIZE_MAX);
    root.write("proc/self/cgroup", "3:cpuset:/other\n2:cpu,cpuacct:/docker/1\n0::/a/b\n");
    root.write("sys/fs/cgroup/a/b/cpu.max", "max 100000\n");
    root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    CHECK(quota() == SIZE_MAX);
    root.write("sys/fs/cgroup/a/cpu.max", "250000 100000\n");
    CHECK(quota() == 3);
    root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
    CHECK(quota() == 1);
}

TEST_CASE("a negative thread count is refused") {
    CHECK_THROWS_WITH(Threads(-1), mentions("not -1"));
}
