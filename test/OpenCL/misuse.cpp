// Each misuse fails with its reason, and the correct twin beside it compiles.
// RUN: %python %S/Inputs/misuse.py %s %t/clang clang++ -std=c++17 -I%root/include
// RUN: %python %S/Inputs/misuse.py %s %t/gcc g++ -std=c++17 -I%root/include
// clang-format off

#include <memspace/opencl/opencl.hpp>

namespace ocl = memspace::opencl;

extern cl_command_queue queue;
extern cl_kernel kernel;
extern ocl::device_buffer<int> device;
extern ocl::pinned_buffer<int> pinned;
extern const ocl::device_buffer<int> constant;
extern ocl::read_mapping<int> in;
extern ocl::write_mapping<int> out;
extern ocl::read_write_mapping<int> both;
extern std::vector<int> host;
extern int x, *raw, array[4];

// CASES

// --- Dereferencing a buffer

// WRONG: x = device[0]
// RIGHT: auto m = device.map_read(); x = m[0]
// ERROR: only through a mapping

// WRONG: x = *pinned
// RIGHT: auto m = pinned.map_read(); x = *m.begin()
// ERROR: only through a mapping

// WRONG: for (int v : device) x += v
// RIGHT: for (int v : device.map_read()) x += v
// ERROR: only through a mapping

// WRONG: raw = pinned.data()
// RIGHT: raw = both.data()
// ERROR: only through a mapping

// --- Writing through a read mapping

// WRONG: in[0] = 1
// RIGHT: both[0] = 1
// ERROR: read-only|const value

// WRONG: in.copy_from(host)
// RIGHT: out.copy_from(host)
// ERROR: cannot copy into const elements or a read mapping

// WRONG: device.copy_to(in)
// RIGHT: device.copy_to(out)
// ERROR: cannot copy into const elements or a read mapping

// WRONG: auto m = constant.slice(0, 1).map_write()
// RIGHT: auto m = constant.slice(0, 1).map_read()
// ERROR: can be mapped only for reading

// --- Reading through a write mapping

// WRONG: x = out[0]
// RIGHT: x = both[0]
// ERROR: a write mapping cannot be read

// WRONG: out[0] = out[1]
// RIGHT: out[0] = in[1]
// ERROR: a write mapping cannot be read

// WRONG: for (int v : out) x += v
// RIGHT: for (auto v : out) v = x
// ERROR: a write mapping cannot be read

// WRONG: raw = out.data()
// RIGHT: raw = out.view().unchecked_data()
// ERROR: a write mapping cannot be read

// WRONG: out.copy_to(host)
// RIGHT: in.copy_to(host)
// ERROR: a write mapping cannot be read

// WRONG: both.copy_from(out.view())
// RIGHT: out.copy_from(both.view())
// ERROR: a write mapping cannot be read

// --- A view of a temporary mapping

// WRONG: auto v = device.map_read().view()
// RIGHT: auto v = in.view(); x = v[0]
// ERROR: a temporary mapping unmaps at once

// WRONG: auto v = device.map_write().subview(0, 1)
// RIGHT: auto v = out.subview(0, 1); v[0] = 1
// ERROR: a temporary mapping unmaps at once

// WRONG: raw = device.map_read_write().data()
// RIGHT: raw = both.data()
// ERROR: a temporary mapping unmaps at once

// WRONG: const int &r = device.map_read()[0]
// RIGHT: const int &r = in[0]; x = r
// ERROR: a temporary mapping unmaps at once

// WRONG: auto i = device.map_read().begin()
// RIGHT: auto i = in.begin(); x = *i
// ERROR: a temporary mapping unmaps at once

// --- Kernel arguments

// WRONG: ocl::set_arg(kernel, 0, raw)
// RIGHT: ocl::set_arg(kernel, 0, device)
// ERROR: a host pointer or range is not a kernel argument

// WRONG: ocl::set_args(kernel, x, host)
// RIGHT: ocl::set_args(kernel, x, std::array<int, 2>{})
// ERROR: a host pointer or range is not a kernel argument

// WRONG: ocl::launch(queue, kernel, 1, array)
// RIGHT: ocl::launch(queue, kernel, 1, array[0], pinned)
// ERROR: a host pointer or range is not a kernel argument

// WRONG: ocl::set_arg(kernel, 0, in.begin())
// RIGHT: ocl::set_arg(kernel, 0, in[0])
// ERROR: a host pointer or range is not a kernel argument

// WRONG: ocl::launch(queue, kernel, 1, both)
// RIGHT: ocl::launch(queue, kernel, 1, constant)
// ERROR: a mapping is not a kernel argument

// WRONG: ocl::set_arg(kernel, 0, out.view())
// RIGHT: ocl::set_arg(kernel, 0, device.get())
// ERROR: a mapping is not a kernel argument

// WRONG: ocl::set_arg(kernel, 0, device.slice(0, 1))
// RIGHT: ocl::set_arg(kernel, 0, ocl::local<int>{1})
// ERROR: a whole buffer, not a slice

// WRONG: ocl::set_arg(kernel, 0, std::move(device))
// RIGHT: ocl::set_arg(kernel, 0, std::move(x))
// ERROR: does not keep a temporary buffer alive

// --- Copies and owners

// WRONG: auto p = device.copy_from_async(std::vector<int>(4))
// RIGHT: auto p = device.copy_from_async(host)
// ERROR: would outlive this temporary

// WRONG: auto p = device.copy_to_async(pinned.map_write())
// RIGHT: auto p = device.copy_to_async(out.view())
// ERROR: would outlive this temporary

// WRONG: device.copy_from(std::vector<float>(4))
// RIGHT: device.copy_from(std::vector<int>(4))
// ERROR: the same element type

// WRONG: device.copy_from(raw)
// RIGHT: device.copy_from(array)
// ERROR: which has a size

// WRONG: device.copy_to(constant)
// RIGHT: constant.copy_to(device)
// ERROR: cannot copy into const elements

// WRONG: auto second = device
// RIGHT: auto second = std::move(device)
// ERROR: a buffer is moved

// WRONG: ocl::device_buffer<std::vector<int>> b
// RIGHT: ocl::device_buffer<std::array<int, 3>> b
// ERROR: trivially copyable
