// Thrust algorithms on typed memory, and typed views of Thrust's.
#ifndef MEMSPACE_INTEROP_THRUST_HPP
#define MEMSPACE_INTEROP_THRUST_HPP

#include <memspace/kernel_arg.hpp>
#include <memspace/readonly_span.hpp>

#include <thrust/device_ptr.h>
#include <thrust/device_vector.h>

MEMSPACE_BEGIN_NAMESPACE

/// An iterator that makes Thrust run on the device. It takes what `kernel_arg` takes.
template <class Memory>
auto thrust_begin(Memory &&memory) noexcept {
  return thrust::device_pointer_cast(detail::algorithm_start(static_cast<Memory &&>(memory)));
}
template <class Memory>
auto thrust_end(Memory &&memory) noexcept {
  const auto size = static_cast<std::ptrdiff_t>(memory.size());
  return memspace::thrust_begin(static_cast<Memory &&>(memory)) + size;
}

template <class T>
device_ptr<T> from_thrust(thrust::device_ptr<T> p) noexcept {
  return device_ptr<T>::unchecked(p.get());
}
template <class T, class Allocator>
device_span<T> from_thrust(thrust::device_vector<T, Allocator> &vector) noexcept {
  return device_span<T>::unchecked(thrust::raw_pointer_cast(vector.data()), vector.size());
}
template <class T, class Allocator>
device_span<const T> from_thrust(const thrust::device_vector<T, Allocator> &vector) noexcept {
  return device_span<const T>::unchecked(thrust::raw_pointer_cast(vector.data()), vector.size());
}
template <class T, class Allocator>
void from_thrust(const thrust::device_vector<T, Allocator> &&view_of_a_temporary_owner) = delete;

MEMSPACE_END_NAMESPACE

#endif
