// Asking where memory is, the two sides of mapped memory, and registration.
#include "Support.h"

namespace {

using Mapping = RuntimeTest;

TEST_F(Mapping, TheRuntimeKnowsEachSpace) {
  auto Pinned = ms::pinned_buffer<int>::zeros(4);
  auto Device = ms::device_buffer<int>::zeros(4);
  auto Managed = ms::managed_buffer<int>::zeros(4);
  auto Combined = ms::write_combined_buffer<int>::zeros(4);
  int Stack = 0;
  const auto Ask = [&] {
    EXPECT_TRUE(ms::is_mapped(Pinned.data() + 3) && ms::is_mapped(Combined.device_side()));
    EXPECT_FALSE(ms::is_mapped(Managed.data()) || ms::is_mapped(Device) || ms::is_mapped(&Stack) ||
                 ms::is_mapped(nullptr));
    EXPECT_EQ(ms::space_of(&Stack), ms::space::host);
    EXPECT_EQ(ms::space_of(Pinned.data().get() + 1), ms::space::pinned);
    EXPECT_EQ(ms::space_of(Device.data().get() + 1), ms::space::device);
    EXPECT_EQ(ms::space_of(Managed.data().get()), ms::space::managed);
    EXPECT_EQ(ms::space_of(Combined.data().get()), ms::space::write_combined);
  };
  Ask();
  onNewThread(Ask);
}

TEST_F(Mapping, CheckedRefusesAnotherSpace) {
  auto Pinned = ms::pinned_buffer<int>::zeros(4);
  auto Device = ms::device_buffer<int>::zeros(4);
  auto Combined = ms::write_combined_buffer<int>::zeros(4);
  int Stack = 0;
  EXPECT_EQ(ms::device_ptr<int>::checked(Device.data().get<unsigned long long>()), Device.data());
  EXPECT_EQ(ms::device_span<int>::checked(Device.data().get(), 4).data(), Device.data());
  EXPECT_EQ(ms::mapped_ptr<int>::checked(Pinned.data().get()), ms::map(Pinned.data()));
  EXPECT_EQ(ms::write_combined_ptr<int>::checked(Combined.device_side().data().get()),
            Combined.data());
  EXPECT_TRUE(ms::host_ptr<int>::checked(Pinned.data().get()));
  EXPECT_FALSE(ms::device_ptr<int>::checked(nullptr));
  EXPECT_REFUSED(ms::device_ptr<int>::checked(&Stack));
  EXPECT_REFUSED(ms::pinned_ptr<int>::checked(&Stack));
  EXPECT_REFUSED(ms::host_ptr<int>::checked(Device.data().get()));
  EXPECT_REFUSED(ms::managed_ptr<int>::checked(Device.data().get()));
  EXPECT_REFUSED(ms::pinned_ptr<int>::checked(Combined.data().get()));
  EXPECT_REFUSED(ms::device_span<int>::checked(Device.data().get(), std::size_t{1} << 50));
}

TEST_F(Mapping, BothSidesAreTheSameMemory) {
  auto Pair = ms::mapped_buffer<int>::zeros(4, {ms::on_device(0), ms::portable});
  Pair.device_side().subspan(1, 2).copy_from(Ints{1, 2});
  Pair.wait();
  EXPECT_EQ(Pair.host_side()[2], 2);
  Pair.region().host_side().first(sizeof(int)).fill(0xFF);
  EXPECT_EQ(Pair.region().device_side().as<int>().to_vector(), (Ints{-1, 1, 2, 0}));
}

TEST_F(Mapping, TheDeviceSideKeepsConstAndIsIdempotent) {
  const auto Pair = ms::mapped_buffer<int>::zeros(4);
  const ms::device_ptr<const int> Pointer = ms::device_side(Pair.data().host_side() + 1);
  EXPECT_EQ(Pointer, Pair.data().device_side() + 1);
  EXPECT_EQ(ms::device_side(Pointer), Pointer);
  const ms::device_span<const void> Region =
      ms::device_side(ms::device_side(Pair.region().host_side()));
  EXPECT_TRUE(Region.data() == Pair.data().device_side() && Region.size() == 4 * sizeof(int));
  EXPECT_EQ(ms::map(ms::map(Pair.host_side())).data(), Pair.data());
  EXPECT_FALSE(ms::map(ms::pinned_ptr<int>()));
  Ints Pageable(4);
  EXPECT_REFUSED(ms::map(Pageable));
}

TEST_F(Mapping, TheHostWritesWriteCombinedMemory) {
  auto Combined = ms::write_combined_buffer<int>::filled(4, 7, ms::portable);
  Combined[0] = 1;
  *(Combined.data().host_side() + 1) = 2;
  Combined.last(1).copy_from(Ints{4});
  EXPECT_EQ(ms::device_buffer<int>::from(Combined), (Ints{1, 2, 7, 4}));
  EXPECT_EQ(ms::device_side(Combined.host_side()).data(), Combined.device_side().data());
}

TEST_F(Mapping, APairIsFreedThroughEitherSide) {
  const auto First = ms::mapped_buffer<void>::uninitialized(16).release();
  const auto Second = ms::write_combined_buffer<int>::uninitialized(4).release();
  auto Device = ms::device_buffer<int>::zeros(4);
  EXPECT_REFUSED(ms::free_mapped(Device.data()));
  ms::free_mapped(First.host_side());
  ms::free_mapped(Second.data().device_side());
  ms::free_mapped(ms::mapped_ptr<int>());
  EXPECT_FALSE(ms::is_mapped(First) || ms::is_mapped(Second));
}

TEST_F(Mapping, RegistrationLastsForItsScope) {
  Ints Values = countFrom(0, 5000);
  auto Device = ms::device_buffer<int>::uninitialized(5000);
  {
    ms::registration<int> Locked;
    Locked = ms::registration(Values, ms::portable);
    EXPECT_EQ(ms::space_of(Values.data()), ms::space::pinned);
    EXPECT_CODE(cudaErrorHostMemoryAlreadyRegistered, ms::registration(Values));
    Device.copy_from_async(Locked).wait();
    EXPECT_EQ(ms::device_side(Locked).to_vector(), Values);
  }
  EXPECT_EQ(ms::space_of(Values.data()), ms::space::host);
  EXPECT_EQ(Device, Values);
  const Ints None;
  EXPECT_TRUE(ms::registration(None).empty());
}

TEST_F(Mapping, ConstMemoryCanBeRegistered) {
  static const int Table[4096] = {1, 2};
  const ms::registration Locked(Table);
  EXPECT_EQ(ms::device_buffer<int>::from(Locked.first(3)), (Ints{1, 2, 0}));
}

TEST_F(Mapping, TheRuntimesCallsFillBothSides) {
  ms::write_combined_ptr<int> Pair;
  ASSERT_EQ(cudaHostAlloc(&Pair, 8, 0), cudaSuccess);
  ms::device_ptr<int> Device;
  EXPECT_EQ(cudaHostGetDevicePointer(&Device, Pair.host_side(), 0), cudaSuccess);
  EXPECT_EQ(Device, Pair.device_side());
  EXPECT_EQ(cudaFreeHost(Pair), cudaSuccess);

  Ints Values(1024);
  const auto Host = ms::host_span<int>(Values).data();
  ms::mapped_ptr<int> Registered;
  ASSERT_EQ(cudaHostRegister(Host, 4096, cudaHostRegisterMapped), cudaSuccess);
  EXPECT_EQ(cudaHostGetDevicePointer(&Registered, Host, 0), cudaSuccess);
  EXPECT_EQ(Registered.get(), Values.data());
  EXPECT_EQ(cudaHostUnregister(Registered), cudaSuccess);
}

} // namespace
