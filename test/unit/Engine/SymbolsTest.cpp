// Symbolic arithmetic and constraints against the same computation on numbers.

#include "Engine/Domain/Symbols.h"
#include "Random.h"
#include "llvm/Support/MathExtras.h"
#include <map>

using namespace memspace::engine;
using namespace memspace::test;
using memspace::ir::Operator;

namespace {

/// What the machine computes. The operands are small, so nothing overflows.
int64_t concretely(Operator Operation, int64_t A, int64_t B, bool Unsigned) {
  if (Unsigned && Operation >= Operator::Less)
    return concretely(Operation, A ^ INT64_MIN, B ^ INT64_MIN, false);
  switch (Operation) {
  case Operator::Add:
    return A + B;
  case Operator::Subtract:
    return A - B;
  case Operator::Multiply:
    return A * B;
  case Operator::Divide:
    return A / B;
  case Operator::Remainder:
    return A % B;
  case Operator::ShiftLeft:
    return A * (int64_t{1} << B);
  case Operator::ShiftRight:
    return A >> B;
  case Operator::And:
    return A & B;
  case Operator::Or:
    return A | B;
  case Operator::Xor:
    return A ^ B;
  case Operator::Equal:
    return A == B;
  case Operator::NotEqual:
    return A != B;
  case Operator::Less:
    return A < B;
  case Operator::LessEqual:
    return A <= B;
  case Operator::Greater:
    return A > B;
  case Operator::GreaterEqual:
    return A >= B;
  }
  return 0;
}

struct Term {
  Value Symbolic;
  int64_t Concrete;
};

/// Random terms over three inputs, with the values that they have in one run.
class Terms {
public:
  explicit Terms(Random &Dice) {
    for (int Input = 0; Input < 3; ++Input) {
      const SymbolId Id = Numbers.fresh(Origin::Input);
      All.push_back({Value::symbol(Id), Inputs[Id] = Dice.between(-6, 6)});
    }
    while (All.size() < 40)
      tryToAdd(Dice);
  }

  int64_t evaluate(Value Number) const {
    if (Number.Symbol == 0)
      return Number.Constant;
    const Symbol &Entry = Numbers[Number.Symbol];
    if (!Entry.IsExpression)
      return Number.Constant + Number.Scale * Inputs.at(Number.Symbol);
    const auto &[Left, Right] = Numbers.operandsOf(Number.Symbol);
    // A signed `>` becomes `<`, so one that remains is unsigned.
    return Number.Constant + Number.Scale * concretely(Entry.Operation, evaluate(Left),
                                                       evaluate(Right),
                                                       Entry.Operation == Operator::Greater);
  }

  Symbols Numbers;
  std::vector<Term> All;

private:
  void tryToAdd(Random &Dice) {
    const auto Pick = [&] {
      const int64_t Constant = Dice.between(-4, 8);
      return Dice.oneIn(3) ? Term{Value::integer(Constant), Constant} : Dice.among(All);
    };
    const Term A = Pick(), B = Pick();
    const auto Operation = static_cast<Operator>(Dice.between(
        0, static_cast<int>(Dice.oneIn(3) ? Operator::Multiply : Operator::LastOperator)));
    const bool Divides = Operation == Operator::Divide || Operation == Operator::Remainder;
    const bool Shifts = Operation == Operator::ShiftLeft || Operation == Operator::ShiftRight;
    if ((Divides && B.Concrete == 0) || (Shifts && (B.Concrete < 0 || B.Concrete > 8)))
      return;
    // The domain takes an unknown number not to be negative where it is unsigned or has a remainder
    // taken. A constant may be negative in a comparison, as npos is.
    if (Operation == Operator::Remainder && A.Concrete < 0)
      return;
    const auto MayBeUnsigned = [&](const Term &Each) {
      return Each.Concrete >= 0 || (Each.Symbolic.isConstant() && Operation >= Operator::Equal);
    };
    const bool Unsigned = MayBeUnsigned(A) && MayBeUnsigned(B) && Dice.oneIn(2);
    const int64_t Result = concretely(Operation, A.Concrete, B.Concrete, Unsigned);
    if (llvm::isInt<16>(Result))
      All.push_back({Numbers.compute(Operation, A.Symbolic, B.Symbolic, Unsigned), Result});
  }

  std::map<SymbolId, int64_t> Inputs;
};

class SymbolsTest : public testing::Test {
protected:
  Value compute(Operator Operation, Value Left, int64_t Right) {
    return Numbers.compute(Operation, Left, Value::integer(Right));
  }

  Symbols Numbers;
  Constraints Known;
  const Value X = Value::symbol(Numbers.fresh(Origin::Input));
  const Value Y = Value::symbol(Numbers.fresh(Origin::Input));
};

} // namespace

TEST_F(SymbolsTest, ATermEvaluatesToWhatTheMachineComputes) {
  forSeeds(2000, [](Random &Dice) {
    const Terms Run(Dice);
    for (const Term &Each : Run.All)
      ASSERT_EQ(Run.evaluate(Each.Symbolic), Each.Concrete);
  });
}

TEST_F(SymbolsTest, WhatARunAssumesNeverRulesThatRunOut) {
  forSeeds(500, [](Random &Dice) {
    Terms Run(Dice);
    Constraints Path;
    for (int Branch = 0; Branch < 12; ++Branch) {
      const Term Condition = Dice.among(Run.All);
      if (Condition.Symbolic.isConstant())
        continue;
      const bool Holds = Condition.Concrete != 0;
      ASSERT_NE(Run.Numbers.assume(Path, Condition.Symbolic, Holds), nullptr);
      for (const Term &Each : Run.All) {
        ASSERT_TRUE(Run.Numbers.rangeOf(Path, Each.Symbolic).contains(Each.Concrete));
        ASSERT_NE(Run.Numbers.truth(Path, Each.Symbolic), std::optional(Each.Concrete == 0));
        ASSERT_EQ(Run.evaluate(Run.Numbers.simplify(Path, Each.Symbolic)), Each.Concrete);
      }
    }
  });
}

TEST_F(SymbolsTest, AConditionThatWasAssumedIsDecided) {
  forSeeds(2000, [](Random &Dice) {
    Terms Run(Dice);
    const Term Condition = Run.All.back();
    if (Condition.Symbolic.isConstant())
      return;
    const bool Holds = Condition.Concrete != 0;
    Constraints Path;
    Run.Numbers.assume(Path, Condition.Symbolic, Holds);
    EXPECT_EQ(Run.Numbers.truth(Path, Condition.Symbolic), std::optional(Holds));
    EXPECT_EQ(Run.Numbers.assume(Path, Condition.Symbolic, !Holds), nullptr);
  });
}

TEST_F(SymbolsTest, AGeneralOffsetReachesBothOffsets) {
  forSeeds(1000, [&](Random &Dice) {
    const auto Offset = [&](Value Index) {
      const Value Scaled = compute(Operator::Multiply, Index, 4 * Dice.between(0, 6));
      return compute(Operator::Add, Scaled, 4 * Dice.between(-8, 8));
    };
    const Value A = Offset(X), B = Offset(Y), General = Numbers.generalize(A, B);
    for (const Value Side : {A, B}) {
      EXPECT_EQ(Side.Scale % General.Scale, 0);
      EXPECT_EQ((Side.Constant - General.Constant) % General.Scale, 0);
    }
    EXPECT_TRUE(General.Scale % 4 == 0 || A == B);
  });
}

TEST_F(SymbolsTest, EqualExpressionsAreOneValue) {
  EXPECT_EQ(Numbers.multiply(X, Y), Numbers.multiply(Y, X));
  EXPECT_NE(Numbers.multiply(X, Y), Numbers.add(X, Y));
  EXPECT_EQ(Numbers.compute(Operator::Subtract, Numbers.add(X, Y), X), Y);
  EXPECT_EQ(compute(Operator::Divide, compute(Operator::ShiftLeft, X, 3), 8), X);
}

TEST_F(SymbolsTest, BoundsOnAMultipleAreBoundsOnTheSymbol) {
  const Value Bytes = compute(Operator::Multiply, X, 4);
  ASSERT_TRUE(Numbers.assume(Known, compute(Operator::Greater, Bytes, 9), true));
  EXPECT_EQ(Numbers.truth(Known, compute(Operator::Equal, X, 2)), std::optional(false));
  EXPECT_EQ(Numbers.truth(Known, compute(Operator::Equal, X, 3)), std::nullopt);
  ASSERT_TRUE(Numbers.assume(Known, compute(Operator::GreaterEqual, Bytes, 13), false));
  EXPECT_TRUE(Numbers.simplify(Known, Bytes).is(12));
}

TEST_F(SymbolsTest, DoubtSpreadsToAnExpression) {
  const Value Lost = Value::symbol(Numbers.fresh(Origin::Doubtful));
  EXPECT_EQ(Numbers[Numbers.add(X, Lost).Symbol].From, Origin::Doubtful);
  EXPECT_EQ(Numbers[Numbers.add(X, Y).Symbol].From, Origin::Input);
}
