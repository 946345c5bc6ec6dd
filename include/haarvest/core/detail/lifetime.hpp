#pragma once

// Marks a parameter, or after `const` the object, that the result points into. clang then warns when such a
// result outlives a temporary.
#if __has_cpp_attribute(clang::lifetimebound)
#define HAARVEST_BORROWED [[clang::lifetimebound]]
#else
#define HAARVEST_BORROWED
#endif
