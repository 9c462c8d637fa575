// The laws of join and widen.

#include "Engine/Domain/Merge.h"
#include "Machine.h"
#include <map>

using namespace memspace;
using namespace memspace::test;

namespace {

class MergeTest : public testing::Test {
protected:
  States merged(const State &A, const State &B, limits::Paths Room) {
    States Paths;
    Paths.push_back(std::make_unique<State>(A));
    Paths.push_back(std::make_unique<State>(B));
    merge(Store, Paths, Room, [](size_t) { return true; });
    return Paths;
  }

  State joined(const State &A, const State &B) {
    const States Paths = merged(A, B, {1, 1, 0});
    EXPECT_EQ(Paths.size(), 1U);
    return *Paths.front();
  }

  Value affine(Value Number, int64_t Scale, int64_t Constant) {
    return Numbers.add(Numbers.multiply(Number, Value::integer(Scale)), Value::integer(Constant));
  }

  /// Whether one choice of the symbols that the constraints allow gives each register its number.
  bool admits(const State &S, std::map<SymbolId, int64_t> Chosen, llvm::ArrayRef<int64_t> Real) {
    for (const auto &[Held, Number] : llvm::zip_equal(S.Registers, Real)) {
      if (Held.Symbol != 0)
        Chosen.try_emplace(Held.Symbol, (Number - Held.Constant) / Held.Scale);
      if (Held.Constant + (Held.Symbol != 0 ? Held.Scale * Chosen[Held.Symbol] : 0) != Number)
        return false;
    }
    return llvm::all_of(Chosen, [&](const auto &Each) {
      return Numbers.rangeOf(S.Known, Each.first).contains(Each.second);
    });
  }

  TestMemory Store;
  Symbols &Numbers = Store.Numbers;
};

} // namespace

TEST_F(MergeTest, AJoinCoversTheNumbersOfBothSides) {
  forSeeds(2000, [&](Random &Dice) {
    const SymbolId Inputs[] = {Numbers.fresh(Origin::Input), Numbers.fresh(Origin::Input)};
    struct {
      State Path = TestMemory::start();
      std::map<SymbolId, int64_t> Chosen;
      std::vector<int64_t> Real;
    } Runs[2];
    for (auto &[Path, Chosen, Real] : Runs) {
      for (const SymbolId Input : Inputs)
        Chosen[Input] = Dice.between(-4, 4);
      for (int Turn = 0; Turn < 5; ++Turn) {
        const SymbolId Input = Dice.among(Inputs);
        const int64_t Bound = Dice.between(-4, 4), Scale = Dice.between(-1, 1),
                      Shift = Dice.below(2);
        const bool Orders = Dice.oneIn(2);
        Numbers.assume(Path.Known,
                       Numbers.compute(Orders ? ir::Operator::Less : ir::Operator::Equal,
                                       Value::symbol(Input), Value::integer(Bound)),
                       Orders ? Chosen[Input] < Bound : Chosen[Input] == Bound);
        Path.Registers.push_back(affine(Value::symbol(Input), Scale, Shift));
        Real.push_back(Scale * Chosen[Input] + Shift);
      }
    }
    const State Both = joined(Runs[0].Path, Runs[1].Path);
    for (const auto &Run : Runs)
      EXPECT_TRUE(admits(Both, Run.Chosen, Run.Real));
  });
}

TEST_F(MergeTest, AJoinCoversTheBytesOfBothSides) {
  forSeeds(4000, [&](Random &Dice) {
    Machine First(Store, Store.variable());
    for (unsigned Steps = Dice.below(5); Steps != 0; --Steps)
      First.step(Dice);
    Machine Second = First;
    for (unsigned Steps = Dice.below(7); Steps != 0; --Steps)
      (Dice.oneIn(2) ? First : Second).step(Dice);
    State Both = joined(First.Path, Second.Path);
    First.expectCoveredBy(Both);
    Second.expectCoveredBy(Both);
  });
}

TEST_F(MergeTest, AJoinClaimsOfAPointerOnlyWhatBothSidesDo) {
  forSeeds(1000, [&](Random &Dice) {
    State Before = TestMemory::start();
    const Value Shared[] = {Value::integer(0), Store.allocate(Before, Space::Device),
                            Store.allocate(Before, Space::Device),
                            Store.allocate(Before, Space::Pinned)};
    State Sides[] = {Before, Before};
    for (State &Side : Sides)
      for (int Register = 0; Register < 3; ++Register) {
        const Value Held = Dice.oneIn(3)
                               ? Store.allocate(Side, Dice.among({Space::Device, Space::Pinned}))
                               : Dice.among(Shared);
        Side.Registers.push_back(Held);
        if (Held.isPointer() && Dice.oneIn(4))
          Store.edit(Side, Held.Target).Status = Life::Released;
      }
    const State Both = joined(Sides[0], Sides[1]);
    for (const State &Side : Sides)
      for (const auto &[Joined, Held] : llvm::zip_equal(Both.Registers, Side.Registers)) {
        if (!Joined.isPointer()) {
          EXPECT_TRUE(!Joined.isConstant() || Joined == Held);
        } else if (!Held.isPointer()) {
          EXPECT_TRUE(Joined.has(Value::MaybeNull));
        } else {
          const Object &Claimed = Store.get(Both, Joined.Target),
                       &Real = Store.get(Side, Held.Target);
          EXPECT_EQ(Claimed.Kind, Real.Kind);
          EXPECT_TRUE(Joined.has(Value::Weak) || Claimed.Status == Life::Uncertain ||
                      Claimed.Status == Real.Status);
        }
      }
    for (const State &Side : Sides)
      for (size_t Other = 1; Other < Both.Registers.size(); ++Other)
        if (Both.Registers[0].isExactPointer() && Both.Registers[0] == Both.Registers[Other])
          EXPECT_EQ(Side.Registers[0], Side.Registers[Other]);
  });
}

TEST_F(MergeTest, AJoinKeepsWhatBothSidesAgreeOn) {
  State A = TestMemory::start();
  const Value Block = Store.allocate(A, Space::Device);
  State B = A;
  A.Registers = {Block, Value::integer(1), Value::integer(1)};
  B.Registers = {Block, Value::integer(3), Value::integer(3)};
  const State Both = joined(A, B);
  EXPECT_EQ(Both.Registers[0], Block);
  EXPECT_EQ(Both.Registers[1], Both.Registers[2]);
  EXPECT_TRUE(Range(1, 3).covers(Numbers.rangeOf(Both.Known, Both.Registers[1])));
}

TEST_F(MergeTest, PathsThatDifferAboutGpuMemoryStayApartWhileThereIsRoom) {
  State A = TestMemory::start();
  const Value Block = Store.allocate(A, Space::Device);
  A.Registers = {Block, Value::integer(1)};
  State B = A;
  B.Registers[1] = Value::integer(2);
  EXPECT_EQ(merged(A, B, limits::MostPaths).size(), 1U);
  Store.edit(B, Block.Target).Status = Life::Released;
  EXPECT_EQ(merged(A, B, limits::MostPaths).size(), 2U);
}

TEST_F(MergeTest, WideningCoversTheTurnThatHasJustEnded) {
  forSeeds(4000, [&](Random &Dice) {
    Machine Run(Store, Store.variable());
    for (unsigned Steps = Dice.below(6); Steps != 0; --Steps)
      Run.step(Dice);
    const State Before = Run.Path;
    for (unsigned Steps = 1 + Dice.below(4); Steps != 0; --Steps)
      Run.step(Dice);
    widen(Store, Run.Path, Before);
    Run.expectCoveredBy(Run.Path);
  });
}

TEST_F(MergeTest, PiecesOfDifferentScalarsDoNotBecomeEqual) {
  const Value Record = Store.variable();
  State Halves = TestMemory::start(), Words = Halves;
  for (const int64_t Offset : {0, 8}) {
    Store.store(Halves, at(Record, Offset), 4, Value::integer(1));
    Store.store(Words, at(Record, Offset), 8, Value::integer(2 + Offset));
  }
  State Both = joined(Halves, Words);
  widen(Store, Words, Halves);
  for (State *S : {&Both, &Words})
    EXPECT_NE(Store.load(*S, Record, 4), Store.load(*S, at(Record, 8), 4));
}

TEST_F(MergeTest, WideningEndsAfterTwoTurns) {
  forSeeds(1000, [&](Random &Dice) {
    const int64_t Scale = Dice.among({1, 1, 1, 2, -1, 0}), Step = Dice.between(-3, 3);
    int64_t Real = Dice.between(-3, 3);
    State S = TestMemory::start();
    S.Registers = {Value::integer(Real)};
    for (int Turn = 1; Turn <= 2; ++Turn) {
      const State Before = S;
      S.Registers[0] = affine(S.Registers[0], Scale, Step);
      Real = Scale * Real + Step;
      widen(Store, S, Before);
      EXPECT_TRUE(admits(S, {}, Real));
    }
    const Range Reached = Numbers.rangeOf(S.Known, S.Registers[0]);
    EXPECT_TRUE(Reached.covers(Numbers.rangeOf(S.Known, affine(S.Registers[0], Scale, Step))));
  });
}

TEST_F(MergeTest, WideningKeepsADirectionAndAStride) {
  State Before = TestMemory::start();
  const Value Block = Store.allocate(Before, Space::Device);
  State After = Before;
  Before.Registers = {Value::integer(2), at(Block, 16), Value::integer(7)};
  After.Registers = {Value::integer(3), at(Block, 24), Value::integer(7)};
  widen(Store, After, Before);
  EXPECT_EQ(Numbers.rangeOf(After.Known, After.Registers[0]).low(), 3);
  EXPECT_EQ(After.Registers[1].Target, Block.Target);
  EXPECT_EQ(After.Registers[1].Scale, 8);
  EXPECT_EQ(Numbers.rangeOf(After.Known, After.Registers[1].offset()).low(), 24);
  EXPECT_TRUE(After.Registers[2].is(7));
}
