#include "Faults.h"

#include <memspace/memspace.hpp>
#include <memspace/staged.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <thread>
#include <vector>

namespace ms = memspace;
using Byte = unsigned char;
using Bytes = std::vector<Byte>;

static constexpr std::size_t Chunk = 32768;
/// Many turns of the ring below, and an odd end.
static constexpr std::size_t Large = (20 * Chunk) + 77;

static ms::staging_options smallRing(unsigned Threads = 4) { return {Threads, 3, Chunk, 1}; }

/// Has no period that a chunk or a page could share.
static Bytes pattern(std::size_t Size, unsigned Seed = 0) {
  Bytes Made(Size);
  for (Byte &Each : Made) {
    Seed = (Seed * 1664525U) + 1013904223U;
    Each = static_cast<Byte>(Seed >> 24);
  }
  return Made;
}

template <class Function>
static std::string failureOf(Function Action) {
  try {
    Action();
  } catch (const ms::error &Error) {
    return Error.what();
  }
  return "no failure";
}

static void expectRoundTrip(ms::staged_copier &Copier, std::size_t Size, unsigned Seed,
                            ms::stream_ref On = {}) {
  const Bytes Input = pattern(Size, Seed);
  auto Device = ms::device_buffer<Byte>::uninitialized(Size);
  Bytes Output(Size);
  Copier.copy(Device, Input, On);
  Copier.copy(Output, Device, On);
  EXPECT_TRUE(Output == Input) << Size << " bytes";
}

class Staged : public testing::Test {
protected:
  void SetUp() override {
    int Devices = 0;
    if (cudaGetDeviceCount(&Devices) != cudaSuccess || Devices == 0)
      GTEST_SKIP() << "no CUDA device";
    faults::reset();
  }
  void TearDown() override {
    EXPECT_EQ(faults::LiveEvents, 0);
    EXPECT_EQ(faults::LiveHostBlocks, 0);
  }
};

TEST_F(Staged, AnySizeAndAlignmentIsCopiedExactly) {
  // The host's stores are of another kind from eight threads on.
  for (const unsigned Threads : {2, 8}) {
    ms::staged_copier Copier(smallRing(Threads));
    for (const std::size_t Size : {std::size_t{0}, std::size_t{1}, Chunk / 2, Chunk - 1, Chunk,
                                   Chunk + 1, 3 * Chunk, (3 * Chunk) + 1, Large}) {
      for (const std::size_t Offset : {0, 1, 63}) {
        SCOPED_TRACE(testing::Message() << Threads << " threads, " << Size << " at " << Offset);
        const Bytes Input = pattern(Size + 128, 1);
        Bytes Expected = pattern(Size + 128, 2);
        auto Device = ms::device_buffer<Byte>::from(Expected);
        Copier.copy(Device.subspan(5, Size),
                    ms::host_span<const Byte>(Input).subspan(Offset, Size));
        std::copy_n(&Input[Offset], Size, &Expected[5]);
        EXPECT_TRUE(Device.to_vector() == Expected);

        Bytes Output = Expected = pattern(Size + 128, 3);
        Copier.copy(ms::host_span<Byte>(Output).subspan(Offset, Size), Device.subspan(5, Size));
        std::copy_n(&Input[Offset], Size, &Expected[Offset]);
        EXPECT_TRUE(Output == Expected);
      }
    }
  }
}

TEST_F(Staged, TheDefaultRingIsBoundedAndReused) {
  ms::staged_copier Copier({2});
  for (const std::size_t Size : {(4 << 20) + 1, (37 << 20) + 3})
    expectRoundTrip(Copier, Size, 1);
  EXPECT_EQ(faults::calls("cudaHostAlloc"), 1U);
  EXPECT_EQ(faults::calls("cudaMemcpy"), 0U);
}

TEST_F(Staged, WhatStagingWouldNotSpeedUpIsOneCall) {
  ms::staged_copier Copier({4, 3, Chunk, Large});
  ms::staged_copier Alone(smallRing(1));
  const ms::stream Stream;
  auto Device = ms::device_buffer<Byte>::uninitialized(Large);
  const auto CallsFor = [&](ms::staged_copier &Used, const auto &Source, ms::stream_ref On) {
    Device.fill(0);
    faults::reset();
    Used.copy(Device.first(Source.size()), Source, On);
    const unsigned Calls = faults::calls("cudaMemcpy") + faults::calls("cudaMemcpyAsync");
    EXPECT_TRUE(Device.first(Source.size()).to_vector() == pattern(Source.size()));
    return Calls;
  };
  Bytes Input = pattern(Large);
  for (const ms::stream_ref On : {ms::stream_ref(), ms::stream_ref(Stream)}) {
    EXPECT_EQ(CallsFor(Copier, Input, On), 21U);
    EXPECT_EQ(CallsFor(Copier, pattern(Large - 1), On), 1U);
    EXPECT_EQ(CallsFor(Alone, Input, On), 1U);
    EXPECT_EQ(CallsFor(Copier, ms::pinned_buffer<Byte>::from(Input), On), 1U);
    const ms::registration Locked(Input);
    EXPECT_EQ(CallsFor(Copier, Input, On), 1U);
  }
}

TEST_F(Staged, ItFollowsEarlierWorkOnTheStream) {
  ms::staged_copier Copier({4, 3, Chunk, 100});
  const ms::stream Stream(cudaStreamNonBlocking);
  for (const std::size_t Size : {std::size_t{99}, Large}) {
    const auto Earlier = ms::pinned_buffer<Byte>::from(pattern(Size, 1));
    auto Device = ms::device_buffer<Byte>::uninitialized(Size);
    const auto QueueSlowWrite = [&] {
      const auto Sleep = [](void *) { std::this_thread::sleep_for(std::chrono::milliseconds(20)); };
      ASSERT_EQ(cudaLaunchHostFunc(Stream.get(), Sleep, nullptr), cudaSuccess);
      Device.copy_from_async(Earlier, Stream).detach();
    };
    Bytes Output(Size);
    QueueSlowWrite();
    Copier.copy(Output, Device, Stream);
    EXPECT_TRUE(Output == pattern(Size, 1));

    QueueSlowWrite();
    Copier.copy(Device, pattern(Size, 2), Stream);
    Stream.wait();
    EXPECT_TRUE(Device.to_vector() == pattern(Size, 2));
  }
}

TEST_F(Staged, ItReadsTheSourceOnlyAfterEarlierWorkHasWrittenIt) {
  ms::staged_copier Copier(smallRing());
  const ms::stream Stream(cudaStreamNonBlocking);
  auto Device = ms::device_buffer<Byte>::uninitialized(Large);
  Bytes Input(Large);
  const auto Produce = [](void *Data) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    std::copy_n(pattern(Large).begin(), Large, static_cast<Byte *>(Data));
  };
  ASSERT_EQ(cudaLaunchHostFunc(Stream.get(), Produce, Input.data()), cudaSuccess);
  Copier.copy(Device, Input, Stream);
  EXPECT_TRUE(Device.to_vector() == pattern(Large));
}

TEST_F(Staged, ThreadsShareOneCopier) {
  ms::staged_copier Copier(smallRing());
  std::vector<std::future<void>> Users;
  for (unsigned User = 0; User < 4; ++User) {
    Users.push_back(std::async(std::launch::async, [&Copier, User] {
      const ms::stream Stream(cudaStreamNonBlocking);
      for (unsigned Turn = 0; Turn < 5; ++Turn)
        expectRoundTrip(Copier, Large - User, (User * 10) + Turn,
                        User == 0 ? ms::stream_ref() : ms::stream_ref(Stream));
    }));
  }
  for (std::future<void> &User : Users)
    User.get();
}

TEST_F(Staged, AThreadWithoutAContextReachesEveryDevice) {
  ms::staged_copier Copier(smallRing());
  int Devices = 0;
  ASSERT_EQ(cudaGetDeviceCount(&Devices), cudaSuccess);
  for (int Index = 0; Index < Devices; ++Index) {
    auto Device = ms::device_buffer<Byte>::uninitialized(Large, ms::on_device(Index));
    const ms::stream Stream(ms::on_device(Index));
    Bytes Output(Large);
    std::async(std::launch::async, [&] {
      Copier.copy(Device, pattern(Large, Index));
      Copier.copy(Output, Device.span(), Stream);
    }).get();
    EXPECT_TRUE(Output == pattern(Large, Index));
  }
}

TEST_F(Staged, ACopierThatOutlivesItsContextThrows) {
  ms::staged_copier Copier(smallRing());
  ASSERT_EQ(cudaDeviceReset(), cudaSuccess);
  // The reset released it.
  --faults::LiveHostBlocks;
  auto Device = ms::device_buffer<Byte>::uninitialized(Large);
  EXPECT_NE(failureOf([&] { Copier.copy(Device, pattern(Large)); }).find("destroyed"),
            std::string::npos);
}

TEST_F(Staged, AFailureAtAnyStepIsReportedAndLeavesNothingBehind) {
  ms::staged_copier Copier(smallRing());
  const ms::stream Stream;
  auto Device = ms::device_buffer<Byte>::zeros(Large);
  const std::pair<std::string, unsigned> Steps[] = {
      {"cudaStreamSynchronize", 1},    {"cudaMemcpyAsync", 1}, {"cudaMemcpyAsync", 9},
      {"cudaMemcpyAsync", 21},         {"cudaEventRecord", 1}, {"cudaEventRecord", 21},
      {"cudaEventCreateWithFlags", 1}, {"cudaEventQuery", 1},  {"cudaEventQuery", 21},
      {"cudaEventCreateWithFlags", 3}};
  for (const auto &[Function, Nth] : Steps) {
    for (const bool ToDevice : {true, false}) {
      SCOPED_TRACE(testing::Message() << Function << " " << Nth << (ToDevice ? " up" : " down"));
      Bytes Host = pattern(Large);
      faults::failAt(Function, Nth);
      const std::string Said = failureOf([&] {
        ToDevice ? Copier.copy(Device, Host, Stream) : Copier.copy(Host, Device, Stream);
      });
      EXPECT_EQ(Said.substr(0, Said.find(':')), Function);
      EXPECT_TRUE(Stream.ready());
      EXPECT_EQ(faults::LiveEvents, 0);
      expectRoundTrip(Copier, Large, Nth, Stream);
    }
  }
}

TEST_F(Staged, ACopyPastTheAllocationFailsAndLeavesNoErrorForTheCaller) {
  ms::staged_copier Copier(smallRing());
  auto Device = ms::device_buffer<Byte>::uninitialized((5 * Chunk) + 512);
  const ms::device_span<Byte> TooLong(Device.data(), Large);
  EXPECT_NE(failureOf([&] { Copier.copy(TooLong, pattern(Large)); }).find("InvalidValue"),
            std::string::npos);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  expectRoundTrip(Copier, Large, 1);
}

TEST_F(Staged, SizesThatDifferAreRefusedBeforeAnythingIsCopied) {
  ms::staged_copier Copier(smallRing());
  auto Device = ms::device_buffer<Byte>::uninitialized(Large);
  EXPECT_THROW(Copier.copy(Device, pattern(Large + 1)), ms::error);
  EXPECT_EQ(faults::calls("cudaMemcpy") + faults::calls("cudaMemcpyAsync"), 0U);
}

TEST_F(Staged, ACopierThatCannotBeMadeSaysWhy) {
  const auto Make = [](ms::staging_options Options) {
    return failureOf([&] { const ms::staged_copier Copier(Options); });
  };
  EXPECT_NE(Make({2, 1}).find("2 to 32 chunks"), std::string::npos);
  EXPECT_NE(Make({2, 33}).find("2 to 32 chunks"), std::string::npos);
  EXPECT_NE(Make({2, 2, 0}).find("multiple of 4096"), std::string::npos);
  EXPECT_NE(Make({2, 2, 4097}).find("multiple of 4096"), std::string::npos);
  EXPECT_NE(Make({2, 4, std::size_t{1} << 62}).find("overflows"), std::string::npos);
  EXPECT_NE(Make({~0U}).find("at most 256 threads"), std::string::npos);
  faults::failAt("cudaHostAlloc", 1);
  EXPECT_NE(Make(smallRing()).find("cudaHostAlloc"), std::string::npos);
}
