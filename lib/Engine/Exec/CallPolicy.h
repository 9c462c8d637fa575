// Which calls are worth following into the callee's body.

#ifndef MEMSPACE_ENGINE_EXEC_CALLPOLICY_H
#define MEMSPACE_ENGINE_EXEC_CALLPOLICY_H

#include "Engine/Exec/Core.h"
#include "Engine/Exec/DeferredCall.h"
#include "Engine/Summary/Summaries.h"

namespace memspace::engine {

/// Runs a callee's body on the paths.
using Runner = llvm::function_ref<void(const Invocation &, States &)>;

class CallPolicy : Part {
public:
  CallPolicy(Core &Base, Summaries &Known) : Part(Base), Known(Known) {}

  /// False if the callee's summary is to be applied instead.
  bool follow(const Invocation &Call, States &Paths, Runner Run);
  std::vector<DeferredCall> takeDeferredCalls() { return std::move(Deferred); }

private:
  /// What following the calls of one routine has shown in this entry.
  struct CallHistory {
    uint64_t CostlySteps = 0; ///< Spent in those runs that were long.
    bool ChangesBlocks = false;
    bool WasGivenUp = false;
  };
  /// What a call can reach on some path, through its arguments or the globals that it names.
  struct Inputs {
    bool GpuMemory = false;
    /// The path knows more of it than an entry of the callee can be told.
    bool KnownMemory = false;
    bool Heap = false;
    bool Pointers = false; ///< An object that holds some.
  };
  void addArguments(Inputs &Given, const Invocation &Call, const Summary &Does,
                    const State &S) const;
  void addGlobals(Inputs &Given, const Summary &Does, const State &S) const;
  Inputs inputsOf(const Invocation &Call, const States &Paths) const;
  bool canEnter(const Routine &Callee) const;
  std::optional<uint64_t> allowance(const Invocation &Call, const States &Paths) const;
  bool tryToRun(const Invocation &Call, States &Paths, uint64_t Steps, Runner Run);
  void defer(const Invocation &Call, const States &Paths);

  Summaries &Known;
  std::vector<DeferredCall> Deferred;
  llvm::DenseSet<std::pair<uint32_t, uint64_t>> DeferredHashes;
  llvm::DenseMap<uint32_t, CallHistory> History; ///< By routine.
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_CALLPOLICY_H
