// The memory spaces: as tags for types, and as values that the runtime can be asked for.
#ifndef MEMSPACE_SPACE_HPP
#define MEMSPACE_SPACE_HPP

#include <memspace/error.hpp>

#include <type_traits>

namespace memspace {

/// A memory space, as a value.
enum class space { host, pinned, mapped, device, managed, write_combined };

constexpr const char *to_string(space kind) noexcept {
  constexpr const char *names[] = {"host",   "pinned",  "mapped",
                                   "device", "managed", "write-combined"};
  return names[static_cast<int>(kind)];
}

/// Holds the space tags; name them through the aliases below. Those that a kernel cannot use are
/// private, because nvcc refuses a private type among a kernel's template arguments.
class tags {
  struct host {
    static constexpr space kind = space::host;
  };
  struct pinned {
    static constexpr space kind = space::pinned;
  };
  struct write_only {
    static constexpr space kind = space::write_combined;
  };

public:
  struct mapped {
    static constexpr space kind = space::mapped;
  };
  struct device {
    static constexpr space kind = space::device;
  };
  struct managed {
    static constexpr space kind = space::managed;
  };
  struct write_combined {
    static constexpr space kind = space::write_combined;
  };
  using host_tag = host;
  using pinned_tag = pinned;
  using write_only_tag = write_only;
};

using host_space = tags::host_tag;                 ///< Pageable memory.
using pinned_space = tags::pinned_tag;             ///< Page-locked memory, by its host address.
using mapped_space = tags::mapped;                 ///< Page-locked memory, by both addresses.
using device_space = tags::device;                 ///< Memory that only kernels may touch.
using managed_space = tags::managed;               ///< Memory that migrates on demand.
using write_combined_space = tags::write_combined; ///< Mapped memory that the host only writes.
using write_only_space = tags::write_only_tag;     ///< The host side of write-combined memory.

} // namespace memspace

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

template <class Space, class... Candidates>
inline constexpr bool is_one_of = (std::is_same_v<Space, Candidates> || ...);

/// Whether a pointer holds a host and a device address.
template <class Space>
inline constexpr bool is_pair = is_one_of<Space, mapped_space, write_combined_space>;

template <class Space>
inline constexpr bool is_write_combined = is_one_of<Space, write_combined_space, write_only_space>;

template <class Space>
inline constexpr bool is_page_locked =
    is_one_of<Space, pinned_space, mapped_space> || is_write_combined<Space>;

/// Whether `From` converts to `To` by forgetting something, or is the same.
template <class From, class To>
inline constexpr bool space_converts =
    std::is_same_v<From, To> ||
    (std::is_same_v<To, host_space> && is_one_of<From, pinned_space, mapped_space>) ||
    (std::is_same_v<To, pinned_space> && std::is_same_v<From, mapped_space>) ||
    (std::is_same_v<To, write_only_space> && std::is_same_v<From, write_combined_space>);

template <class Space>
using host_side_space =
    std::conditional_t<is_write_combined<Space>, write_only_space,
                       std::conditional_t<is_page_locked<Space>, pinned_space, host_space>>;

/// False, but only once a template is instantiated.
template <class...>
inline constexpr bool never = false;

inline void *untyped(const volatile void *address) noexcept { return const_cast<void *>(address); }

/// What the runtime knows of an address. Either side is null where the memory has none.
struct location {
  space kind;
  void *host;
  void *device;

  bool is_pair() const noexcept { return kind != space::managed && host && device; }
  /// The space of `side`, which is one of the two addresses.
  space kind_of(const volatile void *side) const noexcept {
    return side == host ? kind : space::device;
  }
};

inline location locate(const volatile void *raw) {
  void *const address = untyped(raw);
  if (!address)
    return {space::host, nullptr, nullptr};
  cudaPointerAttributes found{};
  check(::cudaPointerGetAttributes(&found, address), "cudaPointerGetAttributes");
  if (found.type == cudaMemoryTypeDevice)
    return {space::device, nullptr, address};
  if (found.type == cudaMemoryTypeManaged)
    return {space::managed, address, address};
  if (found.type != cudaMemoryTypeHost)
    return {space::host, address, nullptr};
  // A thread without a context is told no device address.
  if (!found.devicePointer &&
      !succeeded(::cudaHostGetDevicePointer(&found.devicePointer, found.hostPointer, 0)))
    found.devicePointer = nullptr;
  unsigned flags = 0;
  const bool combined = succeeded(::cudaHostGetFlags(&flags, found.hostPointer)) &&
                        (flags & cudaHostAllocWriteCombined) != 0;
  return {combined ? space::write_combined : space::pinned, found.hostPointer, found.devicePointer};
}

} // namespace detail

/// Whether host code may read memory of this space.
template <class Space>
inline constexpr bool is_host_accessible_v =
    detail::is_one_of<Space, host_space, pinned_space, mapped_space, managed_space>;

/// Whether memory of this space may be given to a kernel.
template <class Space>
inline constexpr bool is_device_accessible_v =
    detail::is_one_of<Space, device_space, managed_space> || detail::is_pair<Space>;

/// Asks the runtime where `raw` points. Null and unknown addresses are `host`. The runtime maps all
/// page-locked memory, so the answer is never `mapped`: it is `pinned` for the host address, and
/// `device` for a device address that differs from it.
inline space space_of(const volatile void *raw) { return detail::locate(raw).kind_of(raw); }

/// Whether `raw` is either side of page-locked memory that has a device address. Any address may
/// be asked about. Managed memory is not a pair, although cudaHostGetFlags calls it mapped.
inline bool is_mapped(const volatile void *raw) { return detail::locate(raw).is_pair(); }

MEMSPACE_END_NAMESPACE

#endif
