// A fixture that runs a test on the first CPU and on the first GPU that OpenCL offers.
#ifndef MEMSPACE_TEST_UNIT_OPENCL_DEVICETEST_H
#define MEMSPACE_TEST_UNIT_OPENCL_DEVICETEST_H

#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <memspace/opencl/opencl.hpp>

#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <string>
#include <vector>

namespace ocl = memspace::opencl;

class DeviceTest : public testing::TestWithParam<cl_device_type> {
protected:
  void SetUp() override {
    cl_platform_id Platforms[16] = {};
    clGetPlatformIDs(16, Platforms, nullptr);
    for (cl_platform_id Platform : Platforms)
      if (Platform && !Device)
        clGetDeviceIDs(Platform, GetParam(), 1, &Device, nullptr);
    if (!Device)
      GTEST_SKIP() << "no OpenCL device of this type";
    // A context takes a GPU a large part of a second to create.
    static std::map<cl_device_id, cl_context> Shared;
    if (!Shared[Device])
      Shared[Device] = makeContext();
    Context = Shared[Device];
    Queue = makeQueue(Context);
  }

  void TearDown() override {
    for (cl_command_queue Made : Queues) {
      // The driver's threads must not still be at work when the process exits.
      EXPECT_EQ(clFinish(Made), CL_SUCCESS);
      EXPECT_EQ(clReleaseCommandQueue(Made), CL_SUCCESS);
    }
  }

  cl_context makeContext() {
    cl_int Code = CL_SUCCESS;
    cl_context Made = clCreateContext(nullptr, 1, &Device, nullptr, nullptr, &Code);
    ocl::check(Code, "clCreateContext");
    return Made;
  }

  cl_command_queue makeQueue(cl_context In, cl_command_queue_properties Properties = 0) {
    cl_int Code = CL_SUCCESS;
    cl_command_queue Made = clCreateCommandQueue(In, Device, Properties, &Code);
    ocl::check(Code, "clCreateCommandQueue");
    return Queues.emplace_back(Made);
  }

  /// Holds back the later commands of `Held` until the result is given to `openGate`.
  cl_event closeGate(cl_command_queue Held) {
    cl_event Gate = clCreateUserEvent(Context, nullptr);
    ocl::check(clEnqueueMarkerWithWaitList(Held, 1, &Gate, nullptr), "clEnqueueMarkerWithWaitList");
    return Gate;
  }

  static void openGate(cl_event Gate) {
    clSetUserEventStatus(Gate, CL_COMPLETE);
    clReleaseEvent(Gate);
  }

  cl_device_id Device = nullptr;
  cl_context Context = nullptr;
  cl_command_queue Queue = nullptr;

private:
  std::vector<cl_command_queue> Queues;
};

#define ON_EVERY_DEVICE(Suite, Fixture)                                                            \
  using Suite = Fixture;                                                                           \
  INSTANTIATE_TEST_SUITE_P(                                                                        \
      OpenCL, Suite, testing::Values(CL_DEVICE_TYPE_CPU, CL_DEVICE_TYPE_GPU),                      \
      [](const auto &Info) { return Info.param == CL_DEVICE_TYPE_CPU ? "Cpu" : "Gpu"; })

using Ints = std::vector<int>;

inline Ints countFrom(int First, std::size_t Count) {
  Ints Values(Count);
  std::iota(Values.begin(), Values.end(), First);
  return Values;
}

/// The code of the error that `Action` throws, or CL_SUCCESS.
template <class Function>
cl_int codeOf(Function Action) {
  try {
    (void)Action();
  } catch (const ocl::error &Error) {
    return Error.code();
  }
  return CL_SUCCESS;
}

#endif
