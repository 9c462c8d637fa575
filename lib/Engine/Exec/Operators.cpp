#include "Engine/Exec/Operators.h"

namespace memspace::engine {

using ir::Instruction;
using ir::Operator;

static uint64_t distance(int64_t A, int64_t B) {
  return static_cast<uint64_t>(std::max(A, B)) - static_cast<uint64_t>(std::min(A, B));
}

Value Operators::number(Value Operand, unsigned Key) {
  if (Operand.Kind == Value::Integer)
    return Operand;
  return Store.unknownNumber(Operand.Kind > Value::Integer ? Origin::Doubtful : Origin::Input, Key);
}

Value Operators::displace(State &S, Value Base, Value Bytes) {
  if (Base.Kind != Value::Integer && Base.Kind != Value::Pointer)
    return Base.Kind == Value::Undefined ? Base : Value();
  Base = Store.asPointer(Base);
  return Base.withOffset(Store.Numbers.add(Base.offset(), Store.Numbers.simplify(S.Known, Bytes)));
}

Value Operators::truthOf(State &S, Value Condition) {
  if (Condition.Kind == Value::Integer)
    return Condition;
  return compareAddresses(S, Operator::NotEqual, Condition, Value::integer(0));
}

Value Operators::compareAddresses(State &S, Operator Operation, Value Left, Value Right) {
  Symbols &Numbers = Store.Numbers;
  if (Left.isPointer() && Right.isPointer() && Left.Target == Right.Target) {
    if (Left.Symbol == 0 && Right.Symbol == 0)
      LastDistance = distance(Left.Constant, Right.Constant);
    // Two weak pointers may be into two objects, but a range is into one.
    if (!(Left.has(Value::Weak) && Left.sameNumber(Right)) &&
        Left.has(Value::Weak) == Right.has(Value::Weak))
      return Numbers.compute(Operation, Left.offset(), Right.offset());
    return Store.unknownNumber(Origin::Doubtful);
  }
  Left = Store.asNumber(Left);
  Right = Store.asNumber(Right);
  if (Left.Kind <= Value::Integer && Right.Kind <= Value::Integer)
    return Numbers.compute(Operation, number(Left, 1), number(Right, 2));
  if (Operation != Operator::Equal && Operation != Operator::NotEqual)
    return Store.unknownNumber(Origin::Doubtful);
  if (Left.Kind <= Value::Integer)
    std::swap(Left, Right);
  if (Left.has(Value::MaybeNull) && Right.is(0))
    return Numbers.compute(Operation, Store.unknownNumber(Origin::Input), Right);
  if ((Right.Kind <= Value::Integer && !Right.isConstant()) ||
      (Right.isPointer() && (Left.has(Value::Weak) || Right.has(Value::Weak))))
    return Store.unknownNumber(Origin::Doubtful);
  bool Equal = Left == Right || (Left.isPointer() && Right.is(0) &&
                                 Store.get(S, Left.Target).Status == Life::Cancelled);
  return Value::integer(Equal == (Operation == Operator::Equal));
}

Value Operators::binary(const Instruction &I, State &S, Value Left, Value Right) {
  Symbols &Numbers = Store.Numbers;
  bool Compares = I.Operation >= Operator::Equal;
  if (Left.Kind == Value::Integer && Right.Kind == Value::Integer) {
    if (Compares && Left.Symbol == 0 && Right.Symbol == 0)
      LastDistance = distance(Left.Constant, Right.Constant);
    // A comparison keeps its symbol, so that a branch on it knows what it is about.
    if (!Compares && !S.Known.empty()) {
      Left = Numbers.simplify(S.Known, Left);
      Right = Numbers.simplify(S.Known, Right);
    }
    return Numbers.compute(I.Operation, Left, Right, I.has(Instruction::Unsigned));
  }
  if (Left.Kind <= Value::Integer && Right.Kind <= Value::Integer) {
    bool Scales = I.Operation == Operator::Multiply && ((Left.Flags | Right.Flags) & Value::Bytes);
    return Scales ? Numbers.compute(I.Operation, number(Left, 1), number(Right, 2)) : Value();
  }
  if (Compares)
    return compareAddresses(S, I.Operation, Left, Right);

  if (Left.isPointer() && Right.isPointer() && Left.Target == Right.Target &&
      I.Operation == Operator::Subtract) {
    if (Left.has(Value::Weak))
      return Store.unknownNumber(Origin::Doubtful);
    return Numbers.compute(I.Operation, Left.offset(), Right.offset()).with(Value::Bytes);
  }
  Left = Store.asNumber(Left);
  Right = Store.asNumber(Right);
  if (Left.Kind == Value::Integer && Right.Kind == Value::Integer)
    return Numbers.compute(I.Operation, Left, Right);
  if (I.Operation != Operator::Subtract && !Left.isPointer())
    std::swap(Left, Right);
  if (Left.isPointer() && Right.Kind <= Value::Integer) {
    if (I.Operation == Operator::Add || I.Operation == Operator::Subtract)
      return displace(S, Left, Numbers.compute(I.Operation, Value::integer(0), number(Right, 2)));
    // Rounding to an alignment stays within the object, and its remainder is a mere number.
    bool LowBits = Right.isConstant() && Right.Constant >= 0 && Right.Constant <= INT32_MAX;
    if (I.Operation == Operator::And && !LowBits)
      return Left.withOffset(Store.unknownNumber(Origin::Doubtful));
    if (I.Operation == Operator::Remainder || I.Operation == Operator::And)
      return Store.unknownNumber(Origin::Input);
  }
  Store.escape(S, Left);
  Store.escape(S, Right);
  return Store.unknownNumber(Origin::Doubtful);
}

} // namespace memspace::engine
