// The base of everything that owns memory or a handle.
#ifndef MEMSPACE_OWNER_HPP
#define MEMSPACE_OWNER_HPP

#include <memspace/context.hpp>

#include <utility>

MEMSPACE_BEGIN_NAMESPACE

namespace detail {

/// Where a resource lives, and how memory was allocated. Stream-ordered memory remembers its
/// stream.
struct home {
  context where;
  cudaStream_t stream = nullptr;
  bool ordered = false;
  bool pooled = false; ///< From a pool, which belongs to the device and outlives the context.
  bool portable = false;
  cudaMemPool_t pool = nullptr; ///< Null for the device's own.
};

} // namespace detail

/// An owner can be moved to, used on and destroyed by any thread, whose current device and context
/// stay as they were. It cannot be copied.
class owner {
public:
  const memspace::context &context() const noexcept { return home_.where; }
  int device() const noexcept { return home_.where.device(); }
  unsigned api_version() const { return home_.where.api_version(); }
  /// Makes the owner's context and device current until the result is destroyed.
  context_guard guard() const { return home_.where.guard(); }
  /// Blocks until all work queued in the owner's context has finished.
  void wait() const { home_.where.wait(); }

  friend const detail::home &home_of(const owner &self) noexcept { return self.home_; }

protected:
  owner() noexcept = default;
  explicit owner(const detail::home &home) noexcept : home_(home) {}
  owner(owner &&) noexcept = default;
  owner &operator=(owner &&) noexcept = default;
  ~owner() = default;

  detail::home home_;
};

namespace detail {

inline cudaError_t destroy(cudaStream_t handle) noexcept { return ::cudaStreamDestroy(handle); }
inline cudaError_t destroy(cudaEvent_t handle) noexcept { return ::cudaEventDestroy(handle); }
inline cudaError_t destroy(cudaMemPool_t handle) noexcept { return ::cudaMemPoolDestroy(handle); }
inline cudaError_t destroy(cudaArray_t handle) noexcept { return ::cudaFreeArray(handle); }

// A context takes its resources with it when it ends, but for pools and their memory.
template <class Handle>
void destroy_orphan(Handle) noexcept {}
MEMSPACE_OPAQUE inline void destroy_orphan(cudaMemPool_t handle) noexcept {
  if (!is_unloaded())
    (void)try_driver().destroy_pool(handle);
}

template <class Handle>
class handle_owner : public owner {
public:
  handle_owner(handle_owner &&other) noexcept : owner(other.home_), handle_(other.release()) {}
  handle_owner &operator=(handle_owner &&other) noexcept {
    const Handle taken = other.release(); // NOLINT(misc-misplaced-const)
    reset();
    handle_ = taken;
    home_ = other.home_;
    return *this;
  }
  ~handle_owner() { reset(); }

  /// The raw handle, which stays owned.
  Handle get() const & noexcept { return handle_; }
  template <class view_of_a_temporary_owner = void>
  Handle get() const && = delete;
  /// Gives up the handle; the caller must destroy it.
  [[nodiscard]] Handle release() noexcept { return std::exchange(handle_, nullptr); }

protected:
  handle_owner() noexcept = default;
  handle_owner(const memspace::context &where, Handle handle) noexcept
      : owner(home{where}), handle_(handle) {}

  void reset() noexcept {
    context_switch inside;
    if (handle_ && enter_to_release(inside, home_.where))
      (void)succeeded(destroy(handle_));
    else if (handle_ && home_.where)
      destroy_orphan(handle_);
    handle_ = nullptr;
  }

  Handle handle_ = nullptr;
};

} // namespace detail
MEMSPACE_END_NAMESPACE

#endif
