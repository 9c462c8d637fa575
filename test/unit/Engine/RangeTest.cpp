// Range against the set of numbers that it stands for.

#include "Engine/Domain/Range.h"
#include "Random.h"
#include <bitset>

using namespace memspace::engine;
using namespace memspace::test;

namespace {

constexpr int Bound = 10;
/// The numbers from -Bound to Bound.
using Set = std::bitset<2 * Bound + 1>;

Set membersOf(const Range &Numbers) {
  Set Members;
  for (int Number = -Bound; Number <= Bound; ++Number)
    Members[Number + Bound] = Numbers.contains(Number);
  return Members;
}

bool includes(Set Larger, Set Smaller) { return (Smaller & ~Larger).none(); }

struct Sample {
  Range Abstract;
  Set Concrete;
};

/// Never empty.
Sample sample(Random &Dice, unsigned Holes) {
  const int64_t Low = Dice.between(-Bound, Bound), High = Dice.between(Low, Bound);
  Sample Result{{Low, High}, {}};
  for (int64_t Number = Low; Number <= High; ++Number)
    Result.Concrete.set(Number + Bound);
  for (; Holes != 0 && Result.Concrete.count() > 1; --Holes) {
    const int64_t Hole = Dice.between(Low, High);
    Result.Abstract = Result.Abstract.intersect(Range::allBut(Hole));
    Result.Concrete.reset(Hole + Bound);
  }
  return Result;
}

} // namespace

TEST(Range, IntersectsExactlyWhileTheHolesFit) {
  forSeeds(3000, [](Random &Dice) {
    const Sample A = sample(Dice, 3), B = sample(Dice, 4);
    const Range Both = A.Abstract.intersect(B.Abstract);
    const Set Expected = A.Concrete & B.Concrete;
    EXPECT_EQ(membersOf(Both), Expected);
    EXPECT_EQ(Both.isEmpty(), Expected.none());
    EXPECT_EQ(Both.isSingle(), Expected.count() == 1);
    EXPECT_TRUE(Both.isEmpty() || (Both.contains(Both.low()) && Both.contains(Both.high())));
  });
}

TEST(Range, LosesNoNumberWhenTheHolesDoNotFit) {
  forSeeds(3000, [](Random &Dice) {
    const Sample A = sample(Dice, 16), B = sample(Dice, 16);
    EXPECT_TRUE(includes(membersOf(A.Abstract.intersect(B.Abstract)), A.Concrete & B.Concrete));
  });
}

TEST(Range, AUnionCoversBothSidesAndKeepsZeroOut) {
  forSeeds(3000, [](Random &Dice) {
    const Sample A = sample(Dice, Dice.below(8)), B = sample(Dice, Dice.below(8));
    const Range Either = A.Abstract.unite(B.Abstract);
    const Set Expected = A.Concrete | B.Concrete;
    EXPECT_TRUE(includes(membersOf(Either), Expected));
    EXPECT_TRUE(Expected[Either.low() + Bound] && Expected[Either.high() + Bound]);
    EXPECT_EQ(Either.contains(0), Expected[Bound]);
  });
}

TEST(Range, CoversItsSubsetsAndNothingElse) {
  forSeeds(3000, [](Random &Dice) {
    const Sample A = sample(Dice, Dice.below(4)), B = sample(Dice, Dice.below(8));
    EXPECT_EQ(A.Abstract.covers(B.Abstract), includes(A.Concrete, B.Concrete));
  });
}

TEST(Range, AnAffineImageHoldsTheImageOfEachNumber) {
  forSeeds(1000, [](Random &Dice) {
    const Sample A = sample(Dice, 3);
    const int64_t Scale = Dice.among({-8, -1, 1, 3}), Constant = Dice.between(-3, 3);
    const Range Image = A.Abstract.affine(Scale, Constant);
    for (int Number = -Bound; Number <= Bound; ++Number)
      EXPECT_TRUE(!A.Concrete[Number + Bound] || Image.contains(Constant + Scale * Number));
    EXPECT_EQ(Image.high() - Image.low(), std::abs(Scale) * (A.Abstract.high() - A.Abstract.low()));
  });
}

TEST(Range, AnOpenEndStaysOpen) {
  const Range Image = Range(2, INT64_MAX).affine(-4, 1);
  EXPECT_EQ(Image.low(), INT64_MIN);
  EXPECT_EQ(Image.high(), -7);
  EXPECT_TRUE(Range().affine(3, -5).covers(Range()));
  EXPECT_EQ(Range(0, int64_t{1} << 62).affine(4, 0).high(), INT64_MAX);
}

TEST(Range, TheLargestNumberIsNoOpenEndWhenItIsTheLowBound) {
  EXPECT_TRUE(Range::only(INT64_MAX).affine(1, -1).contains(INT64_MAX - 1));
  EXPECT_TRUE(Range::only(INT64_MAX).affine(-1, 0).contains(-INT64_MAX));
  EXPECT_TRUE(Range::only(INT64_MIN).affine(1, 1).contains(INT64_MIN + 1));
}

TEST(Range, AHoleBeyond32BitsTakesNoOtherNumberOut) {
  EXPECT_TRUE(Range::allBut((int64_t{1} << 32) + 5).contains(5));
  EXPECT_TRUE(Range::allBut(5).contains((int64_t{1} << 32) + 5));
  EXPECT_EQ(Range::allBut(INT64_MAX).high(), INT64_MAX - 1);
}
