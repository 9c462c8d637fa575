#include "DeviceTest.h"

#include <algorithm>
#include <chrono>
#include <functional>
#include <stdexcept>
#include <thread>

namespace {

ON_EVERY_DEVICE(Mapping, DeviceTest);

cl_uint mapCount(cl_mem Memory) {
  cl_uint Count = 0;
  ocl::check(clGetMemObjectInfo(Memory, CL_MEM_MAP_COUNT, sizeof Count, &Count, nullptr), "info");
  return Count;
}

/// OpenCL does not promise that the count is up to date when an unmapping is complete.
bool becomesUnmapped(cl_mem Memory) {
  const auto Deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (mapCount(Memory) != 0 && std::chrono::steady_clock::now() < Deadline)
    std::this_thread::yield();
  return mapCount(Memory) == 0;
}

TEST_P(Mapping, EachKindReachesTheBuffer) {
  auto Data = ocl::device_buffer<int>::uninitialized(Queue, 100);
  {
    auto Out = Data.map_write(ocl::discard);
    std::iota(Out.begin(), Out.end(), 0);
  }
  {
    auto Both = Data.map_read_write();
    for (int &Value : Both)
      Value += 5;
  }
  const auto In = Data.map_read();
  EXPECT_EQ(Ints(In.begin(), In.end()), countFrom(5, 100));
  EXPECT_EQ(In.data()[99], 104);
}

TEST_P(Mapping, APlainWriteMappingKeepsWhatIsNotWritten) {
  auto Data = ocl::device_buffer<int>::filled(Queue, 4, 1);
  {
    auto Out = Data.map_write();
    Out[0] = 7;
    Out.subview(2, 1).copy_from(Ints{8});
  }
  EXPECT_EQ(Data.to_vector(), (Ints{7, 1, 8, 1}));
}

TEST_P(Mapping, IsARandomAccessRange) {
  auto Data = ocl::pinned_buffer<int>::from(Queue, countFrom(0, 50));
  auto Both = Data.map_read_write();
  std::sort(Both.begin(), Both.end(), std::greater<>());
  const ocl::mapped_view<const int> Tail = Both.subview(48, 2);
  EXPECT_EQ(Ints(Tail.begin(), Tail.end()), (Ints{1, 0}));
  EXPECT_EQ(codeOf([&] { return Both.subview(49, 2); }), CL_INVALID_VALUE);
}

TEST_P(Mapping, UnmapsWhenItsScopeEndsEvenByAnException) {
  auto Data = ocl::pinned_buffer<int>::zeros(Queue, 4);
  try {
    auto Out = Data.map_write();
    Out[3] = 1;
    EXPECT_EQ(mapCount(Data.get()), 1U);
    throw std::runtime_error("stop");
  } catch (const std::runtime_error &) {
    EXPECT_TRUE(becomesUnmapped(Data.get()));
  }
  EXPECT_EQ(Data.to_vector(), (Ints{0, 0, 0, 1}));
}

TEST_P(Mapping, MovesAndUnmapsOnce) {
  auto First = ocl::pinned_buffer<int>::filled(Queue, 4, 1);
  auto Second = ocl::pinned_buffer<int>::filled(Queue, 2, 2);
  auto In = First.map_read();
  auto Moved = std::move(In);
  EXPECT_TRUE(In.empty()); // NOLINT(bugprone-use-after-move)
  Moved = Second.map_read();
  EXPECT_TRUE(becomesUnmapped(First.get()));
  EXPECT_EQ(Moved[0], 2);
  Moved.unmap();
  Moved.unmap();
  EXPECT_TRUE(Moved.empty());
  EXPECT_TRUE(becomesUnmapped(Second.get()));
}

TEST_P(Mapping, CopiesCheckTheirSize) {
  auto Data = ocl::device_buffer<int>::zeros(Queue, 3);
  Data.map_write().copy_from(Ints{1, 2, 3});
  EXPECT_EQ(codeOf([&] { Data.map_write().copy_from(Ints{4, 5}); }), CL_INVALID_VALUE);
  Ints Back(3);
  Data.map_read().copy_to(Back);
  EXPECT_EQ(Back, (Ints{1, 2, 3}));
}

TEST_P(Mapping, OnlyReadMappingsMayOverlap) {
  auto Data = ocl::device_buffer<int>::zeros(Queue, 8);
  const auto In = Data.slice(0, 4).map_read();
  EXPECT_EQ(codeOf([&] { return Data.map_read(); }), CL_SUCCESS);
  EXPECT_EQ(codeOf([&] { return Data.slice(3, 2).map_write(); }), CL_INVALID_OPERATION);
  const auto Out = Data.slice(4, 4).map_write();
  EXPECT_EQ(codeOf([&] { return Data.slice(7, 1).map_read(); }), CL_INVALID_OPERATION);
}

TEST_P(Mapping, CommandsThatWouldRaceWithItAreRefused) {
  auto Data = ocl::device_buffer<int>::filled(Queue, 2, 3);
  {
    const auto In = Data.map_read();
    EXPECT_EQ(Data.to_vector(), Ints(2, 3));
    EXPECT_EQ(codeOf([&] { Data.fill(4); }), CL_INVALID_OPERATION);
    EXPECT_EQ(codeOf([&] { Data.copy_from(Ints(2)); }), CL_INVALID_OPERATION);
  }
  {
    const auto Out = Data.map_write();
    EXPECT_EQ(codeOf([&] { return Data.to_vector(); }), CL_INVALID_OPERATION);
    EXPECT_EQ(codeOf([&] { return ocl::device_buffer<int>::from(Queue, Data); }),
              CL_INVALID_OPERATION);
  }
  EXPECT_EQ(Data.to_vector(), Ints(2, 3));
}

TEST_P(Mapping, AFailedMappingLeavesTheBufferUsable) {
  cl_mem Raw = clCreateBuffer(Context, CL_MEM_HOST_READ_ONLY, 8, nullptr, nullptr);
  auto Data = ocl::device_buffer<int>::checked(Queue, Raw);
  clReleaseMemObject(Raw);
  EXPECT_EQ(codeOf([&] { return Data.map_write(); }), CL_INVALID_OPERATION);
  Data.fill(2);
  EXPECT_EQ(Data.to_vector(), Ints(2, 2));
}

TEST_P(Mapping, ThreadsFillDisjointSlices) {
  auto Data = ocl::pinned_buffer<int>::uninitialized(Queue, 4096);
  std::vector<std::thread> Threads;
  for (int First = 0; First < 4096; First += 1024)
    Threads.emplace_back([&, First] {
      Data.slice(First, 1024).map_write(ocl::discard).copy_from(countFrom(First, 1024));
    });
  for (std::thread &Thread : Threads)
    Thread.join();
  EXPECT_EQ(Data.to_vector(), countFrom(0, 4096));
}

} // namespace
