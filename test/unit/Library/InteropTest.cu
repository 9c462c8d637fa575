// Thrust, CUB, cuBLAS, and the spans of libcu++.
#include "Support.h"

#include <memspace/interop/cub.hpp>
#include <memspace/interop/thrust.hpp>

#include <cub/device/device_reduce.cuh>
#include <cublas_v2.h>
#include <thrust/execution_policy.h>
#include <thrust/sequence.h>

#if __has_include(<cuda/std/mdspan>)
#include <cuda/std/span>
#include <memspace/interop/mdspan.hpp>
#endif

namespace {

using Interop = RuntimeTest;

TEST_F(Interop, ThrustWorksBothWays) {
  auto Device = ms::device_buffer<int>::zeros(3);
  thrust::sequence(ms::thrust_begin(Device), ms::thrust_end(Device), 1);
  thrust::device_vector<int> Vector(3);
  Device.copy_to(ms::from_thrust(Vector));
  EXPECT_EQ(static_cast<int>(Vector[2]), 3);
  EXPECT_EQ(ms::from_thrust(ms::thrust_begin(Device.data())), Device.data());
}

TEST_F(Interop, ThrustTakesTypedPointersWithADevicePolicy) {
  auto Device = ms::device_buffer<int>::zeros(3);
  thrust::sequence(thrust::device, Device.begin(), Device.end(), 1);
  EXPECT_EQ(Device, countFrom(1, 3));
}

TEST_F(Interop, CubGetsItsScratchMemory) {
  const ms::stream Stream;
  const auto In = ms::device_buffer<int>::filled(100000, 2);
  auto Sum = ms::mapped_buffer<int>::zeros(1);
  ms::run_cub(
      [&](void *Scratch, std::size_t &Bytes) {
        return cub::DeviceReduce::Sum(Scratch, Bytes, ms::cub_iterator(In), ms::cub_iterator(Sum),
                                      100000, Stream.get());
      },
      Stream);
  EXPECT_EQ(Sum, Ints{200000});
  auto Other = ms::mapped_buffer<int>::zeros(1);
  EXPECT_EQ(ms::cub_double_buffer(Sum, Other).Alternate(), Other.device_side().data().get());
  Other.reset();
  EXPECT_REFUSED(ms::cub_double_buffer(Sum, Other));
}

TEST_F(Interop, ABatchedCallTakesTablesOfTypedPointers) {
  auto Values = ms::device_buffer<float>::from({2, 3, 0, 0});
  using Table = ms::device_buffer<ms::device_ptr<float>>;
  const auto In = Table::from({Values.data(), Values.data() + 1});
  const auto Out = Table::from({Values.data() + 2, Values.data() + 3});
  const float One = 1, Zero = 0;
  cublasHandle_t Handle = nullptr;
  ASSERT_EQ(cublasCreate(&Handle), CUBLAS_STATUS_SUCCESS);
  EXPECT_EQ(cublasSgemmBatched(Handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &One, In, 1, In, 1, &Zero,
                               Out, 1, 2),
            CUBLAS_STATUS_SUCCESS);
  EXPECT_EQ(Values, (std::vector<float>{2, 3, 4, 9}));
  EXPECT_EQ(cublasDestroy(Handle), CUBLAS_STATUS_SUCCESS);
}

#if __has_include(<cuda/std/mdspan>)
__global__ void countDown(cuda::std::span<int> Values) {
  Values[threadIdx.x] = static_cast<int>(Values.size() - threadIdx.x);
}

TEST_F(Interop, AKernelTakesAStandardSpan) {
  auto Device = ms::device_buffer<int>::zeros(3);
  ms::launch(countDown, {1, 3}, Device);
  countDown<<<1, 1>>>(ms::kernel_arg(Device.first(1)));
  EXPECT_EQ(Device, (Ints{1, 2, 1}));
}

// What `launch` asks of a parameter.
static_assert(!ms::detail::holds_host_memory<ms::device_mdspan<int, 2>>);
static_assert(ms::detail::holds_host_memory<decltype(ms::to_mdspan(ms::pinned_span<int>(), 0))>);

template <class View>
__global__ void number(View Matrix) {
  Matrix(threadIdx.y, threadIdx.x) = 10 * threadIdx.y + threadIdx.x;
}

TEST_F(Interop, MdspanViewsLinearAndPitchedMemory) {
  const Ints Numbered{0, 1, 10, 11, 20, 21};
  auto Linear = ms::device_buffer<int>::zeros(6);
  auto Pitched = ms::pitched_buffer<int>::zeros(2, 3);
  ms::launch(number<ms::device_mdspan<int, 2>>, {1, {2, 3}}, ms::to_mdspan(Linear, 3, 2));
  number<<<1, dim3(2, 3)>>>(ms::to_mdspan(Pitched));
  EXPECT_EQ(Linear, Numbered);
  EXPECT_EQ(Pitched, Numbered);
  EXPECT_EQ(ms::to_mdspan(Numbered, 3, 2)(2, 1), 21);
  EXPECT_REFUSED(ms::to_mdspan(Linear, 4, 2));
}
#endif

} // namespace
