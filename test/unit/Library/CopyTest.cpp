// Copies between every kind of memory, and the streams and handles of asynchronous ones.
#include "Support.h"

#include <algorithm>
#include <tuple>

namespace {

using Copy = RuntimeTest;

/// Copies new values into `To` in each way that its type and that of `From` allow.
template <class Dst, class Src>
void expectCopies(Dst &To, Src &From, const ms::stream &Stream) {
  static int Round = 0;
  const auto Expect = [&](const auto &Transfer) {
    const Ints Values = countFrom(Round += 100, From.size());
    From.copy_from(Values);
    Transfer();
    EXPECT_EQ(To.to_vector(), Values);
  };
  Expect([&] { To.copy_from(From); });
  if constexpr (!std::is_same_v<typename Dst::space_type, ms::host_space> &&
                !std::is_same_v<typename Src::space_type, ms::host_space>)
    Expect([&] { From.copy_to_async(To, Stream).wait(); });
}

TEST_F(Copy, WorksBetweenEveryPair) {
  const auto OneOfEach = [](Ints &Pageable) {
    return std::make_tuple(ms::host_buffer<int>::zeros(12), ms::pinned_buffer<int>::zeros(12),
                           ms::mapped_buffer<int>::zeros(12), ms::device_buffer<int>::zeros(12),
                           ms::managed_buffer<int>::zeros(12), ms::registration(Pageable),
                           ms::pitched_buffer<int>::zeros(3, 4), ms::array_2d<int>::zeros({3, 4}));
  };
  Ints First(12), Second(12);
  auto Targets = OneOfEach(First);
  auto Sources = OneOfEach(Second);
  const ms::stream Stream;
  const auto FromEach = [&](auto &To) {
    std::apply([&](auto &...From) { (expectCopies(To, From, Stream), ...); }, Sources);
  };
  std::apply([&](auto &...To) { (FromEach(To), ...); }, Targets);
}

TEST_F(Copy, ASizeMismatchTouchesNothing) {
  auto Device = ms::device_buffer<int>::from({1, 2, 3});
  auto Pinned = ms::pinned_buffer<int>::zeros(4);
  Ints Short(2);
  EXPECT_REFUSED(Device.copy_from(Short));
  EXPECT_REFUSED(Device.copy_to(Short));
  EXPECT_REFUSED(Device.copy_from_async(Pinned));
  EXPECT_REFUSED(Device.copy_to_async(Pinned));
  EXPECT_REFUSED(ms::device_buffer<int>::from(Pinned.region().first(6)));
  EXPECT_TRUE(Device == (Ints{1, 2, 3}) && Pinned == Ints(4) && Short == Ints(2));
}

TEST_F(Copy, PartsMustNotOverlap) {
  auto Device = ms::device_buffer<int>::from({1, 2, 3, 4});
  EXPECT_REFUSED(Device.first(3).copy_from(Device.last(3)));
  Device.copy_from(Device);
  Device.first(2).copy_from(Device.last(2));
  EXPECT_EQ(Device, (Ints{3, 4, 3, 4}));
}

TEST_F(Copy, ManagedMemoryIsReadyWhenABlockingCallReturns) {
  auto Managed = ms::managed_buffer<int>::zeros(1 << 22);
  const auto Device = ms::device_buffer<int>::filled(1 << 22, 5);
  Managed.copy_from(Device);
  EXPECT_EQ(Managed.back(), 5);
  Managed.copy_from_async(Device).detach();
  Managed.fill(6);
  Managed.wait();
  EXPECT_EQ(Managed.back(), 6);
}

TEST_F(Copy, TheHandleWaitsPollsAndDetaches) {
  const ms::stream Stream;
  const auto Device = ms::device_buffer<int>::filled(1 << 22, 5);
  auto Out = ms::pinned_buffer<int>::zeros(1 << 22);
  {
    const ms::pending_copy Dropped = Out.copy_from_async(Device, Stream);
  }
  EXPECT_EQ(std::exchange(Out.back(), 0), 5);

  ms::pending_copy Pending = Out.copy_from_async(Device, Stream.get());
  while (!Pending.ready()) {
  }
  EXPECT_EQ(std::exchange(Out.back(), 0), 5);

  Pending = Out.copy_from_async(Device, Stream);
  Pending = {};
  EXPECT_EQ(std::exchange(Out.back(), 0), 5);

  Pending = Out.copy_from_async(Device, Stream);
  Pending.detach();
  EXPECT_TRUE(Pending.ready());
  Stream.wait();
  EXPECT_EQ(Out.back(), 5);
  EXPECT_TRUE(Out.first(0).copy_from_async(Device.first(0)).ready());
}

TEST_F(Copy, EventsOrderStreams) {
  const ms::stream Upload(cudaStreamNonBlocking);
  const ms::stream Download = ms::stream::adopt(ms::stream(cudaStreamNonBlocking).release());
  const auto In = ms::pinned_buffer<int>::filled(1 << 22, 5);
  auto Device = ms::device_buffer<int>::uninitialized(1 << 22);
  auto Out = ms::pinned_buffer<int>::zeros(1 << 22);
  ms::event Start = ms::event::adopt(ms::event().release());
  Start.record(Upload);
  const ms::pending_copy Uploading = Device.copy_from_async(In, Upload);
  Download.wait_for(Uploading.event());
  Device.copy_to_async(Out, Download).detach();
  const ms::event End = Download.record();
  End.wait();
  EXPECT_EQ(Out.back(), 5);
  EXPECT_TRUE(End.ready() && Download.ready());
  EXPECT_GT(End.milliseconds_since(Start), 0);
  EXPECT_REFUSED(ms::stream::adopt(cudaStreamPerThread));
}

TEST_F(Copy, TheRuntimesCallsTakeTypedPointers) {
  ms::device_ptr<int> Device;
  ms::pinned_ptr<int> Pinned;
  ms::managed_ptr<int> Managed;
  ASSERT_EQ(cudaMalloc(&Device, 8), cudaSuccess);
  ASSERT_EQ(cudaMallocHost(&Pinned, 8), cudaSuccess);
  ASSERT_EQ(cudaMallocManaged(&Managed, 8), cudaSuccess);
  int Raw = Pinned[0] = 7;
  EXPECT_EQ(cudaMemset(Device, 0, 8), cudaSuccess);
  EXPECT_EQ(cudaMemcpyAsync(Device + 1, Pinned, 4, cudaMemcpyHostToDevice), cudaSuccess);
  EXPECT_EQ(cudaMemcpy(Device, Pinned, 4, cudaMemcpyDeviceToHost), cudaErrorInvalidMemcpyDirection);
  EXPECT_EQ(cudaMemcpy2D(Managed, 4, Device, 4, 4, 2, cudaMemcpyDeviceToHost), cudaSuccess);
  EXPECT_EQ(cudaMemcpy(&Raw, Device, 4, cudaMemcpyDeviceToHost), cudaSuccess);
  EXPECT_EQ((Ints{Raw, Managed[0], Managed[1]}), (Ints{0, 0, 7}));
  EXPECT_EQ(cudaFree(Device), cudaSuccess);
  EXPECT_EQ(cudaFreeHost(Pinned), cudaSuccess);
  EXPECT_EQ(cudaFree(Managed), cudaSuccess);
}

} // namespace
