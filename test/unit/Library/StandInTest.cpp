// What only the stand-in runtime can show: failing calls, a second device, and the calls made.
#include "StandIn/StandIn.h"
#include "Support.h"

#include <algorithm>
#include <climits>
#include <set>
#include <string>

void expectNothingLeaked() {
  EXPECT_EQ(standin::liveBlocks(), 0U);
  EXPECT_EQ(standin::liveHandles(), 0U);
}

namespace {

using StandIn = RuntimeTest;

bool wasCalled(const char *Name) {
  const std::vector<std::string> Calls = standin::takeCalls();
  return std::find(Calls.begin(), Calls.end(), Name) != Calls.end();
}

/// Runs `Scenario` once for each of its calls, with that call failing.
void failEachCall(const std::function<void()> &Scenario) {
  // When a release fails, or a context seems to be gone, nothing more can be done for a resource.
  const std::set<std::string> MayLeak{"cudaFree",         "cudaFreeHost",       "cudaFreeAsync",
                                      "cudaFreeArray",    "cudaHostUnregister", "cudaStreamDestroy",
                                      "cudaEventDestroy", "cudaMemPoolDestroy", "cuCtxGetId"};
  // A destructor makes these too, and must swallow their failure.
  const std::set<std::string> MayBeSilent{"cuCtxGetCurrent", "cuCtxSetCurrent",
                                          "cudaEventSynchronize", "cudaDeviceSynchronize"};
  Scenario();
  for (std::size_t Skip = 0;; ++Skip) {
    const std::size_t Before = standin::liveBlocks() + standin::liveHandles();
    std::string Reported;
    cudaError_t Code = cudaSuccess;
    standin::failCall("", Skip, cudaErrorLaunchFailure);
    try {
      Scenario();
    } catch (const ms::error &Error) {
      Reported = Error.call();
      Code = Error.code();
    }
    const std::string Failed = standin::stopFailing();
    if (Failed.empty()) {
      EXPECT_GT(Skip, 0U);
      return;
    }
    SCOPED_TRACE("call " + std::to_string(Skip) + ", " + Failed);
    EXPECT_EQ(cudaGetLastError(), cudaSuccess);
    ASSERT_EQ(cudaSetDevice(0), cudaSuccess);
    if (MayLeak.count(Failed))
      continue;
    EXPECT_EQ(standin::liveBlocks() + standin::liveHandles(), Before);
    if (!MayBeSilent.count(Failed)) {
      EXPECT_EQ(Code, cudaErrorLaunchFailure);
      // The typed cudaHostAlloc looks up the device side itself.
      EXPECT_TRUE(Reported == Failed ||
                  (Reported == "cudaHostAlloc" && Failed == "cudaHostGetDevicePointer"))
          << Reported;
    }
  }
}

/// Takes away what the failed releases of `failEachCall` left.
class Failure : public RuntimeTest {
  void TearDown() override {
    for (const int Device : {1, 0}) {
      ASSERT_EQ(cudaSetDevice(Device), cudaSuccess);
      ASSERT_EQ(cudaDeviceReset(), cudaSuccess);
    }
    standin::dropPools();
    RuntimeTest::TearDown();
  }
};

TEST_F(Failure, OfAnyCallOfAFactoryLeaksNothing) {
  const Ints Values = countFrom(0, 10000);
  failEachCall([&] {
    (void)ms::device_buffer<int>::from(Values, ms::on_device(1));
    (void)ms::device_buffer<int>::filled(10000, 7);
    ms::device_buffer<int>::zeros(4).resize(8);
    (void)ms::mapped_buffer<int>::from(Values);
    (void)ms::managed_buffer<int>::filled(4, 7);
    (void)ms::pitched_buffer<int>::filled(4, 4, 7);
    (void)ms::array_2d<int>::filled({4, 4}, 7);
  });
}

TEST_F(Failure, OfAnyCallOfAnAsynchronousCopyLeaksNothing) {
  failEachCall([] {
    Ints Values(4);
    const ms::stream Stream(ms::on_device(1));
    const ms::memory_pool Pool(Stream.context());
    ms::registration Locked(Values);
    auto Device = ms::device_buffer<int>::zeros(4, {Pool, Stream});
    Device.copy_from_async(Locked, Stream).wait();
    const ms::pending_copy Dropped = Device.copy_to_async(Locked, Stream);
    Stream.record().wait();
  });
}

TEST_F(StandIn, ACopyThatGetsNoHandleIsFinishedBeforeTheError) {
  auto Out = ms::pinned_buffer<int>::zeros(1);
  const auto Device = ms::device_buffer<int>::filled(1, 5);
  standin::failCall("cudaEventRecord");
  EXPECT_CODE(cudaErrorUnknown, Out.copy_from_async(Device));
  EXPECT_EQ(Out[0], 5);
}

TEST_F(StandIn, ADetachedCopyIsNotWaitedFor) {
  auto Out = ms::pinned_buffer<int>::zeros(1);
  const auto Device = ms::device_buffer<int>::filled(1, 5);
  ms::pending_copy Pending = Out.copy_from_async(Device);
  EXPECT_FALSE(Pending.ready());
  Pending.detach();
  EXPECT_EQ(Out[0], 0);
}

TEST_F(StandIn, ARefusedRequestMakesNoCall) {
  auto Device = ms::device_buffer<int>::zeros(2);
  (void)standin::takeCalls();
  EXPECT_REFUSED(Device.copy_from(Ints(3)));
  EXPECT_REFUSED(ms::device_buffer<int>::uninitialized(ms::rest / 2));
  EXPECT_EQ(ms::host_buffer<int>::filled(2, 1), Ints(2, 1));
  EXPECT_EQ(standin::takeCalls(), std::vector<std::string>());
}

TEST_F(StandIn, ADestructorKeepsTheCallersError) {
  int Stack = 0;
  {
    const auto Device = ms::device_buffer<int>::zeros(2);
    EXPECT_EQ(cudaFree(&Stack), cudaErrorInvalidValue);
  }
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidValue);
}

TEST_F(StandIn, OptionsReachTheRuntime) {
  const auto Portable = ms::pinned_buffer<int>::zeros(1, ms::portable);
  const auto Combined = ms::write_combined_buffer<int>::zeros(1);
  EXPECT_EQ(standin::hostFlags(Portable.data().get()), unsigned{cudaHostAllocPortable});
  EXPECT_EQ(standin::hostFlags(Combined.data().get()),
            unsigned{cudaHostAllocMapped | cudaHostAllocWriteCombined});
  const ms::stream Stream;
  (void)standin::takeCalls();
  (void)ms::device_buffer<int>::uninitialized(1, Stream);
  EXPECT_TRUE(wasCalled("cudaFreeAsync"));
}

void kernel(const int *, const int *) {}

TEST_F(StandIn, TheHostKeepsOffManagedMemoryWhileAKernelMayOwnIt) {
  const ms::stream Busy(cudaStreamNonBlocking);
  standin::setConcurrentManagedAccess(false);
  ms::launch(kernel, {1, 1, 0, Busy}, nullptr, nullptr);
  auto Zeros = ms::managed_buffer<int>::zeros(2);
  const auto Filled = ms::managed_buffer<int>::filled(2, 7);
  const auto Copied = ms::managed_buffer<int>::from({1, 2});
  Zeros.last(1).fill(9);
  EXPECT_TRUE(Zeros == (Ints{0, 9}) && Filled == Ints(2, 7) && Copied == (Ints{1, 2}));
  EXPECT_FALSE(Busy.ready());
  EXPECT_EQ(ms::managed_vector<int>(2, 5).back(), 5);
  standin::setConcurrentManagedAccess(true);
}

TEST_F(StandIn, ASecondDeviceDoesNotBecomeCurrent) {
  {
    auto There = ms::device_buffer<int>::filled(4, 7, ms::on_device(1));
    EXPECT_EQ(There.device(), 1);
    EXPECT_EQ(ms::device_buffer<int>::adopt(There.release()).device(), 1);
  }
  EXPECT_EQ(ms::context::current().device(), 0);
}

TEST_F(StandIn, ALaunchGoesWhereItsStreamOrDeviceBuffersAre) {
  const auto Here = ms::device_buffer<int>::zeros(1);
  const auto There = ms::device_buffer<int>::zeros(1, ms::on_device(1));
  const auto Managed = ms::managed_buffer<int>::zeros(1, ms::on_device(1));
  const ms::stream Stream(ms::on_device(1));
  const auto DeviceOf = [](ms::stream_ref On, const auto &First, const auto &Second) {
    ms::launch(kernel, {1, 1, 0, On}, First, Second);
    return standin::lastLaunchDevice();
  };
  EXPECT_EQ(DeviceOf({}, There, nullptr), 1);
  EXPECT_EQ(DeviceOf({}, There, Here), 0);
  EXPECT_EQ(DeviceOf(Stream, Here, Here), 1);
  EXPECT_EQ(DeviceOf({}, Managed, There.span()), 0);
  onNewThread([&] {
    EXPECT_EQ(DeviceOf({}, Managed, nullptr), 1);
    EXPECT_EQ(DeviceOf({}, Managed, Here), 0);
    EXPECT_EQ(currentContext(), nullptr);
  });
  EXPECT_EQ(ms::context::current().device(), 0);
}

void sizes(const int *, int, unsigned char, bool) {}
void stencil(int, ms::readonly_span<int>, int *, const int *) {}
struct StandardSpan {
  using element_type = int;
  using pointer = int *;
  static constexpr std::size_t extent = ms::rest; // NOLINT(readability-identifier-naming)
  StandardSpan(int *Start, std::size_t Count) : Start(Start), Count(Count) {}
  int *data() const { return Start; }
  std::size_t size() const { return Count; }
  bool empty() const { return Count == 0; }

  int *Start;
  std::size_t Count;
};
void spanned(StandardSpan) {}

/// What a launch says when it is refused, which must be before the kernel is queued.
template <class Kernel, class... Args>
std::string refusal(Kernel Function, Args &&...Arguments) {
  (void)standin::takeCalls();
  try {
    ms::launch(Function, {1, 1}, std::forward<Args>(Arguments)...);
  } catch (const ms::error &Error) {
    EXPECT_FALSE(wasCalled("cudaLaunchKernel"));
    const std::string Said = Error.what();
    return Said.substr(0, Said.rfind(" ("));
  }
  return wasCalled("cudaLaunchKernel") ? "" : "not launched";
}

TEST_F(StandIn, ALaunchRefusesAnIntegerThatDoesNotFit) {
  EXPECT_EQ(refusal(sizes, NULL, std::size_t{INT_MAX}, 255, 2), "");
  EXPECT_EQ(refusal(sizes, NULL, ms::rest, -1, 256L), "");
  EXPECT_EQ(refusal(sizes, NULL, 0xFFFFFFFFU, 0, 0), "");
  EXPECT_EQ(refusal(sizes, NULL, std::size_t{3} << 30, 0, 0),
            "launch: argument 2 is 3221225472, which its 32-bit parameter cannot hold");
  EXPECT_EQ(refusal(sizes, NULL, 0, -129, 0),
            "launch: argument 3 is -129, which its 8-bit parameter cannot hold");
  EXPECT_EQ(refusal(sizes, 8L, 0, 0, 0),
            "launch: argument 1 is an integer, and its parameter a pointer");
}

TEST_F(StandIn, ALaunchRefusesAnOutputInsideAReadOnlySpan) {
  auto Memory = ms::device_buffer<int>::zeros(8);
  const std::string Said =
      "launch: argument 3 can write memory that argument 2 reads as a readonly_span";
  EXPECT_EQ(refusal(stencil, 0, Memory, Memory, nullptr), Said);
  EXPECT_EQ(refusal(stencil, 0, Memory, Memory.last(1), nullptr), Said);
  EXPECT_EQ(refusal(stencil, 0, Memory.first(4), Memory.last(4), Memory), "");
  EXPECT_EQ(refusal(stencil, 0, Memory.last(4), Memory, nullptr), "");
  EXPECT_EQ(refusal(stencil, 0, Memory, Memory.first(0), nullptr), "");
}

TEST_F(StandIn, ALaunchRefusesAStandardSpanOfPageableMemory) {
  auto Memory = ms::device_buffer<int>::zeros(8);
  int Pageable = 0;
  EXPECT_EQ(refusal(spanned, Memory), "");
  EXPECT_EQ(refusal(spanned, StandardSpan(Memory.data().get(), 8)), "");
  EXPECT_EQ(refusal(spanned, StandardSpan(nullptr, 0)), "");
  EXPECT_EQ(refusal(spanned, StandardSpan(&Pageable, 1)),
            "launch: argument 1 is a span of pageable host memory; copy it to the device");
}

TEST_F(StandIn, ALaunchReportsItsOwnFailure) {
  standin::failCall("cudaLaunchKernel");
  ms::launch(kernel, {0, 1}, nullptr, nullptr);
  EXPECT_CODE(cudaErrorUnknown, ms::launch(kernel, {1, 1}, nullptr, nullptr));
}

} // namespace
