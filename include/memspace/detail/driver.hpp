// The few driver calls that contexts need, found through the runtime so that nothing links libcuda.
#ifndef MEMSPACE_DETAIL_DRIVER_HPP
#define MEMSPACE_DETAIL_DRIVER_HPP

#include <memspace/error.hpp>

/// CUcontext points to this. Declaring it spares every file <cuda.h>.
struct CUctx_st; // NOLINT(readability-identifier-naming)

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

/// Set when the process begins to exit. The handler is registered after the runtime's own, so it
/// runs before the runtime is unloaded.
inline bool exiting = false;
inline void note_exit() noexcept { __atomic_store_n(&exiting, true, __ATOMIC_RELAXED); }
inline bool is_exiting() noexcept { return __atomic_load_n(&exiting, __ATOMIC_RELAXED); }

/// At process exit the runtime may have unloaded the driver, which must then not be called.
inline bool is_unloaded() noexcept {
  return is_exiting() && ::cudaPeekAtLastError() == cudaErrorCudartUnloading;
}

/// The codes that these calls return have the same numbers in the driver and the runtime.
struct driver_calls {
  cudaError_t status = cudaSuccess;
  int (*get_current)(CUctx_st **) = nullptr;
  int (*set_current)(CUctx_st *) = nullptr;
  int (*context_id)(CUctx_st *, unsigned long long *) = nullptr;
  int (*api_version)(CUctx_st *, unsigned *) = nullptr;
  int (*get_device)(int *, int) = nullptr;
  int (*retain_primary)(CUctx_st **, int) = nullptr;
  int (*release_primary)(int) = nullptr;
  int (*stream_context)(cudaStream_t, CUctx_st **) = nullptr;
  int (*pointer_attribute)(void *, int, unsigned long long) = nullptr;
  int (*destroy_pool)(cudaMemPool_t) = nullptr;

  driver_calls() noexcept {
    get_current = reinterpret_cast<decltype(get_current)>(find("cuCtxGetCurrent"));
    set_current = reinterpret_cast<decltype(set_current)>(find("cuCtxSetCurrent"));
    context_id = reinterpret_cast<decltype(context_id)>(find("cuCtxGetId"));
    api_version = reinterpret_cast<decltype(api_version)>(find("cuCtxGetApiVersion"));
    get_device = reinterpret_cast<decltype(get_device)>(find("cuDeviceGet"));
    retain_primary = reinterpret_cast<decltype(retain_primary)>(find("cuDevicePrimaryCtxRetain"));
    release_primary =
        reinterpret_cast<decltype(release_primary)>(find("cuDevicePrimaryCtxRelease"));
    stream_context = reinterpret_cast<decltype(stream_context)>(find("cuStreamGetCtx"));
    pointer_attribute =
        reinterpret_cast<decltype(pointer_attribute)>(find("cuPointerGetAttribute"));
    destroy_pool = reinterpret_cast<decltype(destroy_pool)>(find("cuMemPoolDestroy"));
    if (std::atexit(note_exit) != 0)
      note_exit();
  }

private:
  /// Asks for the signature that `name` had in CUDA 12.0; some have changed since.
  void *find(const char *name) noexcept {
    void *function = nullptr;
    if (status != cudaSuccess)
      return function;
#if CUDART_VERSION >= 12050
    status =
        ::cudaGetDriverEntryPointByVersion(name, &function, 12000, cudaEnableLegacyStream, nullptr);
#else
    status = ::cudaGetDriverEntryPoint(name, &function, cudaEnableLegacyStream, nullptr);
#endif
    if (succeeded(status) && !function)
      status = cudaErrorInsufficientDriver;
    return function;
  }
};

/// The table, whose `status` says whether it can be used. It has no destructor, so it is still
/// there when static owners are destroyed.
inline const driver_calls &try_driver() noexcept {
  static const driver_calls calls;
  return calls;
}

inline const driver_calls &driver() {
  const driver_calls &calls = try_driver();
  if (calls.status != cudaSuccess)
    fail(calls.status, "cudaGetDriverEntryPoint");
  return calls;
}

inline void check_driver(int result, const char *call) {
  if (result != 0)
    fail(static_cast<cudaError_t>(result), call);
}

/// The calling thread's context, or null.
MEMSPACE_OPAQUE inline CUctx_st *current_handle() {
  CUctx_st *handle = nullptr;
  check_driver(driver().get_current(&handle), "cuCtxGetCurrent");
  return handle;
}

/// Null for the default streams, which stand for a stream of whichever context is current.
MEMSPACE_OPAQUE inline CUctx_st *stream_handle_context(cudaStream_t stream) {
  CUctx_st *handle = nullptr;
  if (stream && stream != cudaStreamLegacy && stream != cudaStreamPerThread)
    check_driver(driver().stream_context(stream, &handle), "cuStreamGetCtx");
  return handle;
}

/// Makes a context current for a scope. Null, or the one that is current already, changes nothing.
class context_switch {
public:
  context_switch() noexcept = default;
  MEMSPACE_OPAQUE explicit context_switch(CUctx_st *target) {
    check_driver(target ? enter(target) : 0, "cuCtxSetCurrent");
  }
  context_switch(const context_switch &) = delete;
  context_switch &operator=(const context_switch &) = delete;
  MEMSPACE_OPAQUE ~context_switch() {
    if (restore_)
      (void)try_driver().set_current(previous_);
  }

  /// Returns the driver's code. `always` also undoes what the scope itself makes current.
  MEMSPACE_OPAQUE int enter(CUctx_st *target, bool always = false) noexcept {
    const driver_calls &calls = try_driver();
    int result = calls.status != cudaSuccess ? calls.status : calls.get_current(&previous_);
    if (result == 0 && previous_ != target)
      result = calls.set_current(target);
    restore_ = result == 0 && (always || previous_ != target);
    return result;
  }

private:
  CUctx_st *previous_ = nullptr;
  bool restore_ = false;
};

} // namespace detail
MEMSPACE_END_NAMESPACE

#endif
