// The DLPack protocol of Python's arrays: PyTorch, CuPy, JAX, NumPy and others. It uses only
// Python's C interface, so it serves pybind11, nanobind and plain extensions. Hold the GIL.
#ifndef MEMSPACE_INTEROP_PYTHON_HPP
#define MEMSPACE_INTEROP_PYTHON_HPP

#include <Python.h>

#include <memspace/interop/dlpack.hpp>

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

struct drop_reference {
  void operator()(PyObject *object) const noexcept { Py_DECREF(object); }
};
using python_object = std::unique_ptr<PyObject, drop_reference>;

/// Owns the result of a call to Python, or turns Python's exception into ours.
inline python_object checked_python(PyObject *result, const char *call) {
  if (result)
    return python_object(result);
  PyObject *type = nullptr, *value = nullptr, *trace = nullptr;
  PyErr_Fetch(&type, &value, &trace);
  PyErr_NormalizeException(&type, &value, &trace);
  const python_object fetched[] = {python_object(type), python_object(value), python_object(trace)};
  const python_object text(PyObject_Str(value));
  const char *const reason = text ? PyUnicode_AsUTF8AndSize(text.get(), nullptr) : nullptr;
  PyErr_Clear();
  fail(cudaErrorInvalidValue, call, reason);
}

template <class Managed>
inline constexpr const char *capsule_name =
    is_versioned<Managed> ? "dltensor_versioned" : "dltensor";
template <class Managed>
inline constexpr const char *used_capsule_name =
    is_versioned<Managed> ? "used_dltensor_versioned" : "used_dltensor";

/// Renaming the capsule tells it that the tensor has a new owner.
template <class Managed>
Managed *consume(PyObject *capsule) noexcept {
  auto *const tensor = static_cast<Managed *>(PyCapsule_GetPointer(capsule, capsule_name<Managed>));
  PyCapsule_SetName(capsule, used_capsule_name<Managed>);
  return tensor;
}

template <class Managed>
PyObject *to_capsule(const std::shared_ptr<const outgoing_tensor> &tensor) {
  Managed *const managed = to_managed<Managed>(tensor);
  PyObject *const capsule = PyCapsule_New(managed, capsule_name<Managed>, [](PyObject *self) {
    if (PyCapsule_IsValid(self, capsule_name<Managed>))
      call_deleter()(consume<Managed>(self));
  });
  if (!capsule)
    call_deleter()(managed);
  return capsule;
}

/// The protocol writes a stream as its handle, but has no null: 1 is the legacy default stream, and
/// 2 the per-thread one, as in CUDA's own cudaStreamLegacy and cudaStreamPerThread.
inline cudaStream_t explicit_stream(cudaStream_t stream) noexcept {
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
  return stream ? stream : cudaStreamPerThread;
#else
  return stream ? stream : cudaStreamLegacy;
#endif
}

/// The methods of what `to_python` returns. Their `self` is a capsule that holds the tensor.
struct python_exporter {
  using held = std::shared_ptr<const outgoing_tensor>;

  static held &tensor_of(PyObject *self) noexcept {
    return *static_cast<held *>(PyCapsule_GetPointer(self, nullptr));
  }
  static void destroy(PyObject *self) noexcept { delete &tensor_of(self); }

  static PyObject *device(PyObject *self, PyObject * /*nothing*/) noexcept {
    const DLDevice where = tensor_of(self)->description.device;
    return Py_BuildValue("(ii)", static_cast<int>(where.device_type), where.device_id);
  }

  static PyObject *dlpack(PyObject *self, PyObject *arguments, PyObject *keywords) noexcept try {
    const char *names[] = {"stream", "max_version", "dl_device", "copy", nullptr};
    PyObject *stream = Py_None, *version = Py_None, *target = Py_None, *copy = Py_None;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "|$OOOO", const_cast<char **>(names),
                                     &stream, &version, &target, &copy))
      return nullptr;
    const held &tensor = tensor_of(self);
    const DLDevice where = tensor->description.device;
    int major = 0, minor = 0, type = where.device_type, number = where.device_id;
    if ((version != Py_None && !PyArg_Parse(version, "(ii)", &major, &minor)) ||
        (target != Py_None && !PyArg_Parse(target, "(ii)", &type, &number)))
      return nullptr;
    const long long handle = stream == Py_None ? 0 : PyLong_AsLongLong(stream);
    if (PyErr_Occurred())
      return nullptr;
    if (copy == Py_True || type != where.device_type || number != where.device_id)
      return PyErr_Format(PyExc_BufferError, "a memspace tensor is shared, not copied");
    if (tensor->readonly && major < 1)
      return PyErr_Format(PyExc_BufferError, "a read-only tensor needs a consumer of DLPack 1.0");
    // -1 asks for no ordering.
    if (handle != -1)
      // NOLINTNEXTLINE(performance-no-int-to-ptr)
      tensor->order(handle ? reinterpret_cast<cudaStream_t>(handle) : cudaStreamLegacy);
    return major < 1 ? to_capsule<DLManagedTensor>(tensor)
                     : to_capsule<DLManagedTensorVersioned>(tensor);
  } catch (const std::exception &failure) {
    return PyErr_Format(PyExc_RuntimeError, "%s", failure.what());
  }

  static PyObject *make(held tensor) {
    static PyMethodDef methods[] = {
        {"__dlpack__", reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(dlpack)),
         METH_VARARGS | METH_KEYWORDS, nullptr},
        {"__dlpack_device__", device, METH_NOARGS, nullptr}};
    constexpr const char *call = "to_python";
    auto boxed = std::make_unique<held>(std::move(tensor));
    const python_object self = checked_python(PyCapsule_New(boxed.get(), nullptr, destroy), call);
    (void)boxed.release();
    const python_object types = checked_python(PyImport_ImportModule("types"), call);
    python_object made =
        checked_python(PyObject_CallMethod(types.get(), "SimpleNamespace", nullptr), call);
    for (PyMethodDef &method : methods) {
      const python_object bound = checked_python(PyCFunction_New(&method, self.get()), call);
      if (PyObject_SetAttrString(made.get(), method.ml_name, bound.get()) != 0)
        checked_python(nullptr, call);
    }
    return made.release();
  }
};

} // namespace detail

/// Shares the memory of any object that has `__dlpack__`, with the checks of `from_dlpack`. Work
/// that is queued on `used_on` from now on follows what the object's library has queued so far.
template <class T, class Space = device_space>
dlpack_tensor<T, Space> from_python(PyObject *array, stream_ref used_on = {}) {
  using detail::checked_python;
  constexpr const char *call = "from_python";
  // Asked first, because an array on the host refuses a stream with a less helpful message.
  const auto where = checked_python(PyObject_CallMethod(array, "__dlpack_device__", nullptr), call);
  int type = 0, number = 0;
  if (!PyArg_Parse(where.get(), "(ii)", &type, &number))
    checked_python(nullptr, call);
  detail::require_device<Space>(static_cast<DLDeviceType>(type));

  const auto stream = checked_python(detail::is_one_of<Space, device_space, managed_space>
                                         ? PyLong_FromVoidPtr(detail::explicit_stream(used_on))
                                         : Py_BuildValue(""),
                                     call);
  const auto method = checked_python(PyObject_GetAttrString(array, "__dlpack__"), call);
  const auto none = checked_python(PyTuple_New(0), call);
  auto keywords = checked_python(
      Py_BuildValue("{s:O,s:(ii)}", "stream", stream.get(), "max_version", 1, 0), call);
  PyObject *result = PyObject_Call(method.get(), none.get(), keywords.get());
  // The protocol's way to meet a producer from before DLPack 1.0.
  if (!result && PyErr_ExceptionMatches(PyExc_TypeError)) {
    PyErr_Clear();
    keywords = checked_python(Py_BuildValue("{s:O}", "stream", stream.get()), call);
    result = PyObject_Call(method.get(), none.get(), keywords.get());
  }
  const auto capsule = checked_python(result, call);
  if (PyCapsule_IsValid(result, detail::capsule_name<DLManagedTensorVersioned>))
    return from_dlpack<T, Space>(detail::consume<DLManagedTensorVersioned>(result), used_on);
  detail::require(PyCapsule_IsValid(result, detail::capsule_name<DLManagedTensor>) != 0, call,
                  "__dlpack__ returned no tensor");
  return from_dlpack<T, Space>(detail::consume<DLManagedTensor>(result), used_on);
}

/// A new reference to an object for `torch.from_dlpack`, `cupy.from_dlpack` and their like. It and
/// each array made from it own a moved buffer, or share a `shared_buffer`. Each consumer's stream
/// follows the work on `written_on` so far.
template <class Memory>
[[nodiscard]] PyObject *to_python(Memory &&memory, const tensor_shape &shape,
                                  stream_ref written_on = {}) {
  return detail::python_exporter::make(std::make_shared<const detail::outgoing_tensor>(
      detail::share_as(static_cast<Memory &&>(memory), shape, "to_python"), shape, written_on));
}

MEMSPACE_END_NAMESPACE

#endif
