// OpenCL's C++ bindings are followed down to the C calls.
// REQUIRES: opencl-bindings
// RUN: %verify %s
#define CL_HPP_TARGET_OPENCL_VERSION 300
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>
#include <vector>

float afterUnmap(cl::Context &context, cl::CommandQueue &queue) {
  cl::Buffer buffer(context, CL_MEM_READ_WRITE, 16);
  auto *view = static_cast<float *>(queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ, 0, 16));
  queue.enqueueUnmapMemObject(buffer, view);
  return *view; // expect: memspace-use-after-unmap
}

float beforeTheRead(cl::Context &context, cl::CommandQueue &queue) {
  cl::Buffer buffer(context, CL_MEM_READ_WRITE, 16);
  std::vector<float> out(4);
  queue.enqueueReadBuffer(buffer, CL_FALSE, 0, 16, out.data());
  float first = out[0]; // expect: memspace-unsynchronized-access
  queue.finish();
  return first;
}

// Correct code.
float copiesAndEvents(cl::Context &context, cl::CommandQueue &queue, cl::Program &program) {
  std::vector<float> values(4);
  std::vector<cl::Buffer> all{cl::Buffer(context, values.begin(), values.end(), false)};
  cl::Buffer buffer = all[0];
  all.clear();
  cl::KernelFunctor<cl::Buffer, int>(program, "scale")(cl::EnqueueArgs(queue, cl::NDRange(4)), buffer, 2).wait();
  std::vector<cl::Event> done(1);
  queue.enqueueReadBuffer(buffer, CL_FALSE, 0, 16, values.data(), nullptr, &done[0]);
  cl::WaitForEvents(done);
  return values[0];
}
