#include "IR/Fold.h"
#include "llvm/Support/ErrorHandling.h"

namespace memspace::ir {

std::optional<int64_t> fold(Operator Operation, int64_t Left, int64_t Right, bool Unsigned) {
  const auto A = static_cast<uint64_t>(Left), B = static_cast<uint64_t>(Right);
  switch (Operation) {
  case Operator::Add:
    return A + B;
  case Operator::Subtract:
    return A - B;
  case Operator::Multiply:
    return A * B;
  case Operator::Divide:
  case Operator::Remainder:
    if (Right <= 0 || (Unsigned && Left < 0))
      return std::nullopt;
    return Operation == Operator::Divide ? Left / Right : Left % Right;
  case Operator::ShiftLeft:
  case Operator::ShiftRight:
    if (B > 63)
      return std::nullopt;
    if (Operation == Operator::ShiftLeft)
      return A << B;
    return Unsigned ? static_cast<int64_t>(A >> B) : Left >> Right;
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
    return Unsigned ? A < B : Left < Right;
  case Operator::LessEqual:
    return Unsigned ? A <= B : Left <= Right;
  case Operator::Greater:
    return Unsigned ? A > B : Left > Right;
  case Operator::GreaterEqual:
    return Unsigned ? A >= B : Left >= Right;
  }
  llvm_unreachable("an operator that the verifier rejects");
}

} // namespace memspace::ir
