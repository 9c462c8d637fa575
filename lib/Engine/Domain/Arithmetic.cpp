// Arithmetic that keeps numbers linear in one symbol, and names what does not fit.

#include "Engine/Domain/Symbols.h"
#include "IR/Fold.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

namespace memspace::engine {

using ir::Operator;

static uint64_t packed(Value Number) {
  return uint64_t{Number.Symbol} << 32 | static_cast<uint32_t>(Number.Scale);
}

static int64_t wrappingAdd(int64_t A, int64_t B) {
  return static_cast<int64_t>(static_cast<uint64_t>(A) + static_cast<uint64_t>(B));
}

static int64_t wrappingMultiply(int64_t A, int64_t B) {
  return static_cast<int64_t>(static_cast<uint64_t>(A) * static_cast<uint64_t>(B));
}

static bool fitsScale(int64_t Number) { return Number > INT32_MIN && Number <= INT32_MAX; }

static Value linear(SymbolId Id, int64_t Scale, int64_t Constant) {
  return {Value::Integer, 0, 0, 0, Scale != 0 ? Id : 0, static_cast<int32_t>(Scale), Constant};
}

static Value negated(Value Number) {
  return linear(Number.Symbol, -int64_t{Number.Scale}, wrappingMultiply(Number.Constant, -1));
}

static Value logicalNot(Value Truth) {
  return linear(Truth.Symbol, -int64_t{Truth.Scale}, 1 - Truth.Constant);
}

SymbolId Symbols::fresh(Origin From, const Range &Possible) {
  Symbol &Added = Table.emplace_back();
  Added.From = From;
  Added.Birth = tick();
  Added.Possible = Possible;
  return Table.size() - 1;
}

SymbolId Symbols::derived(SymbolId Parent, uint32_t Object, Value Position) {
  auto [Entry, Added] = Interned.try_emplace(
      Key{Parent, Object, packed(Position), Position.Constant, UINT8_MAX}, Table.size());
  if (Added) {
    Symbol Result;
    Result.IsDerived = true;
    Result.From = Table[Parent].From == Origin::Doubtful ? Origin::Doubtful : Origin::Input;
    Result.Birth = std::max(Table[Parent].Birth, Table[Position.Symbol].Birth);
    Table.push_back(Result);
  }
  return Entry->second;
}

Value Symbols::pitchFor(Value Width) {
  int64_t Least = Width.isConstant() ? std::clamp<int64_t>(Width.Constant, 1, INT32_MAX) : 1;
  SymbolId Pitch = fresh(Origin::Input, {Least, int64_t{1} << 32});
  Table[Pitch].IsPitch = Width.Kind == Value::Integer;
  Table[Pitch].OperandsIndex = AllOperands.size();
  AllOperands.push_back({Width.offset(), {}});
  return Value::symbol(Pitch).with(Value::Bytes);
}

Value Symbols::expression(Operator Operation, Value Left, Value Right, const Range &Possible) {
  auto [Entry, Added] = Interned.try_emplace(Key{packed(Left), Left.Constant, packed(Right),
                                                 Right.Constant, static_cast<uint32_t>(Operation)},
                                             Table.size());
  if (Added) {
    const Symbol &A = Table[Left.Symbol], &B = Table[Right.Symbol];
    bool Doubtful = A.From == Origin::Doubtful || B.From == Origin::Doubtful;
    Symbol Result{Doubtful ? Origin::Doubtful : Origin::Input,
                  true,
                  false,
                  false,
                  Operation,
                  std::max(A.Birth, B.Birth),
                  static_cast<uint32_t>(AllOperands.size()),
                  Possible};
    AllOperands.push_back({Left.offset(), Right.offset()});
    Table.push_back(Result);
  }
  return Value::symbol(Entry->second);
}

Value Symbols::add(Value Left, Value Right) {
  int64_t Constant = wrappingAdd(Left.Constant, Right.Constant);
  if (Left.Symbol > Right.Symbol)
    std::swap(Left, Right);
  int64_t Scale = int64_t{Left.Scale} + Right.Scale;
  if ((Left.Symbol == 0 || Left.Symbol == Right.Symbol) && fitsScale(Scale))
    return linear(Right.Symbol, Scale, Constant);
  // (a + b) - a, as in the length of a range.
  for (auto [Sum, Term] : {std::pair(Right, Left), std::pair(Left, Right)})
    if (Table[Sum.Symbol].IsExpression && Table[Sum.Symbol].Operation == Operator::Add) {
      const Operands &Parts = operandsOf(Sum.Symbol);
      for (auto [Cancelled, Kept] :
           {std::pair(Parts.Left, Parts.Right), std::pair(Parts.Right, Parts.Left)})
        if (Cancelled.Symbol == Term.Symbol &&
            int64_t{Cancelled.Scale} * Sum.Scale == -Term.Scale &&
            fitsScale(int64_t{Kept.Scale} * Sum.Scale))
          return linear(Kept.Symbol, int64_t{Kept.Scale} * Sum.Scale, Constant);
    }
  // The common factor stays outside, where it still shows the size of an element.
  int32_t Factor = std::gcd(Left.Scale, Right.Scale);
  Value Sum = expression(Operator::Add, linear(Left.Symbol, Left.Scale / Factor, 0),
                         linear(Right.Symbol, Right.Scale / Factor, 0));
  return linear(Sum.Symbol, Factor, Constant);
}

Value Symbols::multiply(Value Left, Value Right) {
  if (Left.Symbol > Right.Symbol)
    std::swap(Left, Right);
  int64_t Scale = 0;
  if (Left.Symbol == 0) {
    if (!llvm::MulOverflow(int64_t{Right.Scale}, Left.Constant, Scale) && fitsScale(Scale))
      return linear(Right.Symbol, Scale, wrappingMultiply(Left.Constant, Right.Constant));
    return expression(Operator::Multiply, Left, Right);
  }
  auto FactorOf = [](Value Number) {
    return std::gcd(Number.Scale, static_cast<int32_t>(Number.Constant % Number.Scale));
  };
  int32_t A = FactorOf(Left), B = FactorOf(Right);
  if (!fitsScale(int64_t{A} * B))
    return expression(Operator::Multiply, Left, Right);
  Value Product =
      expression(Operator::Multiply, linear(Left.Symbol, Left.Scale / A, Left.Constant / A),
                 linear(Right.Symbol, Right.Scale / B, Right.Constant / B));
  return linear(Product.Symbol, int64_t{A} * B, 0);
}

Value Symbols::generalize(Value Offset, Value Other, const Range &Indices) {
  int64_t Distance = static_cast<int32_t>(wrappingAdd(Offset.Constant, negated(Other).Constant));
  int64_t Stride = std::gcd(std::gcd(int64_t{Offset.Scale}, int64_t{Other.Scale}), Distance);
  return linear(fresh(Origin::Doubtful, Indices), Stride > 0 && fitsScale(Stride) ? Stride : 1,
                Offset.Constant);
}

Value Symbols::divide(Value Left, Value Right) {
  if (Right.isConstant() && Right.Constant > 0 && Left.Scale % Right.Constant == 0 &&
      (Left.isConstant() || Left.Constant % Right.Constant == 0))
    return linear(Left.Symbol, Left.Scale / Right.Constant, Left.Constant / Right.Constant);
  return expression(Operator::Divide, Left, Right);
}

Value Symbols::equal(Value Left, Value Right) {
  if (Left.Symbol > Right.Symbol)
    std::swap(Left, Right);
  if (Left.Symbol != 0 && Left.Symbol != Right.Symbol)
    return expression(Operator::Equal, linear(Left.Symbol, Left.Scale, 0),
                      add(Right, negated(Value::integer(Left.Constant))), {0, 1});
  if (Left.Symbol == Right.Symbol && Left.Scale == Right.Scale)
    return Value::integer(Left.Constant == Right.Constant);
  Value Difference = add(Left, negated(Right));
  if (Difference.Constant == INT64_MIN || Difference.Constant % Difference.Scale != 0)
    return Value::integer(0);
  return expression(Operator::Equal, Value::symbol(Difference.Symbol),
                    Value::integer(-Difference.Constant / Difference.Scale), {0, 1});
}

Value Symbols::less(Value Left, Value Right) {
  if (Left.Symbol == Right.Symbol && Left.Scale == Right.Scale)
    return Value::integer(Left.Constant < Right.Constant);
  bool Huge = !llvm::isInt<62>(Left.Constant) || !llvm::isInt<62>(Right.Constant);
  if (Huge || (Left.Symbol != 0 && Right.Symbol != 0 && Left.Symbol != Right.Symbol))
    return expression(Operator::Less, Left, Right, {0, 1});
  Value Difference = add(Left, negated(Right));
  Value Subject = Value::symbol(Difference.Symbol);
  if (Difference.Scale > 0)
    return expression(
        Operator::Less, Subject,
        Value::integer(llvm::divideCeilSigned(-Difference.Constant, int64_t{Difference.Scale})),
        {0, 1});
  int64_t Bound = llvm::divideFloorSigned(Difference.Constant, -int64_t{Difference.Scale}) + 1;
  return logicalNot(expression(Operator::Less, Subject, Value::integer(Bound), {0, 1}));
}

Value Symbols::compare(Operator Operation, Value Left, Value Right, bool Unsigned) {
  if (Operation == Operator::Equal || Operation == Operator::NotEqual)
    return Operation == Operator::Equal ? equal(Left, Right) : logicalNot(equal(Left, Right));
  if (Operation == Operator::Greater || Operation == Operator::LessEqual)
    std::swap(Left, Right);
  Value Less;
  if (Unsigned && Left.isConstant() && Right.isConstant())
    Less = Value::integer(static_cast<uint64_t>(Left.Constant) <
                          static_cast<uint64_t>(Right.Constant));
  else if (Unsigned && Left.is(0))
    Less = logicalNot(equal(Left, Right));
  else if (Unsigned && Right.is(1))
    Less = equal(Left, Value::integer(0));
  else if (Unsigned &&
           ((Left.isConstant() && Left.Constant < 0) || (Right.isConstant() && Right.Constant < 0)))
    Less = expression(Operator::Greater, Right, Left, {0, 1}); // Beyond what a range can say.
  else
    Less = less(Left, Right);
  return Operation == Operator::Less || Operation == Operator::Greater ? Less : logicalNot(Less);
}

Value Symbols::compute(Operator Operation, Value Left, Value Right, bool Unsigned) {
  if (Operation >= Operator::Equal)
    return compare(Operation, Left, Right, Unsigned);
  uint8_t Units = (Left.Flags | Right.Flags) & (Value::Bytes | Value::PointerSize);
  // Bytes over bytes are a count, and the size of a pointer among other sizes is meant.
  if (Operation == Operator::Divide && Right.has(Value::Bytes))
    Units = 0;
  else if (Operation != Operator::Multiply || (Left.has(Value::Bytes) && Right.has(Value::Bytes)))
    Units &= Value::Bytes;

  if (Left.isConstant() && Right.isConstant())
    if (std::optional<int64_t> Folded =
            ir::fold(Operation, Left.Constant, Right.Constant, Unsigned))
      return Value::integer(*Folded).with(Units);
  bool ByPositive = Right.isConstant() && Right.Constant > 0;
  switch (Operation) {
  case Operator::Add:
    return add(Left, Right).with(Units);
  case Operator::Subtract:
    return add(Left, negated(Right)).with(Units);
  case Operator::Multiply:
    return multiply(Left, Right).with(Units);
  case Operator::Divide:
    return (Unsigned && Left.isConstant() ? expression(Operation, Left, Right)
                                          : divide(Left, Right))
        .with(Units);
  case Operator::ShiftLeft:
    if (Right.isConstant() && Right.Constant >= 0 && Right.Constant < 63)
      return multiply(Left, Value::integer(int64_t{1} << Right.Constant)).with(Units);
    break;
  case Operator::Remainder:
    if (ByPositive)
      return expression(Operation, Left, Right, {0, Right.Constant - 1});
    break;
  case Operator::And:
    if (Left.is(0) || Right.is(0))
      return Value::integer(0);
    if (Left.isConstant())
      std::swap(Left, Right);
    // A flag is set or clear: `flags & 4` is 4 times a bit, and never 1, 2 or 3.
    if (Right.isConstant() && Right.Constant > 1 && llvm::isPowerOf2_64(Right.Constant)) {
      const Value Shifted =
          expression(Operator::ShiftRight, Left, Value::integer(llvm::Log2_64(Right.Constant)));
      return multiply(expression(Operation, Shifted, Value::integer(1), {0, 1}), Right).with(Units);
    }
    if (Right.isConstant() && Right.Constant > 0)
      return expression(Operation, Left, Right, {0, Right.Constant}).with(Units);
    break;
  case Operator::Or:
    if (Left.is(0) || Right.is(0))
      return Left.is(0) ? Right : Left;
    break;
  default:
    break;
  }
  return expression(Operation, Left, Right).with(Units);
}

} // namespace memspace::engine
