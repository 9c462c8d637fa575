// The OpenCL C API, of which memspace uses version 1.2.
#ifndef MEMSPACE_OPENCL_DETAIL_API_HPP
#define MEMSPACE_OPENCL_DETAIL_API_HPP

#ifndef CL_TARGET_OPENCL_VERSION
#ifdef CL_HPP_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION CL_HPP_TARGET_OPENCL_VERSION
#else
// The Khronos headers choose the same, but print a note about it.
#define CL_TARGET_OPENCL_VERSION 300
#endif
#endif

#if __has_include(<CL/cl.h>)
#include <CL/cl.h> // IWYU pragma: export
#else
#include <OpenCL/cl.h> // IWYU pragma: export
#endif

#ifndef CL_VERSION_1_2
#error "memspace needs CL_TARGET_OPENCL_VERSION to be 120 or later"
#endif

#endif
