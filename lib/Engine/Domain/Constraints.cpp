// Asking and recording what a path knows about symbols.

#include "Engine/Domain/Symbols.h"
#include "IR/Limits.h"

#include "llvm/ADT/STLExtras.h"

namespace memspace::engine {

static bool precedes(const Constraint &Entry, SymbolId Subject) { return Entry.Subject < Subject; }

const Constraint *findConstraint(const Constraints &Known, SymbolId Subject) {
  auto Found = llvm::lower_bound(Known, Subject, precedes);
  return Found != Known.end() && Found->Subject == Subject ? &*Found : nullptr;
}

bool needsUnlikelyCount(const Constraints &Known) {
  return llvm::any_of(Known, [](const Constraint &Choice) {
    bool TestedTwice = Choice.LastSplit != Choice.FirstTested;
    return Choice.IsDecision && Choice.Possible.low() == INT64_MIN &&
           (Choice.Possible.high() == -1 || (Choice.Possible.high() == 0 && TestedTwice));
  });
}

static Range rangeAt(const Symbols &Table, const Constraints &Known, SymbolId Id, unsigned Depth) {
  if (const Constraint *Found = findConstraint(Known, Id))
    return Found->Possible;
  const Symbol &Entry = Table[Id];
  if (!Entry.isComparison() || Depth == limits::ComparisonDepth)
    return Entry.Possible;
  auto SideRange = [&](Value Side) {
    return Side.Symbol == 0
               ? Range::only(Side.Constant)
               : rangeAt(Table, Known, Side.Symbol, Depth + 1).affine(Side.Scale, Side.Constant);
  };
  Range Left = SideRange(Table.operandsOf(Id).Left), Right = SideRange(Table.operandsOf(Id).Right);
  if (Entry.Operation == ir::Operator::Less)
    return {Left.high() < Right.low(), Left.low() < Right.high()};
  if (Left.intersect(Right).isEmpty())
    return Range::only(0);
  return {Left.isSingle() && Right.isSingle(), 1};
}

Range Symbols::rangeOf(const Constraints &Known, SymbolId Id) const {
  return rangeAt(*this, Known, Id, 0);
}

Range Symbols::rangeOf(const Constraints &Known, Value Number) const {
  if (Number.Kind != Value::Integer)
    return {};
  if (Number.Symbol == 0)
    return Range::only(Number.Constant);
  return rangeOf(Known, Number.Symbol).affine(Number.Scale, Number.Constant);
}

Value Symbols::simplify(const Constraints &Known, Value Number) const {
  if (Number.Kind != Value::Integer || Number.Symbol == 0)
    return Number;
  Range Possible = rangeOf(Known, Number);
  return Possible.isSingle() ? Number.withOffset(Value::integer(Possible.low())) : Number;
}

/// The value of its symbol at which a number is zero.
static std::optional<int64_t> rootOf(Value Number) {
  if (Number.Constant == INT64_MIN || Number.Constant % Number.Scale != 0)
    return std::nullopt;
  return -Number.Constant / Number.Scale;
}

std::optional<bool> Symbols::truth(const Constraints &Known, Value Condition) const {
  if (Condition.Symbol == 0)
    return Condition.Constant != 0;
  Range Possible = rangeOf(Known, Condition.Symbol);
  std::optional<int64_t> Root = rootOf(Condition);
  if (!Root || !Possible.contains(*Root))
    return true;
  return Possible.isSingle() ? std::optional(false) : std::nullopt;
}

SymbolId Symbols::subjectOf(Value Condition) const {
  SymbolId Id = Condition.Symbol;
  while (Table[Id].isComparison() && operandsOf(Id).Right.isConstant() &&
         operandsOf(Id).Left.Scale == 1 && operandsOf(Id).Left.Constant == 0)
    Id = operandsOf(Id).Left.Symbol;
  return Id;
}

Constraint *Symbols::restrict(Constraints &Known, SymbolId Id, const Range &Wanted) const {
  Range Allowed = Wanted;
  for (SymbolId Subject = subjectOf(Value::symbol(Id)); Id != Subject;
       Id = operandsOf(Id).Left.Symbol) {
    Range Outcome = Allowed.intersect({0, 1});
    if (Outcome.isEmpty())
      return nullptr;
    int64_t Bound = operandsOf(Id).Right.Constant;
    if (!Outcome.isSingle())
      Allowed = {};
    else if (Table[Id].Operation == ir::Operator::Equal)
      Allowed = Outcome.low() != 0 ? Range::only(Bound) : Range::allBut(Bound);
    else
      Allowed = Outcome.low() != 0 ? Range(INT64_MIN, Bound - (Bound != INT64_MIN))
                                   : Range(Bound, INT64_MAX);
  }
  Range Before = rangeOf(Known, Id), After = Before.intersect(Allowed);
  if (After.isEmpty())
    return nullptr;
  auto Entry = llvm::lower_bound(Known, Id, precedes);
  if (Entry == Known.end() || Entry->Subject != Id)
    Entry = Known.insert(Entry, Constraint{Id, Before, false, 0, 0, 0, Before});
  if (!Entry->IsDecision)
    Entry->BeforeDecision = Before;
  Entry->Possible = After;
  return &*Entry;
}

Constraint *Symbols::assume(Constraints &Known, Value Condition, bool Holds) const {
  std::optional<int64_t> Root = rootOf(Condition);
  if (!Root)
    return Holds ? restrict(Known, Condition.Symbol, {}) : nullptr;
  return restrict(Known, Condition.Symbol, Holds ? Range::allBut(*Root) : Range::only(*Root));
}

void Symbols::decide(Constraints &Known, Value Condition, bool Holds) {
  if (Constraint *Choice = assume(Known, Condition, Holds)) {
    Choice->IsDecision = true;
    Choice->FirstTested = Choice->LastTested = Choice->LastSplit = tick();
  }
}

} // namespace memspace::engine
