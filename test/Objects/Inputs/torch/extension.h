// As much of PyTorch's interface as the tests use. What matters is how it passes things: options in
// a class of their own, defaults filled in, and inline methods that follow a pointer.
#pragma once
#include <cstdint>
#include <cuda_runtime.h>
#include <initializer_list>
#include <optional>
#include <vector>

namespace c10 {
enum class DeviceType : int8_t { CPU, CUDA };
enum class ScalarType : int8_t { Byte, Char, Short, Int, Long, Half, Float, Double };
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA;
struct IntArrayRef {
  IntArrayRef(const std::initializer_list<int64_t> &list) : first(list.begin()) {}
  const int64_t *first;
};
struct Device {
  Device(DeviceType type, int8_t index = -1) : kind(type), ordinal(index) {}
  DeviceType type() const { return kind; }
  bool is_cuda() const { return kind == kCUDA; }
  DeviceType kind;
  int8_t ordinal;
};
struct TensorOptions {
  TensorOptions();
  TensorOptions(Device device);
  TensorOptions(const DeviceType &args);
  TensorOptions(ScalarType dtype);
  template <class... Args> TensorOptions device(Args &&...args) const;
  TensorOptions dtype(std::optional<ScalarType> dtype) const;
  TensorOptions pinned_memory(std::optional<bool> pinned_memory) const;
  Device where;
  char rest[4];
};
TensorOptions dtype(ScalarType dtype);
struct TensorImpl { int64_t rank; };
[[noreturn]] void fail();
namespace cuda {
struct CUDAStream {
  operator cudaStream_t() const;
  cudaStream_t stream() const;
  int64_t device, id;
};
CUDAStream getCurrentCUDAStream(int8_t device_index = -1);
struct CUDAGuard { explicit CUDAGuard(Device device); ~CUDAGuard(); };
} // namespace cuda
} // namespace c10

namespace at {
using namespace c10;
namespace cuda { using namespace c10::cuda; }
template <class T, int N> struct TensorAccessor {
  TensorAccessor<T, N - 1> operator[](int64_t i);
  T *data, *shape;
};
template <class T> struct TensorAccessor<T, 1> {
  T &operator[](int64_t i);
  T *data, *shape;
};
struct TensorBase {
  int64_t dim() const { return impl->rank; }
  bool is_cuda() const;
  bool is_contiguous() const;
  Device device() const;
  TensorOptions options() const;
  ScalarType scalar_type() const;
  void *data_ptr() const;
  template <class T> T *data_ptr() const;
  template <class T, int N> TensorAccessor<T, N> accessor() const;
  TensorImpl *impl;
};
struct Tensor : TensorBase {
  Tensor();
  Tensor(const Tensor &other);
  Tensor &operator=(const Tensor &other);
  ~Tensor();
  Tensor to(TensorOptions options = {}, bool non_blocking = false) const;
  Tensor to(ScalarType dtype, bool non_blocking = false) const;
  Tensor cpu() const, cuda() const, pin_memory() const, contiguous() const, sum() const;
  Tensor view(IntArrayRef size) const, unfold(int64_t dimension, int64_t size, int64_t step) const;
  template <class T> T item() const;
};
Tensor empty_like(const Tensor &self, TensorOptions options = {});
Tensor zeros_like(const Tensor &self, TensorOptions options = {});
} // namespace at

namespace torch {
using namespace at;
constexpr auto kUInt8 = ScalarType::Byte, kInt8 = ScalarType::Char, kInt32 = ScalarType::Int,
               kFloat32 = ScalarType::Float;
Tensor empty(IntArrayRef size, TensorOptions options = {});
Tensor zeros(IntArrayRef size, TensorOptions options = {});
Tensor ones(IntArrayRef size, TensorOptions options = {});
Tensor full(IntArrayRef size, double fill_value, TensorOptions options = {});
Tensor from_blob(void *data, IntArrayRef sizes, const TensorOptions &options = TensorOptions());
} // namespace torch

#define TORCH_CHECK(holds, ...) if (__builtin_expect(static_cast<bool>(!(holds)), 0)) c10::fail()
#define AT_DISPATCH_FLOATING_TYPES(type, name, ...) \
  [&] { if (type != at::ScalarType::Float) c10::fail(); using scalar_t = float; return __VA_ARGS__(); }()
