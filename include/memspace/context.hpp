// Contexts, and what every owner knows about the one that it lives in.
#ifndef MEMSPACE_CONTEXT_HPP
#define MEMSPACE_CONTEXT_HPP

#include <memspace/detail/driver.hpp>

MEMSPACE_BEGIN_NAMESPACE

class context_guard;

/// Names a driver context without owning it. The default value names none.
class context {
public:
  constexpr context() noexcept = default;
  /// From a CUcontext. Null names none.
  MEMSPACE_OPAQUE context(CUctx_st *handle) : handle_(handle) {
    if (!handle)
      return;
    detail::check_driver(detail::driver().context_id(handle, &id_), "cuCtxGetId");
    const detail::context_switch inside(handle);
    check(::cudaGetDevice(&device_), "cudaGetDevice");
  }

  /// The calling thread's context. Like any runtime call, this gives a thread that has none the
  /// primary context of its device.
  MEMSPACE_OPAQUE static context current() {
    context found;
    found.handle_ = detail::current_handle();
    if (!found.handle_ || detail::driver().context_id(found.handle_, &found.id_) != 0) {
      check(::cudaFree(nullptr), "cudaFree");
      return detail::current_handle();
    }
    // Asking for the device would cost a small allocation several percent.
    static thread_local context last;
    if (found != last) {
      check(::cudaGetDevice(&found.device_), "cudaGetDevice");
      last = found;
    }
    return last;
  }

  /// The context that the runtime uses on `device`. The calling thread is left as it was.
  MEMSPACE_OPAQUE static context primary(int device) {
    check(::cudaInitDevice(device, 0, 0), "cudaInitDevice");
    const detail::driver_calls &driver = detail::driver();
    int driver_device = 0;
    CUctx_st *handle = nullptr;
    detail::check_driver(driver.get_device(&driver_device, device), "cuDeviceGet");
    detail::check_driver(driver.retain_primary(&handle, driver_device), "cuDevicePrimaryCtxRetain");
    // The runtime's own reference keeps it alive.
    detail::check_driver(driver.release_primary(driver_device), "cuDevicePrimaryCtxRelease");
    return handle;
  }

  /// The CUcontext.
  CUctx_st *get() const noexcept { return handle_; }
  /// The device's number, or cudaCpuDeviceId for no context.
  int device() const noexcept { return device_; }
  explicit operator bool() const noexcept { return handle_ != nullptr; }

  /// False once the context has been destroyed or its device reset. The handle cannot tell: a
  /// reset keeps it, and hands out the old addresses again.
  MEMSPACE_USUALLY_TRUE bool alive() const noexcept {
    if (!handle_)
      return false;
    const detail::driver_calls &driver = detail::try_driver();
    unsigned long long id = 0;
    return driver.status == cudaSuccess && driver.context_id(handle_, &id) == 0 && id == id_;
  }

  /// What cuCtxGetApiVersion reports, or 0 for no context.
  MEMSPACE_OPAQUE unsigned api_version() const;
  /// Makes this the calling thread's context and device until the result is destroyed.
  context_guard guard() const;
  /// Blocks until all work queued in this context has finished.
  void wait() const;

  friend bool operator==(const context &a, const context &b) noexcept {
    return a.handle_ == b.handle_ && a.id_ == b.id_;
  }
  friend bool operator!=(const context &a, const context &b) noexcept { return !(a == b); }

private:
  CUctx_st *handle_ = nullptr;
  unsigned long long id_ = 0;
  int device_ = cudaCpuDeviceId;
};

namespace detail {

/// The handle to switch to; throws if the context is gone.
MEMSPACE_OPAQUE inline CUctx_st *live_handle(const context &where) {
  if (where && !where.alive())
    fail(cudaErrorContextIsDestroyed, "cuCtxGetId",
         "the context was destroyed, or its device reset");
  return where.get();
}

/// For destructors: enters `where`, or says that it is gone.
MEMSPACE_USUALLY_TRUE inline bool enter_to_release(context_switch &inside,
                                                   const context &where) noexcept {
  if (is_unloaded() || !where.alive())
    return false;
  (void)inside.enter(where.get());
  return true;
}

} // namespace detail

/// Makes a context current, and puts back what the thread had before, even if that was none.
class [[nodiscard]] context_guard {
public:
  MEMSPACE_OPAQUE explicit context_guard(const context &where) {
    if (where)
      detail::check_driver(inside_.enter(detail::live_handle(where), true), "cuCtxSetCurrent");
  }

private:
  detail::context_switch inside_;
};

inline context_guard context::guard() const { return context_guard(*this); }

inline unsigned context::api_version() const {
  unsigned version = 0;
  if (handle_)
    detail::check_driver(detail::driver().api_version(detail::live_handle(*this), &version),
                         "cuCtxGetApiVersion");
  return version;
}

inline void context::wait() const {
  if (!handle_)
    return;
  const detail::context_switch inside(detail::live_handle(*this));
  check(::cudaDeviceSynchronize(), "cudaDeviceSynchronize");
}

/// Where to allocate, as in `device_buffer<float>::zeros(n, on_device(1))`.
inline context on_device(int device) { return context::primary(device); }

MEMSPACE_END_NAMESPACE

#endif
