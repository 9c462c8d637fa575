// Splitting a path where a condition is not known.

#ifndef MEMSPACE_ENGINE_EXEC_BRANCHES_H
#define MEMSPACE_ENGINE_EXEC_BRANCHES_H

#include "Engine/Exec/Core.h"
#include "llvm/ADT/DenseSet.h"

namespace memspace::engine {

class Branches : Part {
public:
  using Part::Part;

  /// Leaves the path, or a copy for each way, waiting at the blocks that it can go to.
  void branch(const ir::Instruction &Branch, std::unique_ptr<State> Path);
  void goTo(ir::BlockId Target, std::unique_ptr<State> Path);
  /// Whether there were any.
  bool forgetDecisionsSince(State &S, Time Start) const;
  /// The status is that of a call which reports the failure of any call before it.
  void noteErrorQuery(SymbolId Status) { ErrorQueries.insert(Status); }

private:
  bool branchOnStatus(const ir::Instruction &Branch, std::unique_ptr<State> &Path, Value Condition);
  bool branchInLoopTest(const ir::Instruction &Branch, std::unique_ptr<State> &Path,
                        Value Condition);
  bool assume(State &S, Value Condition, bool Holds, bool IsDecision);
  void fail(State &S, SymbolId Status);

  llvm::DenseSet<SymbolId> ErrorQueries;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_BRANCHES_H
