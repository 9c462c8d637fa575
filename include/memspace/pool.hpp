// Pools for stream-ordered allocation.
#ifndef MEMSPACE_POOL_HPP
#define MEMSPACE_POOL_HPP

#include <memspace/owner.hpp>

#include <cstdint>

MEMSPACE_BEGIN_NAMESPACE

/// Owns a cudaMemPool_t, which should outlive its buffers. CUDA allows otherwise, but driver 580
/// then corrupts its heap if a buffer came from the per-thread default stream.
class memory_pool : public detail::handle_owner<cudaMemPool_t> {
public:
  /// Creates a pool on the device of `where`. It keeps up to `keep_bytes` of freed memory for
  /// reuse; the device's default pool keeps none past the next wait.
  explicit memory_pool(const memspace::context &where = {}, std::uint64_t keep_bytes = UINT64_MAX)
      : handle_owner(where ? where : memspace::context::current(), nullptr) {
    const detail::context_switch inside(detail::live_handle(context()));
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    properties.location.id = device();
    cudaMemPool_t created = nullptr;
    check(::cudaMemPoolCreate(&created, &properties), "cudaMemPoolCreate");
    handle_ = created;
    check(::cudaMemPoolSetAttribute(handle_, cudaMemPoolAttrReleaseThreshold, &keep_bytes),
          "cudaMemPoolSetAttribute");
  }
  memory_pool(memory_pool &&) noexcept = default;
  memory_pool &operator=(memory_pool &&) noexcept = default;
  memory_pool(const memory_pool &an_owner_is_moved_not_copied) = delete;
  memory_pool &operator=(const memory_pool &an_owner_is_moved_not_copied) = delete;

  /// Takes over a pool that the caller created on the device of `where`.
  [[nodiscard]] static memory_pool
  adopt(cudaMemPool_t raw, const memspace::context &where = memspace::context::current()) noexcept {
    return {raw, where};
  }

  /// What live allocations take.
  std::uint64_t used_bytes() const { return attribute(cudaMemPoolAttrUsedMemCurrent); }
  /// What the pool has taken from the device.
  std::uint64_t reserved_bytes() const { return attribute(cudaMemPoolAttrReservedMemCurrent); }
  /// Gives unused memory back to the device, down to `keep_bytes`.
  void trim(std::size_t keep_bytes = 0) {
    const detail::context_switch inside(detail::live_handle(context()));
    check(::cudaMemPoolTrimTo(handle_, keep_bytes), "cudaMemPoolTrimTo");
  }

private:
  memory_pool(cudaMemPool_t raw, const memspace::context &where) noexcept
      : handle_owner(where, raw) {}

  std::uint64_t attribute(cudaMemPoolAttr which) const {
    const detail::context_switch inside(detail::live_handle(context()));
    std::uint64_t value = 0;
    check(::cudaMemPoolGetAttribute(handle_, which, &value), "cudaMemPoolGetAttribute");
    return value;
  }
};

MEMSPACE_END_NAMESPACE

#endif
