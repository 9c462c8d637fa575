// What the example extension cannot show: when memory is freed, and work that is slow to finish.
#include <torch/csrc/utils/pybind.h>

#include <ATen/dlpack.h>

#include <memspace/interop/python.hpp>
#include <memspace/interop/torch.hpp>
#include <memspace/memspace.hpp>

#include <chrono>
#include <thread>

namespace ms = memspace;

namespace {

int Live = 0;

const ms::stream &ownStream() {
  static const ms::stream Stream(cudaStreamNonBlocking);
  return Stream;
}

/// Zeros now, and `Value` on our own stream a while later.
ms::device_buffer<float> lateValues(std::size_t Count, float Value) {
  ++Live;
  auto Made = ms::device_buffer<float>::adopt(ms::device_buffer<float>::zeros(Count).release(),
                                              [](float *Raw) {
                                                --Live;
                                                cudaFree(Raw);
                                              });
  const auto Pause = [](void *) { std::this_thread::sleep_for(std::chrono::milliseconds(200)); };
  ms::check(cudaLaunchHostFunc(ownStream(), Pause, nullptr), "cudaLaunchHostFunc");
  Made.fill_async(Value, ownStream());
  return Made;
}

py::object steal(PyObject *Object) { return py::reinterpret_steal<py::object>(Object); }

template <class T, class Space = ms::device_space>
std::vector<T> read(py::handle Array) {
  return ms::from_python<const T, Space>(Array.ptr(), ownStream()).to_vector();
}

} // namespace

PYBIND11_MODULE(TORCH_EXTENSION_NAME, Module) {
  Module.def("live", [] { return Live; });
  Module.def("late_array",
             [] { return steal(ms::to_python(lateValues(6, 7), {2, 3}, ownStream())); });
  Module.def("late_tensor", [] { return ms::to_torch(lateValues(6, 7), {2, 3}, ownStream()); });
  Module.def("readonly_array", [] {
    const ms::shared_buffer Shared = ms::device_buffer<float>::from({1, 2});
    return steal(ms::to_python(Shared, {2}));
  });
  Module.def("host_array",
             [] { return steal(ms::to_python(ms::host_buffer<int>::from({1, 2}), {2})); });
  Module.def("managed_array",
             [] { return steal(ms::to_python(ms::managed_buffer<int>::from({1, 2}), {2})); });
  Module.def("pinned_tensor",
             [] { return ms::to_torch(ms::pinned_buffer<int>::from({1, 2}), {2}); });
  Module.def("read_floats", read<float>);
  Module.def("read_longs", read<std::int64_t>);
  Module.def("read_host_floats", read<float, ms::host_space>);
  Module.def("read_pinned_floats", read<float, ms::pinned_space>);
  Module.def("read_pinned_tensor", [](const at::Tensor &Tensor) {
    return ms::from_torch<const float, ms::pinned_space>(Tensor).to_vector();
  });
  using Held = ms::dlpack_tensor<float>;
  py::class_<Held>(Module, "Held")
      .def(py::init([](py::handle Array) { return ms::from_python<float>(Array.ptr()); }))
      .def("fill", [](Held &Self, float Value) { Self.fill(Value); });
}
