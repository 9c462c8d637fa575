// Which calls are worth following into the callee's body.

#ifndef MEMSPACE_ENGINE_EXEC_CALLPOLICY_H
#define MEMSPACE_ENGINE_EXEC_CALLPOLICY_H

#include "Engine/Exec/UnknownCalls.h"

namespace memspace::engine {

/// Runs a callee's body on the paths.
using Runner = llvm::function_ref<void(const Invocation &, States &)>;

class CallPolicy : Part {
public:
  CallPolicy(Core &Base, UnknownCalls &Unknown) : Part(Base), Unknown(Unknown) {}

  /// False if the call is to be taken as unknown instead.
  bool follow(const Invocation &Call, States &Paths, Runner Run);

private:
  /// What following the calls of one routine has shown so far.
  struct CallHistory {
    uint64_t CostlySteps = 0; ///< Spent in those runs that were long.
    bool ChangesBlocks = false;
    bool WasGivenUp = false;
  };
  bool canEnter(const Routine &Callee) const;
  bool onlyComputes(const Invocation &Call, const States &Paths) const;
  bool hasNothingNew(const Invocation &Call, const States &Paths) const;
  bool tryToRun(const Invocation &Call, States &Paths, Runner Run);

  UnknownCalls &Unknown;
  llvm::DenseMap<uint32_t, CallHistory> History; ///< By routine.
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_CALLPOLICY_H
