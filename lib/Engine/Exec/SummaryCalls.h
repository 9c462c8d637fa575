// Applies a function's summary in place of its body.

#ifndef MEMSPACE_ENGINE_EXEC_SUMMARYCALLS_H
#define MEMSPACE_ENGINE_EXEC_SUMMARYCALLS_H

#include "Engine/Exec/UnknownCalls.h"
#include "Engine/Summary/Summaries.h"

namespace memspace::engine {

class SummaryCalls : Part {
public:
  /// Makes a call of a function that has a model.
  using Invoker = llvm::function_ref<void(const Invocation &, States &)>;
  SummaryCalls(Core &Base, Summaries &Known, UnknownCalls &Unknown)
      : Part(Base), Known(Known), Unknown(Unknown) {}

  void call(const Invocation &Call, States &Paths, Invoker Invoke);

private:
  void meet(const Demand &First, const Invocation &Call, States &Paths, Invoker Invoke);
  void apply(const SideEffect &Effect, const Invocation &Call, State &S);
  void applyToGlobals(const SideEffect &Effect, const Routine &Callee, State &S);
  void affect(const SideEffect &Effect, const Routine &Callee, State &S, Value Address,
              int64_t Size);

  Summaries &Known;
  UnknownCalls &Unknown;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_SUMMARYCALLS_H
