// Pointers, spans and host buffers, none of which needs a runtime.
#include "Support.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <sstream>
#include <unordered_set>

namespace {

template <class From, class To>
constexpr bool Converts = std::is_convertible_v<From, To>;

static_assert(sizeof(ms::device_ptr<int>) == sizeof(int *) &&
              sizeof(ms::mapped_ptr<int>) == 2 * sizeof(int *));
static_assert(sizeof(ms::device_span<int>) == 2 * sizeof(int *));
static_assert(std::is_trivially_copyable_v<ms::device_span<int>> &&
              std::is_trivially_copyable_v<ms::pitched_span<int>>);
static_assert(Converts<ms::mapped_ptr<int>, ms::pinned_ptr<const void>> &&
              Converts<ms::pinned_span<int>, ms::host_span<const int>>);
static_assert(!Converts<ms::host_ptr<int>, ms::pinned_ptr<int>> &&
              !Converts<ms::mapped_ptr<int>, ms::device_ptr<int>>);
static_assert(!Converts<ms::device_ptr<const int>, ms::device_ptr<int>> &&
              !Converts<ms::device_ptr<void>, ms::device_ptr<int>>);
static_assert(!Converts<int *, ms::host_ptr<int>> && !Converts<ms::host_ptr<int>, int *>);
static_assert(!Converts<const ms::device_buffer<int> &, ms::device_span<int>>);
static_assert(!Converts<ms::write_combined_ptr<int>, ms::host_ptr<int>>);
static_assert(!std::is_copy_constructible_v<ms::device_buffer<int>> &&
              !std::is_copy_constructible_v<ms::stream>);
static_assert(std::is_nothrow_move_constructible_v<ms::device_buffer<int>> &&
              std::is_nothrow_move_assignable_v<ms::array_2d<int>>);

TEST(Pointer, IsNullByDefault) {
  const ms::device_ptr<int> Null;
  EXPECT_FALSE(Null);
  EXPECT_TRUE(Null == nullptr && nullptr == Null && Null.get() == nullptr);
}

TEST(Pointer, ArithmeticAndOrderFollowTheRawPointer) {
  int Values[8];
  const auto Start = ms::device_ptr<int>::unchecked(Values);
  auto P = 1 + Start + 4U;
  EXPECT_EQ((P++).get(), Values + 5);
  EXPECT_EQ((P--).get(), Values + 6);
  EXPECT_EQ((--P).get(), Values + 4);
  EXPECT_EQ((P -= std::size_t{3}).get(), Values + 1);
  EXPECT_EQ(Start - P, -1);
  const ms::device_ptr<const int> Same = P;
  EXPECT_TRUE(Start < P && Start <= P && P > Start && P >= Same && P == Same && P != Start);
  EXPECT_FALSE(P < Same || P > Same || P <= Start || Start >= P);
}

TEST(Pointer, BothSidesOfAPairMoveAndCastTogether) {
  int Host[4] = {}, Device[4] = {};
  const auto P = ms::mapped_ptr<const int>::unchecked(Host, Device) + 2;
  const auto Bytes = ms::reinterpret_pointer_cast<char>(ms::const_pointer_cast<int>(P)) + 4;
  const auto Back = ms::static_pointer_cast<int>(ms::mapped_ptr<void>(Bytes));
  EXPECT_EQ(Back.host_side().get(), Host + 3);
  EXPECT_EQ(Back.device_side().get(), Device + 3);
  EXPECT_EQ(ms::pinned_ptr<int>(Back).get(), Host + 3);
  EXPECT_EQ(Back.get<unsigned long long>(), reinterpret_cast<std::uintptr_t>(Device + 3));
}

TEST(Pointer, HashesAndPrintsAsAnAddress) {
  char Text[] = "text";
  const auto P = ms::device_ptr<char>::unchecked(Text);
  EXPECT_EQ((std::unordered_set<ms::device_ptr<char>>{P, P + 1, P}.size()), 2U);
  std::ostringstream Typed, Raw;
  Typed << P;
  Raw << static_cast<void *>(Text);
  EXPECT_EQ(Typed.str(), Raw.str());
}

TEST(Span, PartsAreChecked) {
  Ints Values = countFrom(0, 6);
  const ms::host_span<int> All = Values;
  EXPECT_EQ(All.subspan(2, 3).to_vector(), (Ints{2, 3, 4}));
  EXPECT_EQ(All.subspan(4).to_vector(), (Ints{4, 5}));
  EXPECT_EQ(All.first(2).back(), 1);
  EXPECT_EQ(All.last(2).front(), 4);
  EXPECT_TRUE(All.subspan(6).empty());
  EXPECT_REFUSED(All.subspan(7));
  EXPECT_REFUSED(All.subspan(2, ms::rest - 1));
  EXPECT_REFUSED(All.last(7));
  EXPECT_REFUSED(All.first(ms::rest));
}

TEST(Span, RegionsCountBytes) {
  std::array<int, 4> Values{1, 2, 3, 4};
  const ms::host_span<const void> Region = ms::basic_span(Values).region();
  EXPECT_EQ(Region.size(), sizeof Values);
  EXPECT_EQ(ms::host_span<void>(Values).size(), sizeof Values);
  EXPECT_EQ(Region.subspan(4, 8).as<const int>().to_vector(), (Ints{2, 3}));
  EXPECT_REFUSED(Region.first(6).as<const int>());
  EXPECT_REFUSED(Region.subspan(2, 4).as<const int>());
}

TEST(HostBuffer, IsAnOrdinaryRange) {
  auto Buffer = ms::host_buffer<int>::from({3, 1, 2});
  std::sort(Buffer.begin(), Buffer.end());
  for (int &Value : Buffer)
    Value *= 2;
  EXPECT_EQ(Buffer, (Ints{2, 4, 6}));
  EXPECT_EQ(std::accumulate(Buffer.cbegin(), Buffer.cend(), 0), 12);
  EXPECT_EQ(*std::make_reverse_iterator(Buffer.end()), 6);
  EXPECT_EQ(Buffer.device(), cudaCpuDeviceId);
}

TEST(HostBuffer, AlignsItsElements) {
  struct alignas(1024) Page {
    char Bytes[1024];
  };
  const auto Buffer = ms::host_buffer<Page>::uninitialized(3);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(Buffer.data().get()) % 1024, 0U);
}

} // namespace
