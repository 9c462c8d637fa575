// As C++20, the types meet the standard's concepts and work with std::span, without warnings.
// RUN: %nvcc -std=c++20 -I%root/include -Werror all-warnings -c %s -o %t
// RUN: %clang_cuda -std=c++20 --cuda-host-only -c %s -o %t
// RUN: g++ %cxx_flags -std=c++20 -Wpedantic -Wshadow -Wconversion -x c++ -c %s -o %t

#include <memspace/interop/std_span.hpp>
#include <memspace/memspace.hpp>

namespace ms = memspace;

static_assert(std::contiguous_iterator<ms::pinned_ptr<int>>);
static_assert(std::contiguous_iterator<ms::mapped_ptr<const int>>);
static_assert(!std::contiguous_iterator<ms::device_ptr<int>>);
static_assert(std::ranges::contiguous_range<ms::managed_buffer<int>>);
static_assert(std::ranges::borrowed_range<ms::host_span<int>>);
static_assert(!std::is_constructible_v<std::span<int>, ms::device_buffer<int> &>);
static_assert(!std::is_constructible_v<std::span<int>, ms::write_combined_span<int>>);

bool round_trip(ms::pinned_buffer<int> &pinned, ms::device_buffer<int> &device) {
  const std::span<int> all = ms::to_std_span(pinned);
  const std::span<const std::byte> bytes = ms::to_std_span(std::as_const(pinned).region());
  const ms::host_span<const int> back = all;
  device.copy_from(all.first(2));
  device.copy_to(all.last(2));
  return device == all && all != device && pinned == device && back.size_bytes() == bytes.size() &&
         pinned.begin() != pinned.cend() && pinned.data() != nullptr;
}
