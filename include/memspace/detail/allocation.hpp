// The call that allocates each space, and the call that releases it.
#ifndef MEMSPACE_DETAIL_ALLOCATION_HPP
#define MEMSPACE_DETAIL_ALLOCATION_HPP

#include <memspace/detail/runtime_rules.hpp>
#include <memspace/placement.hpp>

#include <cstdlib>

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

/// CUDA aligns every allocation to at least this.
inline constexpr std::size_t cuda_alignment = 256;

/// Allocates `bytes`, which is not zero, in the current context.
template <class T, class Space>
basic_ptr<T, Space> allocate(std::size_t bytes, [[maybe_unused]] const home &at) {
  constexpr std::size_t alignment = alignof(stored<T>);
  static_assert(std::is_same_v<Space, host_space> || alignment <= cuda_alignment,
                "CUDA aligns memory to 256 bytes at most");
  if constexpr (is_page_locked<Space>) {
    basic_ptr<T, Space> block;
    check(allocate_page_locked(&block, bytes, at.portable ? cudaHostAllocPortable : 0),
          "cudaHostAlloc");
    return block;
  } else {
    void *raw = nullptr;
    if constexpr (std::is_same_v<Space, host_space>) {
      raw = alignment <= alignof(std::max_align_t) ? std::malloc(bytes)
                                                   : std::aligned_alloc(alignment, bytes);
      if (!raw)
        fail(cudaErrorMemoryAllocation, "malloc");
    } else if constexpr (std::is_same_v<Space, managed_space>) {
      check(::cudaMallocManaged(&raw, bytes, cudaMemAttachGlobal), "cudaMallocManaged");
    } else if (at.pool) {
      check(::cudaMallocFromPoolAsync(&raw, bytes, at.pool, at.stream), "cudaMallocFromPoolAsync");
    } else if (at.ordered) {
      check(::cudaMallocAsync(&raw, bytes, at.stream), "cudaMallocAsync");
    } else {
      check(::cudaMalloc(&raw, bytes), "cudaMalloc");
    }
    return basic_ptr<T, Space>::unchecked(static_cast<T *>(raw));
  }
}

/// Memory that another library allocated, which must be memory of `Space`. Managed memory serves as
/// device memory, as it does in RMM.
template <class T, class Space>
basic_ptr<T, Space> checked_allocation(void *raw) {
  if constexpr (is_one_of<Space, device_space, host_space>) {
    // Without a GPU nothing can be asked, and all memory is the host's.
    cudaPointerAttributes found{};
    const bool known = succeeded(::cudaPointerGetAttributes(&found, raw));
    if (known ? found.type == cudaMemoryTypeManaged : std::is_same_v<Space, host_space>)
      return basic_ptr<T, Space>::unchecked(static_cast<T *>(raw));
  }
  return basic_ptr<T, Space>::checked(static_cast<T *>(raw));
}

/// Frees pool memory whose context has ended. That takes a live context, so it may start one.
MEMSPACE_OPAQUE inline void free_orphan(void *raw, int device) noexcept {
  if (is_unloaded() || !succeeded(::cudaInitDevice(device, 0, 0)))
    return;
  const driver_calls &driver = try_driver();
  int driver_device = 0;
  CUctx_st *primary = nullptr;
  if (driver.get_device(&driver_device, device) != 0 ||
      driver.retain_primary(&primary, driver_device) != 0)
    return;
  context_switch inside;
  if (inside.enter(primary) == 0)
    (void)succeeded(::cudaFreeAsync(raw, cudaStreamLegacy));
  (void)driver.release_primary(driver_device);
}

template <class Space>
void deallocate(void *raw, [[maybe_unused]] const home &at) noexcept {
  if constexpr (std::is_same_v<Space, host_space>) {
    std::free(raw);
  } else {
    context_switch inside;
    if (!raw)
      return;
    if (!enter_to_release(inside, at.where)) {
      if (at.pooled)
        free_orphan(raw, at.where.device());
      return;
    }
    if constexpr (is_page_locked<Space>) {
      (void)succeeded(::cudaFreeHost(raw));
    } else if (at.ordered && at.stream != cudaStreamPerThread) {
      (void)succeeded(::cudaFreeAsync(raw, at.stream));
    } else if (at.ordered || at.pooled) {
      // The stream is unknown: on another thread, the per-thread handle names another one. cudaFree
      // would not wait for pool memory, and would leave it counted as used.
      (void)succeeded(::cudaDeviceSynchronize());
      (void)succeeded(::cudaFreeAsync(raw, cudaStreamLegacy));
    } else {
      (void)succeeded(::cudaFree(raw));
    }
  }
}

/// The context that allocated `raw`, or null for memory from a pool, which has only a device.
MEMSPACE_OPAQUE inline CUctx_st *allocating_context(void *raw) {
  constexpr int context_attribute = 1; // CU_POINTER_ATTRIBUTE_CONTEXT
  CUctx_st *handle = nullptr;
  check_driver(driver().pointer_attribute(static_cast<void *>(&handle), context_attribute,
                                          reinterpret_cast<std::uintptr_t>(raw)),
               "cuPointerGetAttribute");
  return handle;
}

/// The context in which an owner of `raw` works.
MEMSPACE_OPAQUE inline context context_of(void *raw) {
  if (CUctx_st *const handle = allocating_context(raw))
    return handle;
  cudaPointerAttributes found{};
  check(::cudaPointerGetAttributes(&found, raw), "cudaPointerGetAttributes");
  return context::primary(found.device);
}

/// Where memory that the caller allocated lives.
template <class Space>
home adopted_home([[maybe_unused]] void *raw, const placement<Space> &where) {
  context found;
  if constexpr (!std::is_same_v<Space, host_space>)
    if (raw && !where.has_context())
      found = context_of(raw);
  home result = where.resolve(found);
  if constexpr (std::is_same_v<Space, device_space>)
    result.pooled = raw && !allocating_context(raw);
  return result;
}

} // namespace detail
MEMSPACE_END_NAMESPACE

#endif
