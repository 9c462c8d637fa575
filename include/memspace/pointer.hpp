// Pointers that carry their memory space in their type.
#ifndef MEMSPACE_POINTER_HPP
#define MEMSPACE_POINTER_HPP

#include <memspace/detail/address.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
// Brings the iterator tags and std::hash for far less than <iterator> and <functional> cost.
#include <vector>

namespace memspace {

template <class T, class Space>
class basic_ptr;

template <class T>
using host_ptr = basic_ptr<T, host_space>;
template <class T>
using pinned_ptr = basic_ptr<T, pinned_space>;
template <class T>
using mapped_ptr = basic_ptr<T, mapped_space>;
template <class T>
using device_ptr = basic_ptr<T, device_space>;
template <class T>
using managed_ptr = basic_ptr<T, managed_space>;
template <class T>
using write_combined_ptr = basic_ptr<T, write_combined_space>;
template <class T>
using write_only_ptr = basic_ptr<T, write_only_space>;

MEMSPACE_BEGIN_MODE
namespace detail {

/// As a template argument, gives a function of a shared type a name for each mode.
struct this_mode;

template <bool Condition>
using when = std::enable_if_t<Condition, int>;

template <class T>
inline constexpr bool is_typed_pointer = false;
template <class T, class Space>
inline constexpr bool is_typed_pointer<basic_ptr<T, Space>> = true;

template <class T>
void takes_pointer(T *);

/// Whether `From *` converts to `To *`. std::is_convertible looks into `From`, which in CUDA mode
/// sends Clang in a circle if `From` holds a pointer and a span to its own kind.
template <class From, class To, class = void>
inline constexpr bool pointee_converts = false;
template <class From, class To>
inline constexpr bool
    pointee_converts<From, To, decltype(detail::takes_pointer<To>(static_cast<From *>(nullptr)))> =
        true;

/// CUdeviceptr, which would otherwise need <cuda.h>.
template <class T>
inline constexpr bool is_driver_address = std::is_same_v<T, unsigned long long>;

/// Where `raw` points; throws unless a pointer of `Space` may hold it.
template <class Space>
location locate_in(const volatile void *raw) {
  const location found = locate(raw);
  const space actual = found.kind_of(raw);
  bool fits = actual == Space::kind;
  if constexpr (is_pair<Space>)
    fits = found.device &&
           found.kind == (is_write_combined<Space> ? space::write_combined : space::pinned);
  else if constexpr (std::is_same_v<Space, host_space>)
    fits = fits || actual == space::pinned;
  if (raw && !fits) {
    char reason[96];
    std::snprintf(reason, sizeof reason, "%p is %s memory, not %s memory", untyped(raw),
                  to_string(actual), to_string(Space::kind));
    fail(cudaErrorInvalidValue, "checked", reason);
  }
  return found;
}

} // namespace detail
MEMSPACE_END_MODE

/// A `T *` into memory of `Space`. It is trivially copyable, null by default, and one word wide,
/// or two for mapped and write-combined memory. It can be dereferenced only where the memory can.
template <class T, class Space>
class basic_ptr : public detail::access<T, Space> {
  using base = detail::access<T, Space>;
  using addresses = detail::addresses;
  friend addresses;

public:
  using element_type = T;
  using space_type = Space;
  using value_type = std::remove_cv_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T *;
  using reference = typename base::reference;
  using iterator_category =
      std::conditional_t<detail::is_write_combined<Space>, std::output_iterator_tag,
                         std::random_access_iterator_tag>;
#if __cplusplus >= 202002L
  using iterator_concept = std::conditional_t<is_host_accessible_v<Space>,
                                              std::contiguous_iterator_tag, iterator_category>;
#endif

  constexpr basic_ptr() noexcept = default;
  MEMSPACE_HOST_DEVICE constexpr basic_ptr(std::nullptr_t) noexcept {}
  // Declared so that there are no moves for Clang to list in an error.
  basic_ptr(const basic_ptr &) = default;
  basic_ptr &operator=(const basic_ptr &) = default;

  /// Conversions only forget: to const, void or a base; mapped to pinned; pinned to host.
  template <class U, class From,
            detail::when<detail::pointee_converts<U, T> && detail::space_converts<From, Space>> = 0>
  MEMSPACE_HOST_DEVICE constexpr basic_ptr(basic_ptr<U, From> other) noexcept
      : base(addresses::host(other), addresses::device(other)) {}

  // These exist for their short errors. A deleted conversion still makes overloads for several
  // spaces ambiguous, so only the one between pointers to the same type is implicit.
  template <class a_different_memory_space,
            detail::when<!detail::space_converts<a_different_memory_space, Space>> = 0>
  basic_ptr(basic_ptr<T, a_different_memory_space>) = delete;
  template <class U, class a_different_memory_space,
            detail::when<!detail::space_converts<a_different_memory_space, Space>> = 0>
  explicit basic_ptr(basic_ptr<U, a_different_memory_space>) = delete;
  template <class U, class a_different_memory_space,
            detail::when<!detail::space_converts<a_different_memory_space, Space>> = 0>
  basic_ptr &operator=(basic_ptr<U, a_different_memory_space>) = delete;
  template <class adopt_a_raw_pointer_with_checked_or_unchecked>
  basic_ptr(adopt_a_raw_pointer_with_checked_or_unchecked *) = delete;
  template <class typed_pointer_given_as_a_raw_one,
            detail::when<std::is_same_v<typed_pointer_given_as_a_raw_one, void>> = 0>
  operator typed_pointer_given_as_a_raw_one *() const = delete;

  /// Adopts `raw` on the caller's word.
  template <class S = Space, detail::when<!detail::is_pair<S>> = 0>
  MEMSPACE_HOST_DEVICE static constexpr basic_ptr unchecked(T *raw) noexcept {
    return basic_ptr(addresses{}, raw, raw);
  }
  /// Adopts both addresses of a mapped pair on the caller's word.
  template <class S = Space, detail::when<detail::is_pair<S>> = 0>
  MEMSPACE_HOST_DEVICE static constexpr basic_ptr unchecked(T *host, T *device) noexcept {
    return basic_ptr(addresses{}, host, device);
  }
  /// Adopts a CUdeviceptr on the caller's word.
  template <class Address, detail::when<detail::is_driver_address<Address>> = 0>
  MEMSPACE_HOST_DEVICE static basic_ptr unchecked(Address raw) noexcept {
    static_assert(detail::is_one_of<Space, device_space, managed_space>,
                  "a CUdeviceptr alone makes only a device_ptr or a managed_ptr");
    return unchecked(reinterpret_cast<T *>(raw)); // NOLINT(performance-no-int-to-ptr)
  }

  /// Adopts `raw` after asking the runtime; throws if it points elsewhere. Null passes. A mapped
  /// pair is found from either of its sides.
  template <class = detail::this_mode>
  static basic_ptr checked(T *raw) {
    [[maybe_unused]] const detail::location found = detail::locate_in<Space>(raw);
    if constexpr (detail::is_pair<Space>)
      return basic_ptr(addresses{}, static_cast<T *>(found.host), static_cast<T *>(found.device));
    else
      return basic_ptr(addresses{}, raw, raw);
  }
  template <class Address, detail::when<detail::is_driver_address<Address>> = 0,
            class = detail::this_mode>
  static basic_ptr checked(Address raw) {
    return checked(reinterpret_cast<T *>(raw)); // NOLINT(performance-no-int-to-ptr)
  }

  /// The raw pointer. For a mapped pair, the address on the side where the call runs.
  MEMSPACE_HOST_DEVICE constexpr T *get() const noexcept { return this->here(); }
  /// `get<CUdeviceptr>()` is the device address in the driver's form.
  template <class Address>
  MEMSPACE_HOST_DEVICE Address get() const noexcept {
    static_assert(detail::is_driver_address<Address> && is_device_accessible_v<Space>,
                  "get<CUdeviceptr>() needs device, managed or mapped memory");
    return reinterpret_cast<Address>(this->on_device());
  }

  /// The same memory as the host alone sees it.
  MEMSPACE_HOST_DEVICE constexpr basic_ptr<T, detail::host_side_space<Space>>
  host_side() const noexcept {
    static_assert(!std::is_same_v<Space, device_space>, "device memory has no host side");
    return addresses::join<basic_ptr<T, detail::host_side_space<Space>>>(this->on_host(),
                                                                         this->on_host());
  }
  /// The same memory as a kernel alone sees it.
  MEMSPACE_HOST_DEVICE constexpr device_ptr<T> device_side() const noexcept {
    static_assert(is_device_accessible_v<Space>, "host memory has no device side until map(p)");
    return addresses::join<device_ptr<T>>(this->on_device(), this->on_device());
  }

  MEMSPACE_HOST_DEVICE constexpr explicit operator bool() const noexcept {
    return this->on_host() != nullptr;
  }

  MEMSPACE_HOST_DEVICE constexpr basic_ptr operator+(difference_type count) const noexcept {
    static_assert(!std::is_void_v<T>, "arithmetic on a pointer to void");
    return basic_ptr(addresses{}, this->on_host() + count, this->on_device() + count);
  }
  MEMSPACE_HOST_DEVICE constexpr basic_ptr operator-(difference_type count) const noexcept {
    return *this + -count;
  }
  MEMSPACE_HOST_DEVICE constexpr basic_ptr &operator+=(difference_type count) noexcept {
    return *this = *this + count;
  }
  MEMSPACE_HOST_DEVICE constexpr basic_ptr &operator-=(difference_type count) noexcept {
    return *this = *this - count;
  }
  MEMSPACE_HOST_DEVICE constexpr basic_ptr &operator++() noexcept { return *this += 1; }
  MEMSPACE_HOST_DEVICE constexpr basic_ptr &operator--() noexcept { return *this -= 1; }
  MEMSPACE_HOST_DEVICE constexpr basic_ptr operator++(int) noexcept { return ++*this - 1; }
  MEMSPACE_HOST_DEVICE constexpr basic_ptr operator--(int) noexcept { return --*this + 1; }
  friend MEMSPACE_HOST_DEVICE constexpr basic_ptr operator+(difference_type count,
                                                            basic_ptr p) noexcept {
    return p + count;
  }

  friend MEMSPACE_HOST_DEVICE constexpr bool operator==(basic_ptr p, std::nullptr_t) noexcept {
    return !p;
  }
  friend MEMSPACE_HOST_DEVICE constexpr bool operator==(std::nullptr_t, basic_ptr p) noexcept {
    return !p;
  }
  friend MEMSPACE_HOST_DEVICE constexpr bool operator!=(basic_ptr p, std::nullptr_t) noexcept {
    return static_cast<bool>(p);
  }
  friend MEMSPACE_HOST_DEVICE constexpr bool operator!=(std::nullptr_t, basic_ptr p) noexcept {
    return static_cast<bool>(p);
  }

private:
  MEMSPACE_HOST_DEVICE constexpr basic_ptr(addresses, T *host, T *device) noexcept
      : base(host, device) {}
};

template <class T, class S, class U, class R>
MEMSPACE_HOST_DEVICE constexpr bool operator==(basic_ptr<T, S> a, basic_ptr<U, R> b) noexcept {
  static_assert(std::is_same_v<S, R>, "pointers into different memory spaces are compared");
  return detail::addresses::host(a) == detail::addresses::host(b);
}
template <class T, class S, class U, class R>
MEMSPACE_HOST_DEVICE constexpr bool operator!=(basic_ptr<T, S> a, basic_ptr<U, R> b) noexcept {
  static_assert(std::is_same_v<S, R>, "pointers into different memory spaces are compared");
  return detail::addresses::host(a) != detail::addresses::host(b);
}
template <class T, class S, class U, class R>
MEMSPACE_HOST_DEVICE constexpr bool operator<(basic_ptr<T, S> a, basic_ptr<U, R> b) noexcept {
  static_assert(std::is_same_v<S, R>, "pointers into different memory spaces are compared");
  return detail::addresses::host(a) < detail::addresses::host(b);
}
template <class T, class S, class U, class R>
MEMSPACE_HOST_DEVICE constexpr bool operator<=(basic_ptr<T, S> a, basic_ptr<U, R> b) noexcept {
  static_assert(std::is_same_v<S, R>, "pointers into different memory spaces are compared");
  return detail::addresses::host(a) <= detail::addresses::host(b);
}
template <class T, class S, class U, class R>
MEMSPACE_HOST_DEVICE constexpr bool operator>(basic_ptr<T, S> a, basic_ptr<U, R> b) noexcept {
  static_assert(std::is_same_v<S, R>, "pointers into different memory spaces are compared");
  return detail::addresses::host(a) > detail::addresses::host(b);
}
template <class T, class S, class U, class R>
MEMSPACE_HOST_DEVICE constexpr bool operator>=(basic_ptr<T, S> a, basic_ptr<U, R> b) noexcept {
  static_assert(std::is_same_v<S, R>, "pointers into different memory spaces are compared");
  return detail::addresses::host(a) >= detail::addresses::host(b);
}

template <class T, class S, class U, class R>
MEMSPACE_HOST_DEVICE constexpr std::ptrdiff_t operator-(basic_ptr<T, S> a,
                                                        basic_ptr<U, R> b) noexcept {
  static_assert(std::is_same_v<S, R>, "pointers into different memory spaces are subtracted");
  return detail::addresses::host(a) - detail::addresses::host(b);
}

/// `device_ptr<T>::unchecked(raw)` and its kin, with `T` deduced.
template <class T>
MEMSPACE_HOST_DEVICE constexpr device_ptr<T> unchecked_device_ptr(T *raw) noexcept {
  return device_ptr<T>::unchecked(raw);
}
template <class T>
MEMSPACE_HOST_DEVICE constexpr pinned_ptr<T> unchecked_pinned_ptr(T *raw) noexcept {
  return pinned_ptr<T>::unchecked(raw);
}
template <class T>
MEMSPACE_HOST_DEVICE constexpr managed_ptr<T> unchecked_managed_ptr(T *raw) noexcept {
  return managed_ptr<T>::unchecked(raw);
}

/// For a template that deduces `T` from a `device_ptr<const T>`, which allows no conversion.
template <class T, class Space>
MEMSPACE_HOST_DEVICE constexpr basic_ptr<const T, Space>
as_const_ptr(basic_ptr<T, Space> p) noexcept {
  return p;
}

// The casts change the element type and keep the space.
template <class U, class T, class Space>
MEMSPACE_HOST_DEVICE constexpr basic_ptr<U, Space>
static_pointer_cast(basic_ptr<T, Space> p) noexcept {
  return detail::addresses::join<basic_ptr<U, Space>>(
      static_cast<U *>(detail::addresses::host(p)), static_cast<U *>(detail::addresses::device(p)));
}
template <class U, class T, class Space>
MEMSPACE_HOST_DEVICE constexpr basic_ptr<U, Space>
const_pointer_cast(basic_ptr<T, Space> p) noexcept {
  return detail::addresses::join<basic_ptr<U, Space>>(
      const_cast<U *>(detail::addresses::host(p)), const_cast<U *>(detail::addresses::device(p)));
}
template <class U, class T, class Space>
MEMSPACE_HOST_DEVICE basic_ptr<U, Space> reinterpret_pointer_cast(basic_ptr<T, Space> p) noexcept {
  return detail::addresses::join<basic_ptr<U, Space>>(
      reinterpret_cast<U *>(detail::addresses::host(p)),
      reinterpret_cast<U *>(detail::addresses::device(p)));
}

/// Prints the address, as `void *` does. A standard stream is known by its `sentry`, which spares
/// every file <iosfwd>.
template <class Stream, class T, class Space, class = typename Stream::sentry>
Stream &operator<<(Stream &out, basic_ptr<T, Space> p) {
  out << const_cast<void *>(static_cast<const volatile void *>(p.get()));
  return out;
}

} // namespace memspace

template <class T, class Space>
struct std::hash<memspace::basic_ptr<T, Space>> {
  std::size_t operator()(memspace::basic_ptr<T, Space> p) const noexcept {
    return reinterpret_cast<std::uintptr_t>(p.get());
  }
};

#endif
