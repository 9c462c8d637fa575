#include "DeviceTest.h"

#include <array>
#include <chrono>
#include <cstdint>
#include <future>

namespace {

ON_EVERY_DEVICE(Buffer, DeviceTest);

template <std::size_t Bytes>
void expectFillOf(cl_command_queue Queue) {
  using Element = std::array<unsigned char, Bytes>;
  Element Value;
  std::iota(Value.begin(), Value.end(), 1);
  auto Data = ocl::device_buffer<Element>::zeros(Queue, 37);
  Data.slice(1, 35).fill(Value);
  std::vector<Element> Expected(37, Value);
  Expected.front() = Expected.back() = Element{};
  EXPECT_TRUE(Data.to_vector() == Expected) << Bytes << " bytes";
}

TEST_P(Buffer, FactoriesGiveTheirContents) {
  EXPECT_EQ(ocl::device_buffer<int>::zeros(Queue, 3).to_vector(), Ints(3, 0));
  EXPECT_EQ(ocl::pinned_buffer<int>::filled(Queue, 5, 7).to_vector(), Ints(5, 7));
  EXPECT_EQ(ocl::device_buffer<int>::from(Queue, {1, 2}).to_vector(), (Ints{1, 2}));
  const auto Data = ocl::device_buffer<int>::from(Queue, countFrom(1, 1000));
  EXPECT_EQ(Data.size(), 1000U);
  EXPECT_EQ(Data.size_bytes(), 4000U);
  EXPECT_EQ(Data.queue(), Queue);
  EXPECT_EQ(Data.context(), Context);
  EXPECT_EQ(ocl::pinned_buffer<int>::from(Queue, Data).to_vector(), countFrom(1, 1000));
}

TEST_P(Buffer, FillsElementsOfAnySize) {
  expectFillOf<1>(Queue);
  expectFillOf<3>(Queue);
  expectFillOf<8>(Queue);
  expectFillOf<128>(Queue);
  expectFillOf<256>(Queue);
}

TEST_P(Buffer, HoldsElementsThatAVectorTreatsSpecially) {
  EXPECT_EQ(ocl::device_buffer<bool>::filled(Queue, 3, true).to_vector(),
            std::vector<bool>(3, true));
  struct NoDefault {
    explicit NoDefault(int Given) : Value(Given) {}
    int Value;
  };
  EXPECT_EQ(ocl::device_buffer<NoDefault>::filled(Queue, 2, NoDefault(4)).to_vector()[1].Value, 4);
}

TEST_P(Buffer, ZeroElementsWork) {
  auto Empty = ocl::device_buffer<int>::zeros(Queue, 0);
  EXPECT_TRUE(Empty.empty());
  EXPECT_EQ(Empty.get(), nullptr);
  Ints None;
  Empty.fill(1);
  Empty.copy_from(None);
  EXPECT_TRUE(Empty.copy_to_async(None).ready());
  EXPECT_TRUE(Empty.map_read_write().empty());
  EXPECT_TRUE(ocl::pinned_buffer<int>().to_vector().empty());
}

TEST_P(Buffer, MovingLeavesTheSourceEmpty) {
  auto First = ocl::device_buffer<int>::filled(Queue, 4, 1);
  auto Second = std::move(First);
  EXPECT_TRUE(First.empty()); // NOLINT(bugprone-use-after-move)
  First = std::move(Second);
  EXPECT_EQ(Second.get(), nullptr); // NOLINT(bugprone-use-after-move)
  EXPECT_EQ(First.to_vector(), Ints(4, 1));
}

TEST_P(Buffer, TheLastUserReleasesTheMemoryObject) {
  static std::promise<void> Released;
  Released = {};
  const auto Seen = Released.get_future();
  ocl::buffer_slice<int> Part;
  {
    auto Data = ocl::device_buffer<int>::from(Queue, countFrom(0, 8));
    clSetMemObjectDestructorCallback(
        Data.get(), [](cl_mem, void *) { Released.set_value(); }, nullptr);
    Part = Data.slice(2, 2);
  }
  {
    const auto Mapping = Part.map_read();
    Part = {};
    EXPECT_EQ(Seen.wait_for(std::chrono::seconds(0)), std::future_status::timeout);
    EXPECT_EQ(Mapping[1], 3);
  }
  EXPECT_EQ(Seen.wait_for(std::chrono::seconds(60)), std::future_status::ready);
}

TEST_P(Buffer, OutlivesTheUsersReferenceToTheQueue) {
  cl_command_queue Own = clCreateCommandQueue(Context, Device, 0, nullptr);
  auto Data = ocl::device_buffer<int>::uninitialized(Own, 2);
  clReleaseCommandQueue(Own);
  Data.fill(9);
  EXPECT_EQ(Data.to_vector(), Ints(2, 9));
}

TEST_P(Buffer, CheckedSharesOnlyWhatFits) {
  cl_mem Raw = clCreateBuffer(Context, CL_MEM_READ_WRITE, 12, nullptr, nullptr);
  ocl::device_buffer<int>::checked(Queue, Raw).fill(6);
  EXPECT_EQ(ocl::device_buffer<int>::checked(Queue, Raw).to_vector(), Ints(3, 6));
  EXPECT_EQ(codeOf([&] { return ocl::device_buffer<double>::checked(Queue, Raw); }),
            CL_INVALID_BUFFER_SIZE);
  EXPECT_EQ(codeOf([&] { return ocl::pinned_buffer<int>::checked(Queue, Raw); }),
            CL_INVALID_MEM_OBJECT);
  cl_context Other = makeContext();
  cl_command_queue Foreign = makeQueue(Other);
  clReleaseContext(Other);
  EXPECT_EQ(codeOf([&] { return ocl::device_buffer<int>::checked(Foreign, Raw); }),
            CL_INVALID_CONTEXT);
  EXPECT_EQ(codeOf([&] { return ocl::device_buffer<int>::checked(Queue, Raw).on(Foreign); }),
            CL_INVALID_CONTEXT);
  EXPECT_EQ(clReleaseMemObject(Raw), CL_SUCCESS);

  const auto Pinned = ocl::pinned_buffer<int>::zeros(Queue, 2);
  EXPECT_EQ(ocl::pinned_buffer<int>::checked(Queue, Pinned.get()).size(), 2U);
}

TEST_P(Buffer, RefusesImpossibleSizes) {
  // The bytes wrap around to 4.
  EXPECT_EQ(codeOf([&] { return ocl::device_buffer<int>::zeros(Queue, (SIZE_MAX / 4) + 2); }),
            CL_INVALID_BUFFER_SIZE);
  auto Data = ocl::device_buffer<int>::zeros(Queue, 4);
  EXPECT_EQ(codeOf([&] { return Data.slice(3, 2); }), CL_INVALID_VALUE);
  EXPECT_EQ(codeOf([&] { return Data.slice(2, SIZE_MAX); }), CL_INVALID_VALUE);
  EXPECT_TRUE(Data.slice(4, 0).empty());
}

TEST_P(Buffer, ErrorsNameTheCallAndTheCode) {
  try {
    (void)ocl::device_buffer<int>::zeros(nullptr, 1);
    FAIL() << "a null queue was accepted";
  } catch (const ocl::error &Error) {
    EXPECT_STREQ(Error.what(), "clGetCommandQueueInfo: CL_INVALID_COMMAND_QUEUE (-36)");
    EXPECT_STREQ(Error.call(), "clGetCommandQueueInfo");
  }
  EXPECT_STREQ(ocl::error(-9999, "call").what(), "call: unknown OpenCL error (-9999)");
}

} // namespace
