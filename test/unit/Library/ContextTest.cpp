// Owners on other threads and in contexts other than the primary one.
#include "Support.h"

#include <optional>
#include <thread>

namespace {

using Context = RuntimeTest;

/// One owner of each kind.
struct Owners {
  explicit Owners(const ms::context &Where)
      : Stream(Where), Event(Where), Pool(Where), Locked(Pageable, Where),
        Pinned(ms::pinned_buffer<int>::zeros(4, Where)),
        Mapped(ms::mapped_buffer<int>::zeros(4, Where.get())),
        Managed(ms::managed_buffer<int>::zeros(4, Where)),
        Device(ms::device_buffer<int>::zeros(4, Where)),
        Ordered(ms::device_buffer<int>::zeros(4, {Pool, Stream})),
        Pitched(ms::pitched_buffer<int>::zeros(2, 2, Where)),
        Array(ms::array_2d<int>::zeros({2, 2}, 0, Where)) {}

  std::vector<const ms::owner *> all() const {
    return {&Stream,  &Event,  &Pool,    &Locked,  &Pinned, &Mapped,
            &Managed, &Device, &Ordered, &Pitched, &Array};
  }

  /// Passes a value through all of them.
  void use(int Value) {
    Device.fill(Value);
    Ordered.copy_from(Device);
    Pitched.copy_from_async(Ordered, Stream).wait();
    Array.copy_from(Pitched);
    Managed.copy_from(Array);
    Mapped.copy_from(Managed);
    Pinned.copy_from(Mapped);
    Locked.copy_from_async(Pinned).wait();
    EXPECT_EQ(Pageable, Ints(4, Value));
    Event.record(Stream);
    Event.wait();
    Stream.wait();
    EXPECT_EQ(ms::map(Pinned)[0], Value);
    EXPECT_GT(Pool.used_bytes(), 0U);
  }

  Ints Pageable = Ints(4);
  ms::stream Stream;
  ms::event Event;
  ms::memory_pool Pool;
  ms::registration<int> Locked;
  ms::pinned_buffer<int> Pinned;
  ms::mapped_buffer<int> Mapped;
  ms::managed_buffer<int> Managed;
  ms::device_buffer<int> Device, Ordered;
  ms::pitched_buffer<int> Pitched;
  ms::array_2d<int> Array;
};

TEST_F(Context, EveryOwnerKnowsItsOwn) {
  const ExtraContext Extra;
  CUctx_st *const Primary = currentContext();
  Owners Made(Extra.get());
  for (const ms::owner *Owner : Made.all()) {
    EXPECT_EQ(Owner->context().get(), Extra.get());
    EXPECT_EQ(Owner->device(), 0);
    EXPECT_GE(Owner->api_version(), 3020U);
    Owner->wait();
    EXPECT_EQ(currentContext(), Primary);
    const auto Guard = Owner->guard();
    EXPECT_EQ(currentContext(), Extra.get());
  }
  Made.use(3);
  EXPECT_EQ(ms::device_buffer<int>::adopt(Made.Device.release()).context().get(), Extra.get());
  EXPECT_EQ(currentContext(), Primary);
}

TEST_F(Context, AThreadWithoutOneIsLeftWithout) {
  const ExtraContext Extra;
  for (const ms::context &Where : {ms::on_device(0), ms::context(Extra.get())}) {
    std::optional<Owners> Made(std::in_place, Where);
    onNewThread([&] {
      Made->use(4);
      EXPECT_EQ(currentContext(), nullptr);
      Made.emplace(Where);
      Made.reset();
      EXPECT_EQ(ms::on_device(0).device(), 0);
      EXPECT_EQ(currentContext(), nullptr);
    });
  }
}

TEST_F(Context, TwoThreadsWorkAtOnce) {
  const ExtraContext Extra;
  const auto Work = [](const ms::context &Current, const ms::context &Where) {
    const auto Guard = Current.guard();
    Owners Made(Where);
    for (int Round = 1; Round <= 20; ++Round)
      Made.use(Round);
    EXPECT_EQ(currentContext(), Current.get());
  };
  std::thread Other(Work, Extra.get(), ms::on_device(0));
  Work(ms::on_device(0), Extra.get());
  Other.join();
}

TEST_F(Context, ACopyBetweenTwoFollowsTheWorkOfBoth) {
  const ExtraContext Extra;
  const auto There = ms::device_buffer<int>::filled(1 << 22, 9, Extra.get());
  auto Here = ms::device_buffer<int>::zeros(1 << 22);
  Here.copy_from(There);
  EXPECT_EQ(Here.last(1).to_vector(), Ints{9});
}

TEST_F(Context, TheGuardUndoesWhatItsScopeDid) {
  const ExtraContext Extra;
  const ms::context_guard Outer(Extra.get());
  {
    const auto Inner = ms::context::current().guard();
    ASSERT_EQ(cudaSetDevice(0), cudaSuccess);
    EXPECT_EQ(ms::context::current(), ms::on_device(0));
  }
  EXPECT_EQ(currentContext(), Extra.get());
  EXPECT_CODE(cudaErrorInvalidDevice, ms::on_device(1000));
}

// These end a context while it has allocations, which a leak checker rightly reports.
using EndedContext = RuntimeTest;

TEST_F(EndedContext, ItsOwnersRefuseWorkAndEndQuietly) {
  std::optional<ExtraContext> Extra(std::in_place);
  auto Device = ms::device_buffer<int>::zeros(4, Extra->get());
  const auto Pinned = ms::pinned_buffer<int>::zeros(4, Extra->get());
  const ms::stream Stream(Extra->get());
  Extra.reset();
  EXPECT_FALSE(Device.context().alive());
  EXPECT_CODE(cudaErrorContextIsDestroyed, Device.fill(1));
  EXPECT_CODE(cudaErrorContextIsDestroyed, Pinned.to_vector());
  EXPECT_CODE(cudaErrorContextIsDestroyed, Stream.wait());
}

TEST_F(EndedContext, PoolMemoryOutlivesItAndIsStillFreed) {
  ms::memory_pool Pool;
  auto Made = ms::device_buffer<int>::zeros(1024, {Pool, nullptr});
  auto Adopted =
      ms::device_buffer<int>::adopt(ms::device_buffer<int>::zeros(1024, {Pool, nullptr}).release());
  std::optional<ExtraContext> Extra(std::in_place);
  auto Elsewhere = [&] {
    const ms::context_guard Inside(Extra->get());
    return ms::device_buffer<int>::zeros(1024, {Pool.get(), nullptr});
  }();
  Extra.reset();
  Elsewhere.reset();
  Pool.wait();
  EXPECT_EQ(Pool.used_bytes(), 8192U);
  ASSERT_EQ(cudaDeviceReset(), cudaSuccess);
  Made.reset();
  Adopted.reset();
  std::uint64_t Used = 1;
  EXPECT_EQ(cudaMemPoolGetAttribute(Pool.get(), cudaMemPoolAttrUsedMemCurrent, &Used), cudaSuccess);
  EXPECT_EQ(Used, 0U);
}

TEST_F(EndedContext, AResetDoesNotLetAnOldOwnerFreeNewMemory) {
  // Naming a stream does not make it memory from a pool.
  auto Old =
      ms::device_buffer<int>::adopt(ms::device_buffer<int>::zeros(4).release(), cudaStreamLegacy);
  ASSERT_EQ(cudaDeviceReset(), cudaSuccess);
  const auto New = ms::device_buffer<int>::filled(4, 7);
  EXPECT_NE(Old.context(), New.context());
  Old.reset();
  EXPECT_EQ(New, Ints(4, 7));
}

} // namespace
