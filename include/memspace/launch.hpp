// Launching a kernel with checked arguments.
#ifndef MEMSPACE_LAUNCH_HPP
#define MEMSPACE_LAUNCH_HPP

#include <memspace/detail/aggregate.hpp>
#include <memspace/detail/launch_checks.hpp>
#include <memspace/kernel_arg.hpp>
#include <memspace/stream.hpp>

MEMSPACE_BEGIN_NAMESPACE

/// What stands between `<<<` and `>>>`.
struct launch_config {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes = 0;
  stream_ref stream = {};
};

namespace detail {

template <class Parameter, class Arg>
constexpr auto memory_argument_misuse() {
  using verdict = decltype(kernel_memory_misuse<Arg>());
  if constexpr (is_allowed<verdict>) {
    using view = decltype(view_of(std::declval<Arg &>()));
    if constexpr (std::is_convertible_v<converter<view>, Parameter> &&
                  !std::is_same_v<Parameter, bool>)
      return verdict{};
    else if constexpr (!can_write<view>() && can_write<Parameter>())
      return misuse::const_memory_given_to_a_kernel_parameter_that_can_write{};
    else
      return misuse::argument_does_not_convert_to_the_kernel_parameter{};
  } else {
    return verdict{};
  }
}

template <class T>
inline constexpr bool is_data_pointer =
    std::is_pointer_v<T> && !std::is_function_v<std::remove_pointer_t<T>>;

template <class T>
inline constexpr bool is_kernel_argument = false;
template <class View>
inline constexpr bool is_kernel_argument<kernel_argument<View>> = true;

template <class Parameter, class Arg>
constexpr auto argument_misuse() {
  using type = std::decay_t<Arg>;
  constexpr bool converts = std::is_convertible_v<Arg, Parameter>;
  // A std::array that the kernel takes by value is a value like any other.
  constexpr bool by_value =
      std::is_same_v<type, Parameter> && std::is_trivially_destructible_v<type>;
  constexpr bool container = is_raw_range<type> && (!converts || (is_owner<type> && !by_value));
  if constexpr (has_space<type> || is_data_pointer<type> || container)
    return memory_argument_misuse<Parameter, Arg>();
  else if constexpr (is_null_macro<Parameter, Arg>)
    return misuse::none{};
  else if constexpr (!converts)
    return misuse::argument_does_not_convert_to_the_kernel_parameter{};
  else if constexpr (is_data_pointer<Parameter> && std::is_class_v<type> &&
                     !is_kernel_argument<type>)
    return misuse::raw_pointer_given_to_a_kernel_adopt_it_with_checked_or_unchecked{};
  else
    return refuse_if<holds_host_memory<Parameter>,
                     misuse::aggregate_holding_a_host_pointer_given_to_a_kernel>{};
}

template <std::size_t Index, class Misuse>
using numbered = refuse_if<!is_allowed<Misuse>, misuse::kernel_argument_number<Index + 1, Misuse>>;

template <class... Parameters>
struct signature {
  template <class... Args, std::size_t... Index>
  static constexpr auto misuse_of(std::index_sequence<Index...>) {
    if constexpr (sizeof...(Parameters) != sizeof...(Args))
      return misuse::wrong_number_of_kernel_arguments{};
    else
      return first_misuse<numbered<Index, decltype(argument_misuse<Parameters, Args>())>...>{};
  }

  /// What only the values can show.
  template <class... Args>
  static void check_values([[maybe_unused]] Args &...arguments) {
    [[maybe_unused]] int number = 0;
    (check_argument<Parameters>(++number, arguments), ...);
    if constexpr ((is_readonly_span<Parameters> || ...)) {
      const footprint footprints[] = {footprint_of<Parameters>(arguments)...};
      check_readonly_is_not_written(footprints, sizeof...(Args));
    }
  }

  /// Its parameters hold the converted arguments while the runtime copies them.
  static cudaError_t enqueue(void (*kernel)(Parameters...), const launch_config &config,
                             Parameters... values) {
    void *arguments[] = {untyped(__builtin_addressof(values))..., nullptr};
    return ::cudaLaunchKernel(reinterpret_cast<const void *>(kernel), config.grid, config.block,
                              arguments, config.shared_bytes, config.stream.get());
  }
};

template <class Parameter, class Arg>
Parameter to_parameter(Arg &&argument) {
  if constexpr (knows_space<Arg>)
    return converter_of(argument);
  else if constexpr (is_null_macro<Parameter, Arg>)
    return nullptr;
  else
    return static_cast<Arg &&>(argument);
}

/// Works out from a launch's buffers whether it must leave the current context.
class launch_site {
public:
  template <class Arg>
  void consider([[maybe_unused]] const Arg &argument) {
    if constexpr (has_space<Arg> && std::is_base_of_v<owner, Arg>)
      consider(argument.context(), std::is_same_v<typename Arg::space_type, device_space>);
  }

  /// The context to switch to, or null.
  MEMSPACE_OPAQUE CUctx_st *target() const {
    return stay_ || !chosen_ ? nullptr : live_handle(*chosen_);
  }

private:
  MEMSPACE_OPAQUE void consider(const context &where, bool device_memory) {
    if (stay_ || !where)
      return;
    CUctx_st *const current = current_handle();
    stay_ = device_memory && where.get() == current;
    if (device_memory ? !for_device_memory_ : !chosen_ && !current) {
      chosen_ = &where;
      for_device_memory_ = device_memory;
    }
  }

  const context *chosen_ = nullptr;
  bool for_device_memory_ = false;
  bool stay_ = false;
};

} // namespace detail

/// Queues `kernel`, and throws if the launch fails. It does not wait, and an empty grid does
/// nothing.
///
/// Buffers, spans and typed pointers convert to parameters as through `kernel_arg`. Host memory and
/// raw pointers do not compile, nor does host memory inside an aggregate. It throws, and does not
/// launch, for an integer that its parameter cannot hold, for an output that lies within a
/// `readonly_span`, and for a standard span of memory that the device cannot reach.
///
/// The kernel runs in the context of its stream. On a default stream it runs in the current
/// context, unless all its device buffers belong to others; then in that of the first.
template <class... Parameters, class... Args>
void launch([[maybe_unused]] void (*kernel)(Parameters...),
            [[maybe_unused]] const launch_config &config, [[maybe_unused]] Args &&...arguments) {
  using signature = detail::signature<Parameters...>;
  using verdict =
      decltype(signature::template misuse_of<Args...>(std::index_sequence_for<Args...>()));
  static_assert(verdict::allowed);
  if constexpr (detail::is_allowed<verdict>) {
    if (config.grid.x == 0 || config.grid.y == 0 || config.grid.z == 0)
      return;
    CUctx_st *const of_stream = detail::stream_handle_context(config.stream.get());
    detail::launch_site site;
    if (!of_stream)
      (site.consider(arguments), ...);
    const detail::context_switch inside(of_stream ? of_stream : site.target());
    signature::check_values(arguments...);
    check(signature::enqueue(kernel, config,
                             detail::to_parameter<Parameters>(static_cast<Args &&>(arguments))...),
          "cudaLaunchKernel");
  }
}

MEMSPACE_END_NAMESPACE

#endif
