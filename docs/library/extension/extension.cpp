// A Python extension that scales an array on the GPU, in three ways.
#include <torch/csrc/utils/pybind.h>

#include <ATen/dlpack.h>
#include <ATen/ops/empty_like.h>
#include <c10/cuda/CUDAGuard.h>

#include <memspace/interop/python.hpp>
#include <memspace/interop/torch.hpp>
#include <memspace/memspace.hpp>

namespace ms = memspace;

void scale(ms::readonly_span<float> in, ms::device_span<float> out, float factor); // kernels.cu

static void run(ms::device_span<const float> in, ms::device_span<float> out, float factor,
                ms::stream_ref stream) {
  const auto blocks = static_cast<unsigned>((in.size() + 255) / 256);
  ms::launch(scale, {blocks, 256, 0, stream}, in, out, factor);
}

// PyTorch owns both sides. This is the fastest way, since nothing waits.
static at::Tensor scaled(const at::Tensor &x, float factor) {
  const auto in = ms::from_torch<const float>(x); // throws for another device, type or layout
  const c10::cuda::CUDAGuard guard(x.device());
  const at::Tensor y = at::empty_like(x);
  run(in, ms::from_torch<float>(y), factor, ms::torch_stream(x));
  return y;
}

// The tensor that is returned owns our buffer.
static at::Tensor scaled_into_buffer(const at::Tensor &x, float factor) {
  const auto in = ms::from_torch<const float>(x);
  const c10::cuda::CUDAGuard guard(x.device());
  const ms::stream_ref stream = ms::torch_stream(x);
  auto y = ms::device_buffer<float>::uninitialized(in.size(), stream);
  run(in, y, factor, stream);
  return ms::to_torch(std::move(y), x.sizes().vec(), stream);
}

// Any library's array, through DLPack, on a stream of our own.
static py::object scaled_array(py::handle array, float factor) {
  const ms::stream stream(cudaStreamNonBlocking);
  const auto x = ms::from_python<const float>(array.ptr(), stream);
  auto y = ms::device_buffer<float>::uninitialized(x.size(), stream);
  run(x, y, factor, stream);
  return py::reinterpret_steal<py::object>(ms::to_python(std::move(y), x.shape(), stream));
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) {
  module.def("scaled", scaled);
  module.def("scaled_into_buffer", scaled_into_buffer);
  module.def("scaled_array", scaled_array);
}
