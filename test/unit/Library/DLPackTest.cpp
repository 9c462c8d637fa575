// DLPack's structs, in both directions.
#include "Support.h"

#include <memspace/interop/dlpack.hpp>

namespace {

using DLPack = RuntimeTest;

TEST_F(DLPack, ATensorDescribesAndKeepsItsMemory) {
  ms::shared_buffer Memory = ms::device_buffer<int>::from(countFrom(0, 6));
  DLManagedTensorVersioned *Out = ms::to_dlpack(Memory, {2, 3});
  const DLTensor &Tensor = Out->dl_tensor;
  EXPECT_EQ(Tensor.data, Memory.data().get());
  EXPECT_TRUE(Tensor.device.device_type == kDLCUDA && Tensor.device.device_id == 0);
  EXPECT_TRUE(Tensor.dtype.code == kDLInt && Tensor.dtype.bits == 32 && Out->flags == 0);
  EXPECT_EQ(ms::tensor_shape(Tensor.strides, Tensor.strides + Tensor.ndim),
            (ms::tensor_shape{3, 1}));
  Memory.reset();
  const auto Back = ms::from_dlpack<int>(Out);
  EXPECT_EQ(Back.shape(), (ms::tensor_shape{2, 3}));
  EXPECT_EQ(Back, countFrom(0, 6));
}

TEST_F(DLPack, TheConsumersStreamFollowsTheProducers) {
  const ms::stream Allocator(cudaStreamNonBlocking), Producer(cudaStreamNonBlocking),
      Consumer(cudaStreamNonBlocking);
  auto Memory = ms::device_buffer<int>::uninitialized(1 << 22, Allocator);
  Memory.fill_async(7, Allocator);
  auto *Out = ms::to_dlpack<DLManagedTensor>(std::move(Memory), {1 << 22}, Producer, Consumer);
  EXPECT_EQ(ms::from_dlpack<const int>(Out, Consumer).load((1 << 22) - 1), 7);
}

TEST_F(DLPack, AWrongShapeLeavesTheBufferWithItsOwner) {
  auto Memory = ms::device_buffer<int>::zeros(6);
  EXPECT_REFUSED(ms::to_dlpack(std::move(Memory), {4, 2}));
  EXPECT_REFUSED(ms::to_dlpack(std::move(Memory), {-2, -3})); // NOLINT(bugprone-use-after-move)
  EXPECT_EQ(Memory.size(), 6U);
}

TEST_F(DLPack, ARefusedTensorIsStillDeleted) {
  ms::shared_buffer Memory = ms::device_buffer<int>::zeros(6);
  int Pageable[6] = {};
  using Tensor = DLManagedTensorVersioned;
  const std::function<void(Tensor &)> Faults[] = {
      [](Tensor &T) { T.version.major = 2; },
      [](Tensor &T) { T.flags = DLPACK_FLAG_BITMASK_READ_ONLY; },
      [](Tensor &T) { T.dl_tensor.device.device_type = kDLCPU; },
      [](Tensor &T) { T.dl_tensor.dtype.code = kDLFloat; },
      [](Tensor &T) { T.dl_tensor.dtype.lanes = 2; },
      [](Tensor &T) { T.dl_tensor.ndim = -1; },
      [](Tensor &T) { T.dl_tensor.shape[0] = INT64_MAX; },
      [](Tensor &T) { T.dl_tensor.strides[0] = 4; },
      [](Tensor &T) { T.dl_tensor.byte_offset = 2; },
      [](Tensor &T) { T.dl_tensor.data = nullptr; },
      [&](Tensor &T) { T.dl_tensor.data = Pageable; }};
  for (const auto &Spoil : Faults) {
    Tensor *Out = ms::to_dlpack(Memory, {2, 3});
    Spoil(*Out);
    EXPECT_REFUSED(ms::from_dlpack<int>(Out));
    EXPECT_EQ(Memory.use_count(), 1);
  }
}

} // namespace
