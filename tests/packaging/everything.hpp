#pragma once

#ifdef OPENCV_FIRST
#include <opencv2/objdetect.hpp>
#endif

// The standard library guards itself against these macros only on Windows, so here it comes first.
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define small char
#define near
#define far
#endif

#include <haarvest/haarvest.hpp>
#ifdef WITH_IO
#include <haarvest/io.hpp>
#endif
#ifdef EVERY_HEADER
#include EVERY_HEADER
#endif

#ifdef OPENCV_LAST
#undef min
#undef max
#include <opencv2/objdetect.hpp>
#endif
