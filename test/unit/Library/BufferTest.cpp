// Making, filling, comparing, moving and releasing buffers of every space.
#include "Support.h"

#include <algorithm>
#include <array>
#include <list>
#include <sstream>

namespace {

template <class Space>
struct BufferIn : RuntimeTest {
  using Buffer = ms::basic_buffer<int, Space>;
};
using Spaces = testing::Types<ms::host_space, ms::pinned_space, ms::mapped_space, ms::device_space,
                              ms::managed_space>;
TYPED_TEST_SUITE(BufferIn, Spaces, );

TYPED_TEST(BufferIn, FactoriesSetTheContents) {
  using Buffer = typename TestFixture::Buffer;
  EXPECT_EQ(Buffer::uninitialized(5).size_bytes(), 5 * sizeof(int));
  EXPECT_EQ(Buffer::zeros(3).to_vector(), Ints(3));
  EXPECT_EQ(Buffer::filled(3, 7).to_vector(), Ints(3, 7));
  EXPECT_EQ(Buffer::from(Buffer::from({1, 2})).to_vector(), (Ints{1, 2}));
  EXPECT_TRUE(Buffer::zeros(0).empty() && Buffer::filled(0, 7).empty() &&
              Buffer::from(Ints()) == Buffer());
  EXPECT_REFUSED(Buffer::uninitialized(ms::rest / sizeof(int) + 2));
}

TYPED_TEST(BufferIn, OwnershipMoves) {
  using Buffer = typename TestFixture::Buffer;
  Buffer First = Buffer::from({1, 2});
  const auto Address = First.data();
  Buffer Second = Buffer::zeros(9);
  Second = Buffer(std::move(First));
  Buffer &Alias = Second;
  Second = std::move(Alias);
  const auto Released = Second.release();
  EXPECT_TRUE(First.empty() && Second.empty()); // NOLINT(bugprone-use-after-move)
  const Buffer Third = Buffer::adopt(Released);
  EXPECT_TRUE(Third.data() == Address && Third.context() == Second.context());
  EXPECT_EQ(Third.to_vector(), (Ints{1, 2}));
}

TYPED_TEST(BufferIn, ResizeKeepsWhatFitsAndZerosTheRest) {
  typename TestFixture::Buffer Memory;
  Memory.resize(2);
  Memory.store(1, 7);
  Memory.resize(3);
  EXPECT_EQ(Memory, (Ints{0, 7, 0}));
  EXPECT_REFUSED(Memory.resize(ms::rest / 2));
  Memory.resize(2);
  EXPECT_EQ(Memory, (Ints{0, 7}));
  Memory.resize(0);
  EXPECT_EQ(Memory.data(), nullptr);
}

TYPED_TEST(BufferIn, OneElementIsReadAndWritten) {
  auto Memory = TestFixture::Buffer::from({1, 2, 3});
  int Value = 0;
  Memory.last(1).copy_to(Value);
  Memory.first(1).copy_from(Value + 1);
  Memory.span().store(1, Memory.span().load(0) * 2);
  EXPECT_EQ(Memory.load(1), 8);
  EXPECT_EQ(Memory, (Ints{4, 8, 3}));
  EXPECT_REFUSED(Memory.load(3));
  EXPECT_REFUSED(Memory.copy_to(Value));
}

using Buffer = RuntimeTest;

template <std::size_t Size, class Space>
void expectFill(std::size_t Count) {
  using Element = std::array<unsigned char, Size>;
  Element Value;
  for (std::size_t I = 0; I < Size; ++I)
    Value[I] = static_cast<unsigned char>(I + 1);
  auto Memory = ms::basic_buffer<Element, Space>::zeros(Count + 2);
  Memory.subspan(1, Count).fill(Value);
  std::vector<Element> Expected(Count + 2, Value);
  Expected.front() = Expected.back() = {};
  EXPECT_TRUE(Memory == Expected) << Count << " elements of " << Size << " bytes";
  if constexpr (Size < 100) {
    const ms::stream Stream;
    Value[0] = Value[Size / 2];
    Memory.subspan(1, Count).fill_async(Value, Stream);
    std::fill(Expected.begin() + 1, Expected.end() - 1, Value);
    Value = {};
    EXPECT_TRUE(Memory == Expected) << Count << " queued elements of " << Size << " bytes";
  }
}

TEST_F(Buffer, FillTakesElementsOfAnySize) {
  for (const std::size_t Count : {0, 1, 2048, 2049, 50001}) {
    expectFill<1, ms::device_space>(Count);
    expectFill<8, ms::device_space>(Count);
    expectFill<13, ms::device_space>(Count);
    expectFill<13, ms::managed_space>(Count);
  }
  expectFill<20000, ms::device_space>(5);
}

TEST_F(Buffer, ElementsNeedNoDefaultConstructor) {
  struct Meters {
    explicit Meters(double Value) : Value(Value) {}
    double Value;
  };
  EXPECT_EQ(ms::device_buffer<Meters>::filled(2, Meters(1.5)).to_vector().at(1).Value, 1.5);
  EXPECT_EQ(ms::device_buffer<bool>::from({true, false}).to_vector(), (std::vector{true, false}));
}

TEST_F(Buffer, ComparesByElement) {
  const auto Device = ms::device_buffer<float>::from({0.0F, 2.0F});
  const float Equal[] = {-0.0F, 2.0F};
  EXPECT_TRUE(Device == Equal && Equal == Device &&
              Device == ms::pinned_buffer<float>::from(Equal));
  EXPECT_TRUE(Device.last(1) == std::vector{2.0F} && Equal != Device.first(1));
  EXPECT_TRUE(Device != std::vector<float>{0.0F} && Device != (std::vector{0.0F, 3.0F}));
}

TEST_F(Buffer, Prints) {
  std::ostringstream Out;
  Out << ms::device_buffer<int>::from({1, 2}) << ms::pinned_buffer<int>()
      << ms::device_buffer<void>::filled(1, 65);
  EXPECT_EQ(Out.str(), "[1, 2][][65]");
  const auto Device = ms::device_buffer<int>::from({3, 4});
  EXPECT_EQ(testing::PrintToString(Device), "[3, 4]");
  EXPECT_EQ(testing::PrintToString(Device.last(1)), "[4]");
}

TEST_F(Buffer, AFailureNamesItsCodeAndCall) {
  try {
    (void)ms::device_buffer<char>::uninitialized(std::size_t{1} << 50);
    FAIL() << "a pebibyte was allocated";
  } catch (const ms::error &Error) {
    EXPECT_EQ(Error.code(), cudaErrorMemoryAllocation);
    EXPECT_STREQ(Error.call(), "cudaMalloc");
    EXPECT_STREQ(Error.what(), "cudaMalloc: out of memory (cudaErrorMemoryAllocation)");
  }
}

TEST_F(Buffer, ALongCallLeavesRoomForTheReason) {
  const std::string Call(1000, 'x');
  const std::string Said = ms::error(cudaErrorMemoryAllocation, Call.c_str()).what();
  EXPECT_NE(Said.find("x: out of memory (cudaErrorMemoryAllocation)"), std::string::npos);
}

TEST_F(Buffer, BlockingCallsAreCompleteOnReturn) {
  constexpr std::size_t Side = 2048, Count = Side * Side;
  const ms::stream Unordered(cudaStreamNonBlocking);
  auto Out = ms::pinned_buffer<int>::uninitialized(Count);
  const auto LastOf = [&](const auto &Memory) {
    EXPECT_TRUE(ms::stream_ref().ready());
    Memory.copy_to_async(Out, Unordered).wait();
    return Out.back();
  };
  auto Device = ms::device_buffer<int>::filled(Count, 7);
  EXPECT_EQ(LastOf(Device), 7);
  EXPECT_EQ(LastOf(ms::device_buffer<int>::zeros(Count)), 0);
  EXPECT_EQ(LastOf(ms::device_buffer<int>::from(Device)), 7);
  EXPECT_EQ(LastOf(ms::pitched_buffer<int>::zeros(Side, Side)), 0);
  EXPECT_EQ(LastOf(ms::pitched_buffer<int>::filled(Side, Side, 3)), 3);
  EXPECT_EQ(LastOf(ms::array_2d<int>::from(Device, {Side, Side})), 7);
  Device.span().fill(8);
  EXPECT_EQ(LastOf(Device), 8);
}

TEST_F(Buffer, StreamOrderedMemoryIsOrderedWithBlockingCalls) {
  const ms::stream Stream(cudaStreamNonBlocking);
  auto Memory = ms::device_buffer<int>::zeros(1 << 20, Stream);
  EXPECT_TRUE(Memory == Ints(1 << 20));
  auto Out = ms::pinned_buffer<int>::zeros(1 << 20);
  Memory.fill(7);
  Memory.copy_to_async(Out, Stream).wait();
  EXPECT_EQ(Out.back(), 7);
  Memory = ms::device_buffer<int>::adopt(Memory.release(), Stream.get());
  EXPECT_EQ(ms::device_buffer<int>::adopt(Memory.release()).context(), Stream.context());
}

TEST_F(Buffer, FillsAndResizesInStreamOrder) {
  const ms::stream Stream(cudaStreamNonBlocking);
  const ms::memory_pool Pool;
  auto Memory = ms::device_buffer<int>::uninitialized(1024, {Pool, Stream});
  Memory.fill_async(7, Stream);
  Memory.resize(2048);
  EXPECT_EQ(Memory.load(1023), 7);
  EXPECT_EQ(Memory.load(1024), 0);
  EXPECT_EQ(Pool.used_bytes(), 8192U);
  auto Image = ms::pitched_buffer<int>::zeros(3, 3);
  Image.subspan(1, 0, 2, 3).fill_async(5, Stream);
  Stream.wait();
  EXPECT_EQ(Image, (Ints{0, 5, 5, 0, 5, 5, 0, 5, 5}));
}

TEST_F(Buffer, ComesFromAPool) {
  const ms::stream Stream;
  ms::memory_pool Pool;
  {
    const auto Memory = ms::device_buffer<int>::filled(1024, 3, {Pool, Stream});
    EXPECT_EQ(Memory, Ints(1024, 3));
    EXPECT_EQ(Pool.used_bytes(), 4096U);
    EXPECT_GE(Pool.reserved_bytes(), 4096U);
  }
  Stream.wait();
  Pool.trim();
  EXPECT_EQ(Pool.reserved_bytes(), 0U);
  Pool = ms::memory_pool::adopt(ms::memory_pool().release());
  auto PerThread = ms::device_buffer<int>::zeros(4, {Pool.get(), cudaStreamPerThread});
  onNewThread([&] {
    EXPECT_EQ(PerThread, Ints(4));
    PerThread.reset();
  });
  Pool.wait();
  EXPECT_EQ(Pool.used_bytes(), 0U);
}

TEST_F(Buffer, AllocatorsServeStandardContainers) {
  ms::pinned_vector<int> Pinned;
  for (int I = 0; I < 20; ++I)
    Pinned.push_back(I);
  ms::managed_vector<int> Managed(20);
  const std::list<int, ms::pinned_allocator<int>> Nodes{1};
  EXPECT_EQ(ms::space_of(Pinned.data()), ms::space::pinned);
  EXPECT_EQ(ms::space_of(&Nodes.front()), ms::space::pinned);
  EXPECT_EQ(ms::space_of(Managed.data()), ms::space::managed);
  ms::managed_span<int>(Managed).copy_from_async(Pinned).wait();
  EXPECT_EQ(Managed.back(), 19);
  EXPECT_REFUSED(ms::pinned_allocator<int>().allocate(ms::rest / 2));
}

} // namespace
