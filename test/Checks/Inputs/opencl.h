#pragma once
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdlib.h>
#include <string.h>

struct Device {
  cl_context context; cl_command_queue queue; cl_kernel copy;
  Device(cl_context c, cl_device_id id) : context(c), queue(clCreateCommandQueueWithProperties(c, id, nullptr, nullptr)) {
    const char *source = "kernel void copy(global float *out, global const float *in) { out[0] = in[0]; }";
    copy = clCreateKernel(clCreateProgramWithSource(c, 1, &source, nullptr, nullptr), "copy", nullptr);
  }
  cl_mem buffer(size_t bytes = 16) { return clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, nullptr); }
  float *map(cl_mem b, cl_map_flags flags, cl_bool blocking = CL_TRUE) {
    return (float *)clEnqueueMapBuffer(queue, b, blocking, flags, 0, 16, 0, nullptr, nullptr, nullptr);
  }
  void unmap(cl_mem b, void *p) { clEnqueueUnmapMemObject(queue, b, p, 0, nullptr, nullptr); }
  void bind(cl_mem out, cl_mem in) { clSetKernelArg(copy, 0, sizeof out, &out); clSetKernelArg(copy, 1, sizeof in, &in); }
  void run() { size_t one = 1; clEnqueueNDRangeKernel(queue, copy, 1, nullptr, &one, nullptr, 0, nullptr, nullptr); }
};
#define SCENARIO(name) void name(cl_context context, cl_device_id id, cl_mem other, float &sink)
