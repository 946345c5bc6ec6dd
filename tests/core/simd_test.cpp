#include <algorithm>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/simd/simd.hpp>
#include <numeric>
#include <support/isa.hpp>

#define HAARVEST_KERNEL "core/simd_probe.inl"
#include <haarvest/simd/for_each_isa.inl>

using namespace haarvest;

TEST_CASE("vector operations equal scalar ones on every instruction set") {
    detail::Random random(1);
    std::vector<std::int32_t> in(256);
    for (std::int32_t& value : in) value = random.between(-2000, 2000);
    std::vector<float> expected;
    expected.reserve(in.size());
    for (const std::int32_t value : in) {
        expected.push_back(std::min(detail::rounded(static_cast<float>(value) * 0.1F) + 1, 100.0F));
    }
    support::forEachIsa([&] {
        std::vector<float> out(in.size());
        CHECK(HAARVEST_DISPATCH(probe(in.data(), in.size(), 0.1F, out.data())) ==
              std::accumulate(in.begin(), in.end(), 0));
        CHECK(out == expected);
    });
}

TEST_CASE("the widest instruction set is chosen, and a missing or unknown one is refused") {
    const auto haswell = [](Isa isa) { return isa != Isa::avx512; };
    CHECK(detail::chooseIsa("", haswell) == Isa::avx2);
    CHECK(detail::chooseIsa("portable", haswell) == Isa::portable);
    CHECK_THROWS_WITH(detail::chooseIsa("avx512", haswell), mentions("lacks"));
    CHECK_THROWS_WITH(detail::chooseIsa("sse9", haswell), mentions("use avx512, avx2 or portable"));
}
