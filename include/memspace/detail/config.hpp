// What differs between nvcc, Clang in CUDA mode and plain C++ compilers.
#ifndef MEMSPACE_DETAIL_CONFIG_HPP
#define MEMSPACE_DETAIL_CONFIG_HPP

#include <cuda_runtime.h>

#if CUDART_VERSION < 12000
#error "memspace needs CUDA 12 or later"
#endif

#ifdef __CUDACC__
#define MEMSPACE_HOST_DEVICE __host__ __device__
#else
#define MEMSPACE_HOST_DEVICE
#endif

// Inline functions compile differently with a per-thread default stream and without exceptions, and
// the linker keeps one of each name. So each such mode has a namespace of its own. Only pointers
// and `error` stand outside it, and can pass between files of different modes.
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) && !defined(__cpp_exceptions)
#define MEMSPACE_MODE per_thread_stream_no_exceptions
#elif defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
#define MEMSPACE_MODE per_thread_stream
#elif !defined(__cpp_exceptions)
#define MEMSPACE_MODE no_exceptions
#endif

// clang-format off
#ifdef MEMSPACE_MODE
#define MEMSPACE_BEGIN_MODE inline namespace MEMSPACE_MODE {
#define MEMSPACE_END_MODE }
#else
#define MEMSPACE_BEGIN_MODE
#define MEMSPACE_END_MODE
#endif
#define MEMSPACE_BEGIN_NAMESPACE namespace memspace { MEMSPACE_BEGIN_MODE
#define MEMSPACE_END_NAMESPACE MEMSPACE_END_MODE }
// clang-format on

// The analyser follows memory through the library's own code. These mark the functions that only
// manage contexts or guard a call: it takes them to have no effect, and the second to return true.
#if defined(__clang__) && !defined(__NVCC__)
#define MEMSPACE_OPAQUE __attribute__((annotate("memspace:opaque")))
#define MEMSPACE_USUALLY_TRUE __attribute__((annotate("memspace:true")))
#else
#define MEMSPACE_OPAQUE
#define MEMSPACE_USUALLY_TRUE
#endif

// MEMSPACE_DEVICE_ONLY and MEMSPACE_HOST_ONLY define a function that returns `result` on one side
// and is a hard error on the other. `__device__` alone is not enough: nvcc accepts a call of such
// a function through a __host__ __device__ template, and the program then exits at run time. These
// errors come from code generation, so they appear only where the call is really made.

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of a declaration.

// The function needs a body, for element types without linkage, so the optimiser must be kept from
// removing the call that raises the error. Clang also loses the error when it drops a constant
// argument, which it does to any function but a naked one.
#if defined(__clang__) && defined(__OPTIMIZE__) && !defined(__NVCC__)
#define MEMSPACE_REFUSED(message, signature, result)                                               \
  __attribute__((error("memspace: " message), naked)) signature { asm(""); }
#else
#define MEMSPACE_REFUSED(message, signature, result)                                               \
  __attribute__((error("memspace: " message), noinline)) signature {                               \
    asm volatile("");                                                                              \
    return result;                                                                                 \
  }
#endif
#define MEMSPACE_NOT_ON_HOST "device memory is dereferenced on the host; copy it first"
#define MEMSPACE_NOT_ON_DEVICE "host memory is dereferenced in device code; copy or map it first"

#if defined(__clang__) && defined(__CUDA__) && !defined(__NVCC__)
#define MEMSPACE_DEVICE_ONLY(head, signature, result)                                              \
  head __device__ signature { return result; }                                                     \
  head MEMSPACE_REFUSED(MEMSPACE_NOT_ON_HOST, __host__ signature, result)
#define MEMSPACE_HOST_ONLY(head, signature, result)                                                \
  head __host__ signature { return result; }                                                       \
  head MEMSPACE_REFUSED(MEMSPACE_NOT_ON_DEVICE, __device__ signature, result)
#elif defined(__CUDA_ARCH__)
#define MEMSPACE_DEVICE_ONLY(head, signature, result)                                              \
  head __host__ __device__ signature { return result; }
// nvcc ignores the attribute in device code, but ptxas quotes an instruction that it does not know.
#define MEMSPACE_HOST_ONLY(head, signature, result)                                                \
  head __host__ __device__ signature {                                                             \
    asm volatile("memspace_host_memory_is_dereferenced_in_device_code;");                          \
    return result;                                                                                 \
  }
#else
#define MEMSPACE_DEVICE_ONLY(head, signature, result)                                              \
  head MEMSPACE_REFUSED(MEMSPACE_NOT_ON_HOST, MEMSPACE_HOST_DEVICE signature, result)
#define MEMSPACE_HOST_ONLY(head, signature, result)                                                \
  head MEMSPACE_HOST_DEVICE signature { return result; }
#endif
// NOLINTEND(bugprone-macro-parentheses)

#endif
