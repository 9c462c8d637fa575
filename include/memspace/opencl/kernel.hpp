// Kernel arguments that cannot be host memory.
#ifndef MEMSPACE_OPENCL_KERNEL_HPP
#define MEMSPACE_OPENCL_KERNEL_HPP

#include <memspace/opencl/buffer.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

namespace memspace::opencl {

/// The argument for a `__local T *` parameter of `count` elements.
template <class T>
struct local {
  std::size_t count;
};

/// A number of work-items in one, two or three dimensions. The default has no dimensions.
class extent {
public:
  extent() = default;
  extent(std::size_t x) noexcept : sizes_{x, 1, 1}, dimensions_(1) {}
  extent(std::size_t x, std::size_t y) noexcept : sizes_{x, y, 1}, dimensions_(2) {}
  extent(std::size_t x, std::size_t y, std::size_t z) noexcept : sizes_{x, y, z}, dimensions_(3) {}

  cl_uint dimensions() const noexcept { return dimensions_; }
  const std::size_t *sizes() const noexcept { return dimensions_ ? sizes_.data() : nullptr; }
  bool empty() const noexcept { return sizes_[0] == 0 || sizes_[1] == 0 || sizes_[2] == 0; }

private:
  std::array<std::size_t, 3> sizes_{1, 1, 1};
  cl_uint dimensions_ = 0;
};

/// All work-items, and those of one work-group. Without the latter, OpenCL chooses.
class work_size {
public:
  work_size(std::size_t items) noexcept : global_(items) {}
  work_size(extent items) noexcept : global_(items) {}
  work_size(extent items, extent group) noexcept : global_(items), group_(group) {}

  const extent &global() const noexcept { return global_; }
  const extent &group() const noexcept { return group_; }

private:
  extent global_, group_;
};

namespace detail {

template <class Arg>
inline constexpr bool is_buffer = false;
template <class T, space Space>
inline constexpr bool is_buffer<basic_buffer<T, Space>> = true;

template <class Arg>
inline constexpr std::size_t local_element_size = 0;
template <class T>
inline constexpr std::size_t local_element_size<local<T>> = sizeof(T);

template <class Arg>
inline constexpr bool is_std_array = false;
template <class T, std::size_t N>
inline constexpr bool is_std_array<std::array<T, N>> = !std::is_pointer_v<T>;

template <class Arg, class = void>
inline constexpr bool is_pointer_like = std::is_pointer_v<Arg>;
template <class Arg>
inline constexpr bool is_pointer_like<Arg, std::void_t<decltype(*std::declval<Arg &>())>> = true;

template <class Arg, class = void>
inline constexpr bool has_data = false;
template <class Arg>
inline constexpr bool has_data<Arg, std::void_t<decltype(std::declval<Arg &>().data())>> = true;

template <class Arg>
inline constexpr bool is_raw_handle =
    std::is_same_v<Arg, cl_mem> || std::is_same_v<Arg, cl_sampler>;

template <class Arg>
inline constexpr bool is_host_memory =
    !is_raw_handle<Arg> && (is_pointer_like<Arg> || (has_data<Arg> && !is_std_array<Arg>));

/// Says why an argument that was deduced as `Arg &&` does not compile.
template <class Arg>
constexpr bool check_kernel_arg() {
  using type = plain<Arg>;
  if constexpr (is_buffer<type>)
    static_assert(std::is_lvalue_reference_v<Arg>,
                  "memspace: a kernel does not keep a temporary buffer alive");
  else if constexpr (is_buffer_range<type>)
    static_assert(is_buffer<type>, "memspace: a kernel takes a whole buffer, not a slice");
  else if constexpr (std::is_base_of_v<mapped_range, type>)
    static_assert(is_buffer<type>,
                  "memspace: a mapping is not a kernel argument; unmap it and pass its buffer");
  else if constexpr (is_host_memory<type>)
    static_assert(is_buffer<type>,
                  "memspace: a host pointer or range is not a kernel argument; pass a buffer");
  else
    static_assert(std::is_trivially_copyable_v<type>,
                  "memspace: a kernel argument must be trivially copyable");
  return true;
}

inline void set_raw_arg(cl_kernel kernel, cl_uint index, std::size_t bytes, const void *value) {
  if (const cl_int code = clSetKernelArg(kernel, index, bytes, value); code != CL_SUCCESS)
    throw error(code, "clSetKernelArg", "argument " + std::to_string(index));
}

template <class Arg>
void set_checked_arg(cl_kernel kernel, cl_uint index, const Arg &arg) {
  if constexpr (is_buffer<Arg>) {
    set_checked_arg(kernel, index, arg.get());
  } else if constexpr (local_element_size<Arg> != 0) {
    if (arg.count > SIZE_MAX / local_element_size<Arg>)
      throw error(CL_INVALID_ARG_SIZE, "clSetKernelArg", "the size of local memory overflows");
    set_raw_arg(kernel, index, arg.count * local_element_size<Arg>, nullptr);
  } else {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): cl_mem is a pointer, and is passed by value.
    set_raw_arg(kernel, index, sizeof(Arg), static_cast<const void *>(&arg));
  }
}

template <class... Args>
void set_checked_args(cl_kernel kernel, const Args &...args) {
  cl_uint expected = 0;
  check(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof expected, &expected, nullptr),
        "clGetKernelInfo");
  if (expected != sizeof...(Args))
    throw error(CL_INVALID_KERNEL_ARGS, "set_args",
                "the kernel takes " + std::to_string(expected) + " arguments and was given " +
                    std::to_string(sizeof...(Args)));
  [[maybe_unused]] cl_uint index = 0;
  (set_checked_arg(kernel, index++, args), ...);
}

/// A kernel is taken to write every buffer that is not const.
template <class Arg>
void require_unmapped([[maybe_unused]] Arg &arg) {
  if constexpr (is_buffer<plain<Arg>>)
    if (!arg.empty())
      access::region_of(arg).memory->get_for(std::is_const_v<Arg> ? use::read : use::write,
                                             "launch");
}

} // namespace detail

/// Sets one argument: a buffer, `local<T>`, a trivially copyable value, `cl_mem` or `cl_sampler`.
template <class Arg, bool = detail::check_kernel_arg<Arg>()>
void set_arg(cl_kernel kernel, cl_uint index, Arg &&arg) {
  detail::set_checked_arg(kernel, index, arg);
}

/// Sets every argument, and throws if the kernel takes another number of them.
template <class... Args, bool = (detail::check_kernel_arg<Args>() && ...)>
void set_args(cl_kernel kernel, Args &&...args) {
  detail::set_checked_args(kernel, args...);
}

/// Sets every argument and queues the kernel after the queue's earlier commands, without waiting.
/// Throws if a buffer is still mapped. With no work-items, nothing is queued.
template <class... Args, bool = (detail::check_kernel_arg<Args>() && ...)>
void launch(cl_command_queue queue, cl_kernel kernel, const work_size &work, Args &&...args) {
  const cl_uint dimensions = work.global().dimensions();
  if (work.group().dimensions() != 0 && work.group().dimensions() != dimensions)
    throw error(CL_INVALID_WORK_DIMENSION, "launch",
                "the work-group and the whole range have different dimensions");
  (detail::require_unmapped(args), ...);
  detail::set_checked_args(kernel, args...);
  if (!work.global().empty())
    check(clEnqueueNDRangeKernel(detail::in_order(queue), kernel, dimensions, nullptr,
                                 work.global().sizes(), work.group().sizes(), 0, nullptr, nullptr),
          "clEnqueueNDRangeKernel");
}

} // namespace memspace::opencl

#endif
