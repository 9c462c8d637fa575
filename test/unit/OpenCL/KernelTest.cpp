#include "DeviceTest.h"

#include <cstdint>
#include <utility>

namespace {

class WithKernel : public DeviceTest {
protected:
  void SetUp() override {
    DeviceTest::SetUp();
    if (IsSkipped())
      return;
    // Reverses each work-group's elements and scales them.
    const char *Source = R"(
      kernel void reverse(global int *out, global const int *in, int factor, local int *tile) {
        size_t at = get_global_id(1) * get_global_size(0) + get_global_id(0);
        tile[get_local_id(0)] = in[at];
        barrier(CLK_LOCAL_MEM_FENCE);
        out[at] = factor * tile[get_local_size(0) - 1 - get_local_id(0)];
      })";
    static std::map<cl_context, cl_program> Built;
    cl_program &Program = Built[Context];
    if (!Program) {
      Program = clCreateProgramWithSource(Context, 1, &Source, nullptr, nullptr);
      ocl::check(clBuildProgram(Program, 0, nullptr, "", nullptr, nullptr), "clBuildProgram");
    }
    Reverse = clCreateKernel(Program, "reverse", nullptr);
    In = ocl::pinned_buffer<int>::from(Queue, Ints{1, 2, 3, 4});
    Out = ocl::device_buffer<int>::zeros(Queue, 4);
  }

  void TearDown() override {
    if (Reverse)
      clReleaseKernel(Reverse);
    DeviceTest::TearDown();
  }

  void launch(const ocl::work_size &Work) {
    ocl::launch(Queue, Reverse, Work, Out, std::as_const(In), 10, ocl::local<int>{4});
  }

  cl_kernel Reverse = nullptr;
  ocl::pinned_buffer<int> In;
  ocl::device_buffer<int> Out;
};

ON_EVERY_DEVICE(Kernel, WithKernel);

TEST_P(Kernel, LaunchPassesBuffersValuesAndLocalMemory) {
  launch({4, 2});
  EXPECT_EQ(Out.to_vector(), (Ints{20, 10, 40, 30}));
}

TEST_P(Kernel, LaunchesInTwoDimensions) {
  launch({{2, 2}, {2, 1}});
  EXPECT_EQ(Out.to_vector(), (Ints{20, 10, 40, 30}));
  EXPECT_EQ(codeOf([&] { launch({{2, 2}, 2}); }), CL_INVALID_WORK_DIMENSION);
}

TEST_P(Kernel, NoWorkItemsRunNothing) {
  launch(0);
  EXPECT_EQ(Out.to_vector(), Ints(4, 0));
}

TEST_P(Kernel, ArgumentsCanBeSetForTheUsersOwnLaunch) {
  ocl::set_args(Reverse, Out.get(), In, 10, ocl::local<int>{2});
  ocl::set_arg(Reverse, 2, -1);
  const std::size_t Global = 4, Group = 2;
  ASSERT_EQ(
      clEnqueueNDRangeKernel(Queue, Reverse, 1, nullptr, &Global, &Group, 0, nullptr, nullptr),
      CL_SUCCESS);
  EXPECT_EQ(Out.to_vector(), (Ints{-2, -1, -4, -3}));
}

TEST_P(Kernel, WrongArgumentsAreErrors) {
  EXPECT_EQ(codeOf([&] { ocl::set_args(Reverse, Out, In); }), CL_INVALID_KERNEL_ARGS);
  EXPECT_EQ(codeOf([&] { ocl::set_arg(Reverse, 3, ocl::local<int>{(SIZE_MAX / 4) + 2}); }),
            CL_INVALID_ARG_SIZE);
  try {
    ocl::set_arg(Reverse, 2, 1.0);
    FAIL() << "a double was accepted for an int";
  } catch (const ocl::error &Error) {
    EXPECT_STREQ(Error.what(), "clSetKernelArg: CL_INVALID_ARG_SIZE (-51): argument 2");
  }
}

TEST_P(Kernel, AMappedBufferIsRefusedUnlessBothSidesOnlyRead) {
  {
    const auto Result = Out.map_read();
    EXPECT_EQ(codeOf([&] { launch({4, 2}); }), CL_INVALID_OPERATION);
  }
  {
    const auto Input = In.map_write();
    EXPECT_EQ(codeOf([&] { launch({4, 2}); }), CL_INVALID_OPERATION);
  }
  const auto Input = In.map_read();
  launch({4, 2});
  EXPECT_EQ(Out.to_vector(), (Ints{20, 10, 40, 30}));
}

} // namespace
