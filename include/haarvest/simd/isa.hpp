#pragma once

#include <array>
#include <atomic>
#include <cstdlib>
#include <haarvest/core/error.hpp>
#include <string_view>

// HAARVEST_PLAIN_VECTORS selects the path of compilers that lack GNU vector types.
#if defined(__GNUC__) && !defined(HAARVEST_PLAIN_VECTORS)
#define HAARVEST_GNU_VECTORS 1
#else
#define HAARVEST_GNU_VECTORS 0
#endif

// MinGW's g++ spills wide vectors to a stack that it does not align for them.
#if HAARVEST_GNU_VECTORS && defined(__x86_64__) && (defined(__clang__) || !defined(_WIN32))
#define HAARVEST_WIDE_X86 1
#else
#define HAARVEST_WIDE_X86 0
#endif

namespace haarvest {

/// The instruction sets that kernels are built for. All give the same results.
enum class Isa {
    portable,  ///< 128 bits: SSE2 or NEON
    avx2,      ///< with BMI1, BMI2 and POPCNT
    avx512     ///< F, BW, DQ, VL, VBMI, VBMI2, VNNI and GFNI: Ice Lake, Zen 4 and later
};

[[nodiscard]] constexpr std::string_view isaName(Isa isa) {
    return isa == Isa::avx512 ? "avx512" : isa == Isa::avx2 ? "avx2" : "portable";
}

namespace detail {

inline constexpr std::array allIsas = {Isa::avx512, Isa::avx2, Isa::portable};

[[nodiscard]] inline bool isSupported(Isa isa) {
#if HAARVEST_WIDE_X86
    __builtin_cpu_init();
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (isa == Isa::avx2) return avx2;
    if (isa == Isa::avx512) {
        return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
               __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("gfni");
    }
#endif
    return isa == Isa::portable;
}

/// The set called `wanted`, or the widest supported one if that is empty.
[[nodiscard]] inline Isa chooseIsa(std::string_view wanted, bool (*supported)(Isa) = isSupported) {
    for (const Isa isa : allIsas) {
        if (wanted.empty() ? !supported(isa) : wanted != haarvest::isaName(isa)) continue;
        detail::require(supported(isa), "HAARVEST_ISA=", wanted,
                        ": this processor lacks that instruction set");
        return isa;
    }
    detail::fail<std::invalid_argument>("HAARVEST_ISA=", wanted, ": use avx512, avx2 or portable");
}

/// Tests store into this to compare instruction sets within one process.
inline std::atomic<Isa>& chosenIsa() {
    static std::atomic<Isa> chosen = [] {
        const char* wanted = std::getenv("HAARVEST_ISA");
        return detail::chooseIsa(wanted == nullptr ? "" : wanted);
    }();
    return chosen;
}

}  // namespace detail

/// The instruction set in use: the widest that the processor has, or the one that the environment variable
/// HAARVEST_ISA names. Throws `std::invalid_argument` if that one is unknown or the processor lacks it.
[[nodiscard]] inline Isa activeIsa() {
    return detail::chosenIsa().load(std::memory_order_relaxed);
}

}  // namespace haarvest
