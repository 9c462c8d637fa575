#define CL_TARGET_OPENCL_VERSION 120
#include <memspace/opencl/opencl.hpp>

#include <cstdio>

namespace ocl = memspace::opencl;

int main() {
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  if (clGetPlatformIDs(1, &platform, nullptr) != CL_SUCCESS ||
      clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr) != CL_SUCCESS) {
    std::puts("no device");
    return 0;
  }
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
  std::printf("%d\n", ocl::device_buffer<int>::filled(queue, 4, 42).to_vector()[3]);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
}
