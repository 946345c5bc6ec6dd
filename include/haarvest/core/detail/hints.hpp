#pragma once

#define HAARVEST_PRAGMA(...) _Pragma(#__VA_ARGS__)

#if defined(__GNUC__)
#define HAARVEST_INLINE [[gnu::always_inline]] inline
#define HAARVEST_NOINLINE [[gnu::noinline]]
/// Unrolls the next loop whole, which -O2 does not, so that arrays of vectors stay in registers.
#define HAARVEST_UNROLL HAARVEST_PRAGMA(GCC unroll 32)
#else
#define HAARVEST_INLINE inline
#define HAARVEST_NOINLINE
#define HAARVEST_UNROLL
#endif
