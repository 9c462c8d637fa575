// Mappings and views among C++20's ranges, and the headers at the oldest OpenCL that they support.
// DEFINE: %{strict} = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror
// RUN: g++ -std=c++20 -fsyntax-only %{strict} -DCL_TARGET_OPENCL_VERSION=120 -I%root/include %s

#include <memspace/opencl/opencl.hpp>

#include <algorithm>
#include <span>

namespace ocl = memspace::opencl;

static_assert(std::ranges::random_access_range<ocl::read_mapping<int>>);
static_assert(std::ranges::output_range<ocl::write_mapping<int>, int>);
static_assert(!std::ranges::output_range<ocl::read_mapping<int>, int>);

// A std::span comes from a view, which a temporary mapping does not give.
static_assert(std::is_constructible_v<std::span<const int>, ocl::mapped_view<const int>>);
static_assert(std::is_constructible_v<std::span<int>, ocl::mapped_view<int>>);
static_assert(!std::is_constructible_v<std::span<const int>, ocl::read_mapping<int>>);
static_assert(!std::is_constructible_v<std::span<const int>, ocl::write_only_view<int>>);
static_assert(!std::is_constructible_v<std::span<const int>, ocl::device_buffer<int> &>);

void transfer(ocl::device_buffer<int> &device, int *host) {
  device.copy_from_async(std::span(host, device.size())).wait();
  auto out = device.map_write();
  std::ranges::fill(out, 1);
}
