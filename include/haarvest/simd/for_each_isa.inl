// Includes the file named by HAARVEST_KERNEL once for each instruction set, in a target region and in the
// namespace haarvest::detail::{portable, avx2, avx512}. There HAARVEST_VECTOR_BYTES is 16, 32 or 64.
// A kernel file includes nothing: a header first seen inside a region would leak wide instructions.

#define HAARVEST_VECTOR_BYTES 16
namespace haarvest::detail::portable {
#include HAARVEST_KERNEL
}  // namespace haarvest::detail::portable
#undef HAARVEST_VECTOR_BYTES

#if HAARVEST_WIDE_X86

#define HAARVEST_VECTOR_BYTES 32
HAARVEST_BEGIN_TARGET("avx2,bmi,bmi2,popcnt")
namespace haarvest::detail::avx2 {
#include HAARVEST_KERNEL
}  // namespace haarvest::detail::avx2
HAARVEST_END_TARGET
#undef HAARVEST_VECTOR_BYTES

#define HAARVEST_VECTOR_BYTES 64
HAARVEST_BEGIN_TARGET(
    "avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2,avx512vnni,gfni")
namespace haarvest::detail::avx512 {
#include HAARVEST_KERNEL
}  // namespace haarvest::detail::avx512
HAARVEST_END_TARGET
#undef HAARVEST_VECTOR_BYTES

#endif

#undef HAARVEST_KERNEL
