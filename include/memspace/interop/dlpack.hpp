// Tensors in DLPack's form, in both directions and without a copy. Needs DLPack 1.0 or later.
#ifndef MEMSPACE_INTEROP_DLPACK_HPP
#define MEMSPACE_INTEROP_DLPACK_HPP

#include <memspace/detail/handover.hpp>

// A copy that was included first, such as PyTorch's <ATen/dlpack.h>, serves as well.
#ifndef DLPACK_MAJOR_VERSION
#include <dlpack/dlpack.h>
#endif
#if DLPACK_MAJOR_VERSION != 1
#error "memspace needs DLPack 1.x"
#endif

#include <complex>
#include <memory>

MEMSPACE_BEGIN_NAMESPACE

/// DLPack's name for the element type `T`. Specialise it for a type of your own.
template <class T>
constexpr DLDataType dlpack_type() {
  constexpr bool is_complex = detail::is_one_of<T, std::complex<float>, std::complex<double>>;
  constexpr bool is_float = detail::is_one_of<T, __half, float, double>;
  constexpr bool is_bfloat = std::is_same_v<T, __nv_bfloat16>;
  static_assert(std::is_integral_v<T> || is_complex || is_float || is_bfloat,
                "DLPack has no such element type; specialise memspace::dlpack_type");
  constexpr DLDataTypeCode code = std::is_same_v<T, bool> ? kDLBool
                                  : is_complex            ? kDLComplex
                                  : is_float              ? kDLFloat
                                  : is_bfloat             ? kDLBfloat
                                  : std::is_signed_v<T>   ? kDLInt
                                                          : kDLUInt;
  return {code, 8 * sizeof(T), 1};
}

/// A `shared_buffer` over another library's tensor, which it keeps alive.
template <class T, class Space = device_space>
class dlpack_tensor : public shared_buffer<T, Space> {
public:
  dlpack_tensor() = default;
  dlpack_tensor(shared_buffer<T, Space> memory, tensor_shape shape)
      : shared_buffer<T, Space>(std::move(memory)), shape_(std::move(shape)) {}

  const tensor_shape &shape() const noexcept { return shape_; }

private:
  tensor_shape shape_;
};

namespace detail {

template <class Managed>
inline constexpr bool is_versioned = std::is_same_v<Managed, DLManagedTensorVersioned>;

struct call_deleter {
  template <class Managed>
  void operator()(Managed *tensor) const noexcept {
    if (tensor->deleter)
      tensor->deleter(tensor);
  }
};

/// Null strides mean row-major order. The stride of an extent of 1 means nothing.
inline bool is_row_major(const DLTensor &tensor) noexcept {
  std::int64_t expected = 1;
  for (int axis = tensor.ndim; tensor.strides && axis-- > 0; expected *= tensor.shape[axis])
    if (tensor.shape[axis] != 1 && tensor.strides[axis] != expected)
      return false;
  return true;
}

inline void require_type(DLDataType actual, DLDataType wanted) {
  if (actual.code == wanted.code && actual.bits == wanted.bits && actual.lanes == wanted.lanes)
    return;
  const auto name = [](DLDataType type) {
    constexpr const char *names[] = {"int", "uint", "float", "handle", "bfloat", "complex", "bool"};
    return type.code < std::size(names) ? names[type.code] : "another type of width ";
  };
  char reason[128];
  std::snprintf(reason, sizeof reason, "the tensor holds %s%d%s, not %s%d", name(actual),
                actual.bits, actual.lanes == 1 ? "" : " vectors", name(wanted), wanted.bits);
  fail(cudaErrorInvalidValue, "from_dlpack", reason);
}

template <class Space>
void require_device(DLDeviceType type) {
  if constexpr (is_one_of<Space, device_space, managed_space>)
    require(type == kDLCUDA || type == kDLCUDAManaged, "from_dlpack",
            "the tensor is not on a CUDA device");
  else
    require(type == kDLCPU || type == kDLCUDAHost, "from_dlpack", "the tensor is not on the host");
}

/// Memory on its way out, without its type. It keeps the memory alive.
struct outgoing_tensor {
  template <class T, class Space>
  outgoing_tensor(shared_buffer<T, Space> memory, tensor_shape extents, stream_ref written_on)
      : ready(mark_ready(memory, written_on)), shape(std::move(extents)), strides(shape.size(), 1),
        readonly(std::is_const_v<T>), host_may_read(is_host_accessible_v<Space>) {
    static_assert(
        refuse_if<is_write_combined<Space>, misuse::host_read_of_write_combined_memory>::allowed);
    for (std::size_t axis = shape.size(); axis-- > 1 && !memory.empty();)
      strides[axis - 1] = strides[axis] * shape[axis];
    constexpr DLDeviceType kind = std::is_same_v<Space, device_space>    ? kDLCUDA
                                  : std::is_same_v<Space, managed_space> ? kDLCUDAManaged
                                  : is_page_locked<Space>                ? kDLCUDAHost
                                                                         : kDLCPU;
    description.data = untyped(memory.data().get());
    description.device = {kind, kind == kDLCUDA && memory.context() ? memory.device() : 0};
    description.ndim = static_cast<std::int32_t>(shape.size());
    description.dtype = dlpack_type<stored<T>>();
    description.shape = shape.data();
    description.strides = strides.data();
    keep = std::make_shared<shared_buffer<T, Space>>(std::move(memory));
  }

  /// Holds back the consumer's stream until the memory is ready. A consumer on the host has none,
  /// so for memory that the host may read, this blocks.
  void order(stream_ref consumer) const {
    if (!ready.get())
      return;
    if (host_may_read)
      return ready.wait();
    const context_switch inside(live_handle(ready.context()));
    consumer.wait_for(ready);
  }

  std::shared_ptr<void> keep;
  event ready;
  tensor_shape shape, strides;
  bool readonly, host_may_read;
  DLTensor description{};
};

template <class Managed>
Managed *to_managed(std::shared_ptr<const outgoing_tensor> tensor) {
  struct holder {
    Managed managed;
    std::shared_ptr<const outgoing_tensor> tensor;
  };
  auto *const made = new holder{{}, std::move(tensor)};
  made->managed.dl_tensor = made->tensor->description;
  made->managed.manager_ctx = made;
  made->managed.deleter = [](Managed *self) { delete static_cast<holder *>(self->manager_ctx); };
  if constexpr (is_versioned<Managed>) {
    made->managed.version = {1, 0};
    made->managed.flags = made->tensor->readonly ? DLPACK_FLAG_BITMASK_READ_ONLY : 0;
  }
  return &made->managed;
}

} // namespace detail

/// Takes over a DLManagedTensorVersioned or DLManagedTensor, whose deleter is called once in any
/// case. `ready_on` is the stream that its producer was given. Throws unless the tensor is
/// contiguous and holds `T` in `Space`, and for a read-only one unless `T` is const.
template <class T, class Space = device_space, class Managed>
dlpack_tensor<T, Space> from_dlpack(Managed *managed, [[maybe_unused]] stream_ref ready_on = {}) {
  using element = std::remove_const_t<T>;
  using buffer = basic_buffer<element, Space>;
  constexpr const char *call = "from_dlpack";
  detail::require(managed != nullptr, call, "the tensor is null");
  std::unique_ptr<Managed, detail::call_deleter> owned(managed);
  if constexpr (detail::is_versioned<Managed>) {
    detail::require(managed->version.major == 1, call, "the tensor is not of DLPack 1.x");
    detail::require(std::is_const_v<T> || !(managed->flags & DLPACK_FLAG_BITMASK_READ_ONLY), call,
                    "the tensor is read-only; ask for const elements");
  }
  const DLTensor &tensor = managed->dl_tensor;
  detail::require_device<Space>(tensor.device.device_type);
  detail::require_type(tensor.dtype, dlpack_type<element>());
  detail::require(tensor.ndim == 0 || (tensor.ndim > 0 && tensor.shape), call,
                  "the tensor has no shape");
  tensor_shape shape(tensor.shape, tensor.shape + tensor.ndim);
  const std::size_t size = detail::element_count(shape, call);
  (void)detail::checked_product(size, sizeof(T), call);

  basic_span<element, Space> memory;
  if (size != 0) {
    detail::require(tensor.data != nullptr, call, "the tensor has no memory");
    detail::require(detail::is_row_major(tensor), call, "the tensor is not contiguous");
    char *const start = static_cast<char *>(tensor.data) + tensor.byte_offset;
    detail::require(reinterpret_cast<std::uintptr_t>(start) % alignof(T) == 0, call,
                    "the tensor is not aligned for its elements");
    memory = {detail::checked_allocation<element, Space>(start), size};
  }
  placement<Space> where;
  if constexpr (std::is_same_v<Space, device_space>)
    where = ready_on;
  else if constexpr (std::is_same_v<Space, managed_space>)
    ready_on.wait();
  auto deleter = [held = std::move(owned)](element *) mutable { held.reset(); };
  return {buffer::adopt(memory, std::move(deleter), where), std::move(shape)};
}

/// A tensor that owns a moved buffer, or shares a `shared_buffer`, until its deleter is called.
/// Work that is queued on `used_on` from now on follows the work on `written_on` so far. Const
/// elements make it read-only. `Managed` may also be DLManagedTensor.
template <class Managed = DLManagedTensorVersioned, class Memory>
[[nodiscard]] Managed *to_dlpack(Memory &&memory, const tensor_shape &shape,
                                 stream_ref written_on = {}, stream_ref used_on = {}) {
  static_assert(detail::is_versioned<Managed> || !std::is_const_v<detail::element_of<Memory>>,
                "a DLManagedTensor cannot be read-only");
  auto tensor = std::make_shared<const detail::outgoing_tensor>(
      detail::share_as(static_cast<Memory &&>(memory), shape, "to_dlpack"), shape, written_on);
  tensor->order(used_on);
  return detail::to_managed<Managed>(std::move(tensor));
}

MEMSPACE_END_NAMESPACE

#endif
