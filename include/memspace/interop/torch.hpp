// PyTorch's tensors: a checked span from one, and one that owns a buffer.
#ifndef MEMSPACE_INTEROP_TORCH_HPP
#define MEMSPACE_INTEROP_TORCH_HPP

#include <memspace/detail/handover.hpp>

#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>
#include <c10/cuda/CUDAStream.h>

#include <complex>

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

template <class T>
constexpr at::ScalarType torch_type() {
  if constexpr (std::is_same_v<T, __half>)
    return at::kHalf;
  else if constexpr (std::is_same_v<T, __nv_bfloat16>)
    return at::kBFloat16;
  else if constexpr (is_one_of<T, std::complex<float>, std::complex<double>>)
    return c10::CppTypeToScalarType<c10::complex<typename T::value_type>>::value;
  else if constexpr (std::is_same_v<T, long long>)
    return at::kLong;
  else
    return c10::CppTypeToScalarType<T>::value;
}

/// PyTorch's null stream is the legacy one, even in a file whose own default is per-thread.
inline stream_ref current_torch_stream(at::Device device) {
  cudaStream_t stream = c10::cuda::getCurrentCUDAStream(device.index());
  return stream ? stream : cudaStreamLegacy;
}

} // namespace detail

/// The elements of `tensor`, which must outlive the span. Throws unless it is dense and contiguous
/// and holds `T` in `Space`. Use the span on `torch_stream(tensor)`.
template <class T, class Space = device_space>
basic_span<T, Space> from_torch(const at::Tensor &tensor) {
  using element = std::remove_const_t<T>;
  constexpr const char *call = "from_torch";
  detail::require(tensor.defined(), call, "the tensor is undefined");
  if constexpr (detail::is_one_of<Space, device_space, managed_space>)
    detail::require(tensor.is_cuda(), call, "the tensor is not on a CUDA device");
  else
    detail::require(tensor.is_cpu(), call, "the tensor is not on the host");
  if (tensor.scalar_type() != detail::torch_type<element>()) {
    char reason[96];
    std::snprintf(reason, sizeof reason, "the tensor holds %s, not %s",
                  c10::toString(tensor.scalar_type()),
                  c10::toString(detail::torch_type<element>()));
    detail::fail(cudaErrorInvalidValue, call, reason);
  }
  detail::require(tensor.layout() == at::kStrided && !tensor.is_nested() && tensor.is_contiguous(),
                  call, "the tensor is not contiguous");
  detail::require(!tensor.is_conj() && !tensor.is_neg(), call,
                  "the tensor is a lazy view; call resolve_conj() or resolve_neg()");
  const auto size = static_cast<std::size_t>(tensor.numel());
  if (size == 0)
    return {};
  // Asking for mutable data copies a tensor whose storage is copied on write.
  void *const raw =
      std::is_const_v<T> ? detail::untyped(tensor.const_data_ptr()) : tensor.mutable_data_ptr();
  if constexpr (detail::is_one_of<Space, device_space, host_space>)
    return basic_span<T, Space>::unchecked(static_cast<T *>(raw), size);
  else
    return basic_span<T, Space>::checked(static_cast<T *>(raw), size);
}
template <class T, class Space = device_space>
void from_torch(const at::Tensor &&view_of_a_temporary_owner) = delete;

/// The stream on which PyTorch now queues work for the device of `tensor`.
inline stream_ref torch_stream(const at::Tensor &tensor) {
  detail::require(tensor.defined() && tensor.is_cuda(), "torch_stream",
                  "the tensor is not on a CUDA device");
  return detail::current_torch_stream(tensor.device());
}

/// A tensor that owns a moved buffer, or shares a `shared_buffer`. What PyTorch queues on its
/// current stream from now on follows the work on `written_on` so far. Device and managed memory
/// give a CUDA tensor. The rest gives a CPU tensor, and this waits for that work.
template <class Memory>
at::Tensor to_torch(Memory &&memory, const tensor_shape &shape, stream_ref written_on = {}) {
  using element = detail::element_of<Memory>;
  using space_type = detail::space_type_of<Memory>;
  static_assert(!std::is_const_v<element>, "a PyTorch tensor cannot be read-only");
  static_assert(detail::refuse_if<detail::is_write_combined<space_type>,
                                  misuse::host_read_of_write_combined_memory>::allowed);
  auto shared = detail::share_as(static_cast<Memory &&>(memory), shape, "to_torch");
  const event ready = detail::mark_ready(shared, written_on);
  at::Device device(at::kCPU);
  if constexpr (detail::is_one_of<space_type, device_space, managed_space>) {
    device = at::Device(at::kCUDA, static_cast<at::DeviceIndex>(shared.device()));
    const context_guard inside = shared.guard();
    detail::current_torch_stream(device).wait_for(ready);
  } else if (ready.get()) {
    ready.wait();
  }
  const auto options =
      at::TensorOptions(detail::torch_type<detail::stored<element>>()).device(device);
  if (shared.empty())
    return at::empty(shape, options);
  void *const raw = shared.data().get();
  return at::from_blob(raw, shape, [shared](void *) mutable { shared.reset(); }, options, device);
}

MEMSPACE_END_NAMESPACE

#endif
