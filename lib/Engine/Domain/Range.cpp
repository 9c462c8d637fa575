#include "Engine/Domain/Range.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace memspace::engine {

Range Range::allBut(int64_t Number) {
  Range Result;
  Result.exclude(Number);
  return Result;
}

bool Range::contains(int64_t Number) const {
  return Low <= Number && Number <= High &&
         !llvm::is_contained(llvm::ArrayRef(Holes.data(), HoleCount), Number);
}

bool Range::covers(const Range &Other) const {
  return Low <= Other.Low && Other.High <= High &&
         llvm::none_of(llvm::ArrayRef(Holes.data(), HoleCount),
                       [&](int32_t Hole) { return Other.contains(Hole); });
}

void Range::exclude(int64_t Number) {
  if (!contains(Number))
    return;
  if (isSingle()) {
    *this = {1, 0};
  } else if (Number == Low) {
    for (++Low; Low < High && !contains(Low);)
      ++Low;
  } else if (Number == High) {
    for (--High; Low < High && !contains(High);)
      --High;
  } else if (HoleCount < Holes.size() && llvm::isInt<32>(Number)) {
    Holes[HoleCount++] = static_cast<int32_t>(Number);
  }
}

Range Range::intersect(const Range &Other) const {
  Range Result(std::max(Low, Other.Low), std::min(High, Other.High));
  // Twice, because a hole may only come to lie on a bound when another has moved that.
  for (int Pass = 0; Pass < 2; ++Pass)
    for (const Range *Side : {this, &Other})
      for (int32_t Hole : llvm::ArrayRef(Side->Holes.data(), Side->HoleCount))
        Result.exclude(Hole);
  return Result;
}

Range Range::unite(const Range &Other) const {
  Range Result(std::min(Low, Other.Low), std::max(High, Other.High));
  auto ExcludeIfInNeither = [&](int64_t Number) {
    if (!contains(Number) && !Other.contains(Number))
      Result.exclude(Number);
  };
  // Zero decides more branches than any other number, so it gets the first hole.
  ExcludeIfInNeither(0);
  for (const Range *Side : {this, &Other})
    for (int32_t Hole : llvm::ArrayRef(Side->Holes.data(), Side->HoleCount))
      ExcludeIfInNeither(Hole);
  int64_t GapStart = std::min(High, Other.High), GapEnd = std::max(Low, Other.Low);
  if (GapStart < GapEnd &&
      static_cast<uint64_t>(GapEnd) - static_cast<uint64_t>(GapStart) <= Holes.size())
    for (int64_t Number = GapStart + 1; Number < GapEnd; ++Number)
      ExcludeIfInNeither(Number);
  return Result;
}

Range Range::affine(int64_t Scale, int64_t Constant) const {
  if (Scale == 1 && Constant == 0)
    return *this;
  auto Map = [&](int64_t Bound, bool IsOpen) {
    int64_t Product = 0, Sum = 0;
    if (IsOpen || llvm::MulOverflow(Bound, Scale, Product) ||
        llvm::AddOverflow(Product, Constant, Sum))
      return (Bound < 0) == (Scale < 0) ? INT64_MAX : INT64_MIN;
    return Sum;
  };
  int64_t First = Map(Low, Low == INT64_MIN), Second = Map(High, High == INT64_MAX);
  return {std::min(First, Second), std::max(First, Second)};
}

} // namespace memspace::engine
