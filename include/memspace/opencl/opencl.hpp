// Typed OpenCL buffers, mappings and kernel arguments. Needs OpenCL 1.2, and no CUDA.
#ifndef MEMSPACE_OPENCL_OPENCL_HPP
#define MEMSPACE_OPENCL_OPENCL_HPP

// IWYU pragma: begin_exports
#include <memspace/opencl/buffer.hpp>
#include <memspace/opencl/error.hpp>
#include <memspace/opencl/kernel.hpp>
#include <memspace/opencl/mapping.hpp>
#include <memspace/opencl/pending.hpp>
#include <memspace/opencl/slice.hpp>
#include <memspace/opencl/view.hpp>
// IWYU pragma: end_exports

#endif
