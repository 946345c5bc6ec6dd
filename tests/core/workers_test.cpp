#include <haarvest/core/detail/workers.hpp>
#include <support/catch.hpp>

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

TEST_CASE("a negative thread count is refused") {
    CHECK_THROWS_WITH(Threads(-1), mentions("not -1"));
}
