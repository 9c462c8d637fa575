// Unknown numbers, arithmetic on them, and what one path has learnt about them. There is no
// solver: equal expressions get the same symbol, and each symbol has a range.

#ifndef MEMSPACE_ENGINE_DOMAIN_SYMBOLS_H
#define MEMSPACE_ENGINE_DOMAIN_SYMBOLS_H

#include "Engine/Domain/Range.h"
#include "Engine/Domain/Value.h"
#include "IR/Module.h"
#include "llvm/ADT/DenseMap.h"
#include <deque>
#include <optional>
#include <vector>

namespace memspace::engine {

enum class Origin : uint8_t {
  Input,    ///< Could really be anything.
  Doubtful, ///< Stands for something that the program knows and the analyser has lost.
  Status,   ///< Zero unless a call failed.
};

struct Symbol {
  Origin From = Origin::Input;
  bool IsExpression = false;
  bool IsDerived = false; ///< It was read from unknown memory.
  bool IsPitch = false;   ///< Its left operand, padded.
  ir::Operator Operation = ir::Operator::Add;
  Time Birth = 0;             ///< For an expression, that of its youngest part.
  uint32_t OperandsIndex = 0; ///< Kept apart, because most symbols have none.
  Range Possible;

  bool isComparison() const {
    return IsExpression && (Operation == ir::Operator::Equal || Operation == ir::Operator::Less);
  }
};

struct Operands {
  Value Left, Right;
};

struct Constraint {
  SymbolId Subject = 0;
  Range Possible;
  /// Set if another path went the other way, and has not joined this one again.
  bool IsDecision = false;
  Time FirstTested = 0, LastTested = 0;
  Time LastSplit = 0; ///< The last test that could have gone either way.
  Range BeforeDecision;
};

/// What is known on one path, sorted by symbol.
using Constraints = std::vector<Constraint>;

const Constraint *findConstraint(const Constraints &Known, SymbolId Subject);

/// Numbers from outside are counts, ranks and ordinals. Code may reserve a negative one for its
/// own callers without being ready to get it from outside, and code that tells one from several
/// does not expect none.
bool needsUnlikelyCount(const Constraints &Known);

class Symbols {
public:
  Symbols() : Table(1) {}

  /// Keeps the symbols that exist now, none of which is an expression, through each `rollBack`.
  void checkpoint() { Kept = {Table.size(), Clock}; }
  void rollBack() {
    Table.resize(Kept.first);
    Clock = Kept.second;
    AllOperands.clear();
    Interned.shrink_and_clear();
  }
  size_t size() const { return Table.size(); }

  Time now() const { return Clock; }
  Time tick() { return ++Clock; }
  const Symbol &operator[](SymbolId Id) const { return Table[Id]; }
  /// Of an expression.
  const Operands &operandsOf(SymbolId Id) const { return AllOperands[Table[Id].OperandsIndex]; }
  SymbolId fresh(Origin From, const Range &Possible = {});
  /// The same symbol each time for the same arguments, as old and as doubtful as Parent.
  SymbolId derived(SymbolId Parent, uint32_t Object, Value Position);

  /// The length in bytes of a row of pitched memory.
  Value pitchFor(Value Width);

  /// Both operands are integers. So is the result.
  Value compute(ir::Operator Operation, Value Left, Value Right, bool Unsigned = false);
  Value add(Value Left, Value Right);
  Value multiply(Value Left, Value Right);
  /// An offset at an unknown index, in the largest stride that reaches both of these.
  Value generalize(Value Offset, Value Other, const Range &Indices = {});

  Range rangeOf(const Constraints &Known, SymbolId Id) const;
  Range rangeOf(const Constraints &Known, Value Number) const;
  /// Replaces a symbol that can have only one value.
  Value simplify(const Constraints &Known, Value Number) const;
  std::optional<bool> truth(const Constraints &Known, Value Condition) const;
  /// Records that the condition is true or false. Returns null if it cannot be, and otherwise the
  /// constraint on the symbol that the condition is about.
  Constraint *assume(Constraints &Known, Value Condition, bool Holds) const;
  /// Records a choice that the program makes and that no branch of the IR shows.
  void decide(Constraints &Known, Value Condition, bool Holds);
  /// The symbol that a condition compares with a constant, or else its own.
  SymbolId subjectOf(Value Condition) const;

private:
  Value expression(ir::Operator Operation, Value Left, Value Right, const Range &Possible = {});
  Value compare(ir::Operator Operation, Value Left, Value Right, bool Unsigned);
  Value less(Value Left, Value Right);
  Value equal(Value Left, Value Right);
  Value divide(Value Left, Value Right);
  Constraint *restrict(Constraints &Known, SymbolId Id, const Range &Allowed) const;

  using Key = std::tuple<uint64_t, int64_t, uint64_t, int64_t, uint32_t>;
  std::deque<Symbol> Table; ///< Grows to millions, so it must not be copied to grow.
  std::deque<Operands> AllOperands;
  llvm::DenseMap<Key, SymbolId> Interned;
  Time Clock = 0;
  std::pair<size_t, Time> Kept{1, 0};
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_DOMAIN_SYMBOLS_H
