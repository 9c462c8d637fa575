// Pitched buffers and CUDA arrays.
#include "Support.h"

#include <array>

namespace {

using Pitched = RuntimeTest;
using CudaArray = RuntimeTest;

TEST_F(Pitched, RowsAndRectanglesSkipThePadding) {
  auto Image = ms::pitched_buffer<int>::from(countFrom(0, 12), 4, 3);
  EXPECT_GT(Image.pitch(), 4 * sizeof(int));
  EXPECT_EQ(Image.row(1).to_vector(), countFrom(4, 4));
  EXPECT_EQ(Image.subspan(1, 1, 2, 2).to_vector(), (Ints{5, 6, 9, 10}));
  Image.subspan(1, 0, 2, 3).fill(-7);
  EXPECT_EQ(Image, (Ints{0, -7, -7, 3, 4, -7, -7, 7, 8, -7, -7, 11}));
  EXPECT_REFUSED(Image.row(3));
  EXPECT_REFUSED(Image.subspan(3, 0, 2, 1));
}

TEST_F(Pitched, FillsElementsThatDoNotDivideThePitch) {
  using Pixel = std::array<int, 3>;
  EXPECT_TRUE(ms::pitched_buffer<Pixel>::filled(5, 7, {1, 2, 3}) ==
              std::vector<Pixel>(35, {1, 2, 3}));
}

TEST_F(Pitched, ViewsHostMemoryToo) {
  auto Host = ms::host_buffer<int>::from(countFrom(0, 6));
  const ms::pitched_span<int, ms::host_space> Left(Host.data(), 2, 2, 3 * sizeof(int));
  EXPECT_EQ(Left.to_vector(), (Ints{0, 1, 3, 4}));
  Left.copy_from(ms::pitched_buffer<int>::filled(2, 2, 9));
  Left.subspan(0, 0, 1, 2).fill(8);
  EXPECT_EQ(Host, (Ints{8, 9, 2, 8, 9, 5}));
  EXPECT_REFUSED(ms::pitched_span<int, ms::host_space>(Host.data(), 4, 1, 3 * sizeof(int)));
}

TEST_F(Pitched, RefusesAnotherShapeAndAnOverflow) {
  auto Wide = ms::pitched_buffer<int>::zeros(4, 3);
  EXPECT_REFUSED(Wide.copy_from(ms::pitched_buffer<int>::filled(3, 4, 1)));
  EXPECT_REFUSED(Wide.copy_from(Ints(11, 1)));
  EXPECT_REFUSED(
      ms::pitched_buffer<int>::uninitialized(std::size_t{1} << 40, std::size_t{1} << 40));
  EXPECT_EQ(ms::pitched_buffer<int>::adopt(Wide.release()), Ints(12));
  EXPECT_TRUE(Wide.empty() &&
              ms::pitched_buffer<int>::filled(0, 3, 1) == ms::pitched_buffer<int>::zeros(3, 0));
}

TEST_F(Pitched, RectanglesMustNotOverlap) {
  auto Image = ms::pitched_buffer<int>::from(countFrom(0, 12), 4, 3);
  EXPECT_REFUSED(Image.subspan(0, 0, 2, 2).copy_from(Image.subspan(1, 1, 2, 2)));
  EXPECT_REFUSED(Image.subspan(1, 0, 2, 2).copy_from(Image.subspan(0, 1, 2, 2)));
  Image.copy_from(Image);
  Image.subspan(0, 0, 2, 3).copy_from(Image.subspan(2, 0, 2, 3));
  EXPECT_EQ(Image, (Ints{2, 3, 2, 3, 6, 7, 6, 7, 10, 11, 10, 11}));
}

template <class Array>
void expectRoundTrip(typename Array::shape Shape, const std::array<std::size_t, 4> &Sizes) {
  const Ints Values = countFrom(1, 24);
  Array First = Array::from(Values, Shape);
  EXPECT_EQ((std::array{First.width(), First.height(), First.depth(), First.layers()}), Sizes);
  Array Second = Array::filled(Shape, 7);
  EXPECT_EQ(Second.to_vector(), Ints(24, 7));
  Second.copy_from_async(First).wait();
  First = Array::adopt(Second.release());
  EXPECT_TRUE(Second.empty());
  EXPECT_EQ(First.to_vector(), Values);
  EXPECT_EQ(ms::pitched_buffer<int>::from(First, Sizes[0], 24 / Sizes[0]).to_vector(), Values);
}

TEST_F(CudaArray, EveryKindKeepsItsElements) {
  expectRoundTrip<ms::array_1d<int>>(24, {24, 1, 1, 1});
  expectRoundTrip<ms::array_2d<int>>({6, 4}, {6, 4, 1, 1});
  expectRoundTrip<ms::array_3d<int>>({2, 3, 4}, {2, 3, 4, 1});
  expectRoundTrip<ms::layered_array_1d<int>>({6, 4}, {6, 1, 1, 4});
  expectRoundTrip<ms::layered_array_2d<int>>({2, 3, 4}, {2, 3, 1, 4});
}

TEST_F(CudaArray, HoldsElementsThatHaveNoChannelFormat) {
  using Pair = std::array<double, 2>;
  EXPECT_EQ(ms::array_1d<double>::filled(3, 0.1), std::vector(3, 0.1));
  EXPECT_TRUE(ms::array_1d<Pair>::filled(3, {1, 2}) == std::vector<Pair>(3, {1, 2}));
}

TEST_F(CudaArray, RefusesWhatDoesNotFit) {
  auto Array = ms::array_3d<int>::zeros({2, 3, 4});
  EXPECT_REFUSED(Array.copy_from(Ints(23, 1)));
  EXPECT_REFUSED(Array.copy_from(ms::array_3d<int>::filled({2, 4, 3}, 1)));
  EXPECT_REFUSED(ms::array_2d<int>::adopt(Array.get()));
  EXPECT_REFUSED(ms::array_3d<short>::adopt(Array.get()));
  EXPECT_REFUSED(ms::array_3d<int>::uninitialized({1 << 30, 1 << 30, 1 << 30}));
  EXPECT_EQ(Array, Ints(24));
  EXPECT_EQ(ms::array_2d<int>::filled({4, 0}, 1), Ints());
}

} // namespace
