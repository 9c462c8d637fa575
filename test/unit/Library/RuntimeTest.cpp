// What the runtime does with the wrong memory. These run on both, so the stand-in cannot drift.
#include "Support.h"

namespace {

class Runtime : public RuntimeTest {
protected:
  void SetUp() override {
    RuntimeTest::SetUp();
    if (IsSkipped())
      return;
    ASSERT_EQ(cudaMalloc(&Device, 16), cudaSuccess);
    ASSERT_EQ(cudaMallocHost(&Pinned, 16), cudaSuccess);
    ASSERT_EQ(cudaMallocManaged(&Managed, 16), cudaSuccess);
  }
  void TearDown() override {
    if (IsSkipped())
      return;
    EXPECT_EQ(cudaFree(Device), cudaSuccess);
    EXPECT_EQ(cudaFreeHost(Pinned), cudaSuccess);
    EXPECT_EQ(cudaFree(Managed), cudaSuccess);
    // A failure outlasts later calls that succeed.
    EXPECT_NE(cudaGetLastError(), cudaSuccess);
    RuntimeTest::TearDown();
  }

  char Pageable[16] = {};
  char *Device = nullptr, *Pinned = nullptr, *Managed = nullptr;
};

TEST_F(Runtime, RefusesTheWrongRelease) {
  for (char *Wrong : {+Pageable, Pinned, Device + 1})
    EXPECT_EQ(cudaFree(Wrong), cudaErrorInvalidValue);
  for (char *Wrong : {+Pageable, Device, Managed})
    EXPECT_EQ(cudaFreeHost(Wrong), cudaErrorInvalidValue);
  EXPECT_EQ(cudaFreeAsync(Managed, nullptr), cudaErrorNotSupported);
  EXPECT_NE(cudaHostUnregister(Pinned), cudaSuccess);
}

TEST_F(Runtime, MapsOnlyPageLockedMemory) {
  void *Address = nullptr;
  unsigned Flags = 0;
  for (char *Wrong : {+Pageable, Device, Managed})
    EXPECT_EQ(cudaHostGetDevicePointer(&Address, Wrong, 0), cudaErrorInvalidValue);
  EXPECT_EQ(cudaHostGetDevicePointer(&Address, Pinned, 0), cudaSuccess);
  EXPECT_EQ(Address, Pinned);
  EXPECT_EQ(cudaHostGetFlags(&Flags, Managed), cudaSuccess);
  EXPECT_TRUE(Flags & cudaHostAllocMapped);
  EXPECT_NE(cudaHostRegister(Pinned, 16, 0), cudaSuccess);
  EXPECT_NE(cudaHostRegister(Pageable, 0, 0), cudaSuccess);
}

TEST_F(Runtime, RefusesOnlyPageableMemoryAsADeviceSide) {
  EXPECT_EQ(cudaMemset(Pageable, 0, 16), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemset(Pinned, 0, 16), cudaSuccess);
  EXPECT_EQ(cudaMemcpy(Pageable, Pinned, 16, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpy(Device, Pinned, 16, cudaMemcpyDeviceToHost), cudaSuccess);
  EXPECT_EQ(cudaMemcpy(Device + 8, Pageable, 16, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
}

} // namespace
