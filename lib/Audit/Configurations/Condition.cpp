#include "Audit/Configurations/Condition.h"
#include "IR/Fold.h"
#include "IR/Syntax.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace memspace::project {
namespace {

unsigned precedenceOf(StringRef Operator) {
  static constexpr StringLiteral Levels[] = {"|| or", "&& and",    "|",     "^",   "&",
                                             "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
  for (const auto &[Index, Level] : enumerate(Levels))
    if (is_contained(split(Level, ' '), Operator))
      return Index + 1;
  return 0;
}

ConditionValue combine(StringRef Operator, ConditionValue Left, ConditionValue Right) {
  const bool IsOr = Operator == "||" || Operator == "or";
  if (IsOr || Operator == "&&" || Operator == "and") {
    const auto Decides = [IsOr](ConditionValue Side) { return Side && (*Side != 0) == IsOr; };
    if (Decides(Left) || Decides(Right))
      return IsOr;
    return Left && Right ? ConditionValue(!IsOr) : std::nullopt;
  }
  if (!Left || !Right)
    return std::nullopt;
  const auto Index = find(ir::syntax::OperatorNames, Operator) - ir::syntax::OperatorNames;
  return ir::fold(static_cast<ir::Operator>(Index), *Left, *Right, /*Unsigned=*/false);
}

class Evaluator {
public:
  Evaluator(ArrayRef<StringRef> Tokens, function_ref<MacroState(StringRef)> LookUp)
      : Rest(Tokens), LookUp(LookUp) {}

  ConditionValue whole() {
    const ConditionValue Value = binary(1);
    return Rest.empty() ? Value : std::nullopt;
  }

private:
  StringRef take() {
    const StringRef Token = Rest.empty() ? "" : Rest.front();
    Rest = Rest.drop_front(Rest.empty() ? 0 : 1);
    return Token;
  }

  bool consume(StringRef Token) {
    return !Rest.empty() && Rest.front() == Token && !take().empty();
  }

  ConditionValue binary(unsigned Lowest) {
    ConditionValue Left = unary();
    while (!Rest.empty() && precedenceOf(Rest.front()) >= Lowest) {
      const StringRef Operator = take();
      Left = combine(Operator, Left, binary(precedenceOf(Operator) + 1));
    }
    return Left;
  }

  ConditionValue unary() {
    const StringRef Token = take();
    if (Token == "!" || Token == "not")
      return combine("==", unary(), 0);
    if (Token == "-" || Token == "+")
      return combine(Token, 0, unary());
    if (Token == "(") {
      const ConditionValue Value = binary(1);
      return consume(")") ? Value : std::nullopt;
    }
    if (Token == "defined") {
      const bool HasParentheses = consume("(");
      const bool IsDefined = LookUp(take()).IsDefined;
      return !HasParentheses || consume(")") ? ConditionValue(IsDefined) : std::nullopt;
    }
    if (!isMacroName(Token))
      return integerLiteral(Token);
    if (!consume("("))
      return LookUp(Token).Value;
    for (int Depth = 1; Depth > 0 && !Rest.empty(); take())
      Depth += int(Rest.front() == "(") - int(Rest.front() == ")");
    return std::nullopt;
  }

  ArrayRef<StringRef> Rest;
  function_ref<MacroState(StringRef)> LookUp;
};

} // namespace

ConditionValue evaluateCondition(ArrayRef<StringRef> Tokens,
                                 function_ref<MacroState(StringRef)> LookUp) {
  // It bounds the recursion. No one writes a longer one.
  constexpr size_t LongestCondition = 256;
  return Tokens.size() <= LongestCondition ? Evaluator(Tokens, LookUp).whole() : std::nullopt;
}

ConditionValue integerLiteral(StringRef Token) {
  if (Token == "true" || Token == "false")
    return Token == "true";
  int64_t Value = 0;
  return Token.rtrim("uUlL").getAsInteger(0, Value) ? std::nullopt : ConditionValue(Value);
}

bool isMacroName(StringRef Token) {
  return !Token.empty() && (isAlpha(Token.front()) || Token.front() == '_') &&
         !is_contained({"defined", "true", "false", "and", "or", "not"}, Token);
}

} // namespace memspace::project
