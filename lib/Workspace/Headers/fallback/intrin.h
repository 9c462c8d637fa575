// Stands in for MSVC's header. Its own intrinsics become macros where a file names them.
#pragma once
#if defined(__x86_64__)
#include <x86intrin.h>
#endif
