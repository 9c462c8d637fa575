// The store's cells against real bytes.

#include "Machine.h"

using namespace memspace::test;

namespace {

class CellsTest : public testing::Test {
protected:
  Value load(Value Address, int64_t Size = 8) {
    Store.nextStep();
    return Store.load(S, Address, Size);
  }

  Value someElement() {
    const Value Index = Value::symbol(Store.Numbers.fresh(Origin::Input));
    return Table.withOffset(Store.Numbers.multiply(Index, Value::integer(8)));
  }

  TestMemory Store;
  State S = TestMemory::start();
  const Value Table = Store.variable();
  const Value Block = Store.allocate(S, Space::Device);
};

} // namespace

TEST_F(CellsTest, ALoadMayAlwaysBeTheRealBytes) {
  forSeeds(600, [&](Random &Dice) {
    Machine Run(Store, Store.variable());
    for (int Step = 0; Step < 12 && !HasFailure(); ++Step) {
      Run.step(Dice);
      Run.expectCoveredBy(Run.Path);
      int64_t End = 0;
      for (const Cell &Each : Store.get(Run.Path, Run.Base.Target).Cells) {
        EXPECT_TRUE(Each.Size > 0 && Each.Offset >= End) << "cells must be sorted and disjoint";
        End = Each.end();
      }
    }
  });
}

TEST_F(CellsTest, AScalarIsReadBackOnlyAsAWhole) {
  Store.store(S, at(Table, 8), 8, Block);
  EXPECT_EQ(load(at(Table, 8)), Block);
  EXPECT_TRUE(load(Table).is(0));
  EXPECT_FALSE(load(at(Table, 8), 4).isPointer());
  Store.store(S, at(Table, 12), 1, Value::integer(1));
  EXPECT_FALSE(load(at(Table, 8)).isPointer());
}

TEST_F(CellsTest, AStoreLeavesOtherPathsAlone) {
  Store.store(S, Table, 8, Value::integer(1));
  State Other = S;
  Store.store(Other, Table, 8, Value::integer(2));
  EXPECT_TRUE(load(Table).is(1));
  EXPECT_TRUE(Store.load(Other, Table, 8).is(2));
}

TEST_F(CellsTest, UnknownBytesReadTheSameEachTimeAndInACopy) {
  Store.forget(S, Table, 32, Origin::Input);
  const Value Copy = Store.variable(), Word = load(at(Table, 16));
  EXPECT_FALSE(Word.isConstant());
  EXPECT_EQ(load(at(Table, 16)), Word);
  EXPECT_NE(load(at(Table, 8)), Word);
  Store.copy(S, Copy, at(Table, 8), 16);
  EXPECT_EQ(load(at(Copy, 8)), Word);
}

TEST_F(CellsTest, AnUnknownIndexKeepsTheSpaceOnlyIfAllElementsAgree) {
  Store.store(S, Table, 8, Block);
  Store.store(S, at(Table, 8), 8, Store.allocate(S, Space::Device));
  const Value Element = load(someElement());
  ASSERT_TRUE(Element.isPointer() && Element.has(Value::Weak));
  EXPECT_EQ(Store.get(S, Element.Target).Kind, Space::Device);
  Store.store(S, at(Table, 16), 8, Store.allocate(S, Space::Pinned));
  EXPECT_FALSE(load(someElement()).isPointer());
}

TEST_F(CellsTest, OnlyACertainOverwriteMayBeALeak) {
  Store.store(S, Table, 8, Block);
  State Other = S;
  Store.store(Other, someElement(), 8, Value::integer(0));
  EXPECT_TRUE(Other.Suspects.empty());
  EXPECT_TRUE(Store.get(Other, Block.Target).has(Object::Escaped));
  Store.store(S, Table, 8, Value::integer(0));
  ASSERT_EQ(S.Suspects.size(), 1U);
  EXPECT_EQ(S.Suspects[0].Memory, Block.Target);
}
