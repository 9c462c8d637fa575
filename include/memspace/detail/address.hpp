// What pointers and spans store, and where each space may be dereferenced.
#ifndef MEMSPACE_DETAIL_ADDRESS_HPP
#define MEMSPACE_DETAIL_ADDRESS_HPP

#include <memspace/space.hpp>

namespace memspace {

namespace runtime {
/// A base of every typed pointer, so that argument-dependent lookup finds the overloads of
/// <memspace/runtime.hpp> while they hide nothing, even after `using namespace memspace`.
struct typed_argument {};
} // namespace runtime

/// An element of write-combined memory, which can be assigned to and not read.
template <class T>
class write_only_reference {
public:
  MEMSPACE_HOST_DEVICE explicit write_only_reference(T *element) noexcept : element_(element) {}
  write_only_reference(const write_only_reference &) = default;

  // NOLINTBEGIN(misc-unconventional-assign-operator): a result would invite a read.
  MEMSPACE_HOST_DEVICE void operator=(const T &value) const noexcept { *element_ = value; }
  MEMSPACE_HOST_DEVICE void operator=(const write_only_reference &) const {
    static_assert(detail::never<T>, "write-combined memory must not be read on the host");
  }
  // NOLINTEND(misc-unconventional-assign-operator)

  MEMSPACE_HOST_DEVICE operator T() const {
    static_assert(detail::never<T>, "write-combined memory must not be read on the host");
    return *element_;
  }

  template <class U>
  MEMSPACE_HOST_DEVICE void operator+=(const U &) const {
    static_assert(detail::never<U>, "write-combined memory must not be read on the host");
  }
  template <class U>
  MEMSPACE_HOST_DEVICE void operator-=(const U &) const {
    static_assert(detail::never<U>, "write-combined memory must not be read on the host");
  }
  template <class U>
  MEMSPACE_HOST_DEVICE void operator*=(const U &) const {
    static_assert(detail::never<U>, "write-combined memory must not be read on the host");
  }
  template <class U>
  MEMSPACE_HOST_DEVICE void operator/=(const U &) const {
    static_assert(detail::never<U>, "write-combined memory must not be read on the host");
  }

private:
  T *const element_;
};

/// The bases of pointers, which are the same in every mode.
namespace addressing {

template <class T>
using reference_to = std::add_lvalue_reference_t<T>;

template <class T, bool Pair>
class address : public runtime::typed_argument {
public:
  // nvcc would give a defaulted constructor the side of its first caller only.
  MEMSPACE_HOST_DEVICE constexpr address() noexcept {} // NOLINT(modernize-use-equals-default)
  MEMSPACE_HOST_DEVICE constexpr address(T *only, T * /*same*/) noexcept : address_(only) {}

protected:
  MEMSPACE_HOST_DEVICE constexpr T *on_host() const noexcept { return address_; }
  MEMSPACE_HOST_DEVICE constexpr T *on_device() const noexcept { return address_; }
  MEMSPACE_HOST_DEVICE constexpr T *here() const noexcept { return address_; }

private:
  T *address_ = nullptr;
};

template <class T>
class address<T, true> : public runtime::typed_argument {
public:
  MEMSPACE_HOST_DEVICE constexpr address() noexcept {} // NOLINT(modernize-use-equals-default)
  MEMSPACE_HOST_DEVICE constexpr address(T *host, T *device) noexcept
      : address_(host), device_address_(device) {}

protected:
  MEMSPACE_HOST_DEVICE constexpr T *on_host() const noexcept { return address_; }
  MEMSPACE_HOST_DEVICE constexpr T *on_device() const noexcept { return device_address_; }
  MEMSPACE_HOST_DEVICE constexpr T *here() const noexcept {
#ifdef __CUDA_ARCH__
    return device_address_;
#else
    return address_;
#endif
  }

private:
  T *address_ = nullptr;
  T *device_address_ = nullptr;
};

enum class reach { both, host, device, write };

template <class Space>
inline constexpr reach reach_of = detail::is_write_combined<Space> ? reach::write
                                  : !is_device_accessible_v<Space> ? reach::host
                                  : is_host_accessible_v<Space>    ? reach::both
                                                                   : reach::device;

/// Adds `*`, `->` and `[]`. They are called straight from user code, so errors carry its line.
template <class T, class Space, reach = reach_of<Space>>
struct access : address<T, detail::is_pair<Space>> {
  using address<T, detail::is_pair<Space>>::address;
  using reference = reference_to<T>;

  MEMSPACE_HOST_DEVICE constexpr reference operator*() const noexcept { return *this->here(); }
  MEMSPACE_HOST_DEVICE constexpr T *operator->() const noexcept { return this->here(); }
  template <class Index>
  MEMSPACE_HOST_DEVICE constexpr reference operator[](Index index) const noexcept {
    return this->here()[index];
  }
};

template <class T, class Space>
struct access<T, Space, reach::host> : address<T, false> {
  using address<T, false>::address;
  using reference = reference_to<T>;

  MEMSPACE_HOST_ONLY(, reference operator*() const noexcept, *this->here())
  MEMSPACE_HOST_ONLY(, T *operator->() const noexcept, this -> here())
  MEMSPACE_HOST_ONLY(template <class Index>, reference operator[](Index index) const noexcept,
                     this->here()[index])
};

template <class T, class Space>
struct access<T, Space, reach::device> : address<T, false> {
  using address<T, false>::address;
  using reference = reference_to<T>;

#ifdef __CUDACC__
  MEMSPACE_DEVICE_ONLY(, reference operator*() const noexcept, *this->here())
  MEMSPACE_DEVICE_ONLY(, T *operator->() const noexcept, this -> here())
  MEMSPACE_DEVICE_ONLY(template <class Index>, reference operator[](Index index) const noexcept,
                       this->here()[index])
#else
#ifdef __clang__
  // In a range-based for loop, Clang would add two notes to the error for a deleted operator.
  __attribute__((unavailable(MEMSPACE_NOT_ON_HOST))) reference operator*() const;
#else
  template <class device_memory_is_dereferenced_on_the_host = void>
  reference operator*() const = delete;
#endif
  template <class device_memory_is_dereferenced_on_the_host = void>
  T *operator->() const = delete;
  template <class device_memory_is_dereferenced_on_the_host>
  reference operator[](device_memory_is_dereferenced_on_the_host) const = delete;
#endif
};

template <class T, class Space>
struct access<T, Space, reach::write> : address<T, detail::is_pair<Space>> {
  using address<T, detail::is_pair<Space>>::address;
  using reference = write_only_reference<T>;

  MEMSPACE_HOST_DEVICE reference operator*() const noexcept { return reference(this->here()); }
  template <class Index>
  MEMSPACE_HOST_DEVICE reference operator[](Index index) const noexcept {
    return reference(this->here() + index);
  }
};

/// The library's own way to build and take apart pointers whose space it already knows.
struct addresses {
  template <class Pointer, class T>
  MEMSPACE_HOST_DEVICE static constexpr Pointer join(T *host, T *device) noexcept {
    return Pointer(addresses{}, host, device);
  }
  template <class Pointer>
  MEMSPACE_HOST_DEVICE static constexpr auto *host(Pointer pointer) noexcept {
    return pointer.on_host();
  }
  template <class Pointer>
  MEMSPACE_HOST_DEVICE static constexpr auto *device(Pointer pointer) noexcept {
    return pointer.on_device();
  }
};

} // namespace addressing

MEMSPACE_BEGIN_MODE
namespace detail {
using addressing::access;
using addressing::addresses;
} // namespace detail
MEMSPACE_END_MODE

} // namespace memspace

#endif
