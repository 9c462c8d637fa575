#include "DeviceTest.h"

#include <array>
#include <chrono>
#include <thread>

namespace {

ON_EVERY_DEVICE(Transfer, DeviceTest);

TEST_P(Transfer, TakesAnyContiguousRange) {
  auto Data = ocl::device_buffer<int>::uninitialized(Queue, 3);
  const int Plain[] = {1, 2, 3};
  Data.copy_from(Plain);
  std::array<int, 3> Back{};
  Data.copy_to(Back);
  EXPECT_EQ(Back, (std::array<int, 3>{1, 2, 3}));
}

TEST_P(Transfer, SlicesOfSlicesAddTheirOffsets) {
  auto Data = ocl::device_buffer<int>::zeros(Queue, 6);
  const auto Source = ocl::pinned_buffer<int>::from(Queue, countFrom(10, 6));
  Data.slice(1, 4).slice(1, 2).copy_from(Source.slice(4, 2));
  Source.slice(1, 1).copy_to(Data.slice(5, 1));
  Data.slice(1, 1).copy_from(Ints{9});
  EXPECT_EQ(Data.to_vector(), (Ints{0, 9, 14, 15, 0, 11}));
  EXPECT_EQ(Data.slice(3, 2).to_vector(), (Ints{15, 0}));
  EXPECT_EQ(codeOf([&] { Data.slice(0, 3).copy_from(Data.slice(2, 3)); }), CL_MEM_COPY_OVERLAP);
}

TEST_P(Transfer, AWrongSizeTouchesNothing) {
  auto Data = ocl::device_buffer<int>::filled(Queue, 4, 1);
  auto Longer = ocl::device_buffer<int>::filled(Queue, 5, 3);
  Ints Shorter(3, 2);
  EXPECT_EQ(codeOf([&] { Data.copy_from(Shorter); }), CL_INVALID_VALUE);
  EXPECT_EQ(codeOf([&] { Data.copy_to(Shorter); }), CL_INVALID_VALUE);
  EXPECT_EQ(codeOf([&] { Data.copy_from(Longer); }), CL_INVALID_VALUE);
  EXPECT_EQ(codeOf([&] { Data.copy_to(Longer); }), CL_INVALID_VALUE);
  EXPECT_EQ(Data.to_vector(), Ints(4, 1));
  EXPECT_EQ(Longer.to_vector(), Ints(5, 3));
  EXPECT_EQ(Shorter, Ints(3, 2));
}

TEST_P(Transfer, StagesThroughAPinnedBuffer) {
  const Ints Input = countFrom(3, 1 << 20);
  auto Data = ocl::device_buffer<int>::uninitialized(Queue, Input.size());
  auto Staging = ocl::pinned_buffer<int>::uninitialized(Queue, Input.size());
  auto Host = Staging.map_read_write();
  Host.copy_from(Input);
  Data.copy_from_async(Host).wait();
  Host.copy_from(Ints(Input.size()));
  Data.slice(1, 2).copy_to_async(Host.subview(0, 2)).wait();
  EXPECT_EQ(Host[1], 5);
  EXPECT_EQ(Host[2], 0);
  EXPECT_TRUE(Data.to_vector() == Input);
}

TEST_P(Transfer, ANonBlockingCopyCanBePolled) {
  auto Data = ocl::device_buffer<int>::zeros(Queue, 4);
  auto Staging = ocl::pinned_buffer<int>::filled(Queue, 4, 8);
  const auto Host = Staging.map_read();
  cl_event Gate = closeGate(Queue);
  const auto Pending = Data.copy_from_async(Host);
  EXPECT_FALSE(Pending.ready());
  openGate(Gate);
  while (!Pending.ready())
    std::this_thread::yield();
  EXPECT_EQ(Data.to_vector(), Ints(4, 8));
}

TEST_P(Transfer, DroppingOrReplacingTheHandleWaits) {
  const auto Data = ocl::device_buffer<int>::filled(Queue, 4, 5);
  auto Staging = ocl::pinned_buffer<int>::zeros(Queue, 4);
  auto Host = Staging.map_read_write();
  for (const bool Replace : {false, true}) {
    Host[3] = 0;
    cl_event Gate = closeGate(Queue);
    std::thread Opener([Gate] {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      openGate(Gate);
    });
    if (auto Pending = Data.copy_to_async(Host); Replace) {
      Pending = {};
      EXPECT_EQ(Host[3], 5);
    }
    EXPECT_EQ(Host[3], 5);
    Opener.join();
  }
}

TEST_P(Transfer, ADetachedCopyRunsOn) {
  auto Data = ocl::device_buffer<int>::zeros(Queue, 4);
  const auto Source = ocl::device_buffer<int>::filled(Queue, 4, 2);
  cl_event Gate = closeGate(Queue);
  // This would never return if it waited.
  Data.copy_from_async(Source).detach();
  openGate(Gate);
  EXPECT_EQ(Data.to_vector(), Ints(4, 2));
}

TEST_P(Transfer, AFailureAfterQueueingIsReportedWithItsCause) {
  ocl::detail::handle<cl_event> Event;
  *Event.receiver() = clCreateUserEvent(Context, nullptr);
  ocl::pending_copy Pending(Event, "clEnqueueWriteBuffer");
  clSetUserEventStatus(Event.get(), CL_OUT_OF_RESOURCES);
  EXPECT_EQ(codeOf([&] { return Pending.ready(); }), CL_OUT_OF_RESOURCES);
  EXPECT_EQ(codeOf([&] { Pending.wait(); }), CL_OUT_OF_RESOURCES);
  EXPECT_TRUE(Pending.ready());
}

TEST_P(Transfer, AnotherQueueDoesNotWaitForTheFirst) {
  const auto Data = ocl::device_buffer<int>::filled(Queue, 4, 6);
  cl_command_queue Other = makeQueue(Context);
  cl_event Gate = closeGate(Queue);
  EXPECT_EQ(Data.on(Other).to_vector(), Ints(4, 6));
  openGate(Gate);
}

TEST_P(Transfer, KeepsItsOrderOnAnOutOfOrderQueue) {
  cl_command_queue Loose = makeQueue(Context, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  auto Data = ocl::device_buffer<int>::zeros(Loose, 4);
  const auto Source = ocl::device_buffer<int>::filled(Loose, 4, 1);
  auto Copy = ocl::device_buffer<int>::zeros(Loose, 4);
  cl_event Gate = clCreateUserEvent(Context, nullptr);
  ASSERT_EQ(clEnqueueCopyBuffer(Loose, Source.get(), Data.get(), 0, 0, 16, 1, &Gate, nullptr),
            CL_SUCCESS);
  auto Pending = Copy.copy_from_async(Data);
  // Time for the copy to overtake, if it can.
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  openGate(Gate);
  Pending.wait();
  EXPECT_EQ(Copy.to_vector(), Ints(4, 1));
}

} // namespace
