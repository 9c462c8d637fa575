// Runs a program's functions on all paths in step. It steers control through blocks, loops and
// calls, and hands each instruction to the part that knows it.

#ifndef MEMSPACE_ENGINE_EXEC_INTERPRETER_H
#define MEMSPACE_ENGINE_EXEC_INTERPRETER_H

#include "Engine/Exec/Branches.h"
#include "Engine/Exec/CallPolicy.h"
#include "Engine/Exec/Evaluator.h"
#include "Engine/Exec/Intrinsics.h"
#include "Engine/Exec/Probe.h"
#include "Engine/Exec/SummaryCalls.h"
#include "Engine/Gpu/Kernels.h"

namespace memspace::engine {

class Interpreter : public Core {
public:
  Interpreter(Workbench &Bench, const Setup &Entry)
      : Core(Bench, Entry), Inferred(*this, Entry.Inferred), Policy(*this, Entry.Summarised),
        Summarised(*this, Entry.Summarised, Unknown), Watchpoint(Entry.Watchpoint) {}

  // For entry points.

  /// One path, before the program starts or at some unknown time during it.
  States start(bool AtProgramStart);
  /// Calls a function from outside the program. Missing arguments are unknown. The result
  /// escapes, unless there is an address to keep it at.
  void enter(const Routine &Function, States &Paths, llvm::ArrayRef<Value> Arguments = {},
             Value KeptAt = {});
  /// Runs a function from one of its blocks, with all its variables unknown, until it comes to a
  /// block that has run before.
  void resume(const Routine &Function, ir::BlockId First, States &Paths);
  std::vector<DeferredCall> takeDeferredCalls() { return Policy.takeDeferredCalls(); }
  void forgetRuntime(State &S) { Unknown.forgetRuntime(S); }

  // For the models of API calls.

  Scheduler Streams{*this, [this](const Invocation &Call, States &Paths, KernelTrace &Trace) {
                      run(Call, Paths, &Trace);
                    }};
  /// Calls a function as a thread or a callback.
  void callBack(States &Paths, llvm::function_ref<Value(State &)> Function,
                llvm::function_ref<Value(State &)> LastArgument);
  void spawn(States &Paths, llvm::function_ref<Value(State &)> Function,
             llvm::function_ref<Value(State &)> Argument);
  void launch(State &S, Value Kernel, llvm::ArrayRef<KernelArgument> Arguments, Value Stream) {
    Kernels.launch(S, Kernel, Arguments, Stream);
  }
  void storePointer(State &S, Value Address, Value Pointer) {
    Plain.storePointer(S, Address, Pointer);
  }
  void forgetForeignReleases(State &S) { Unknown.forgetForeignReleases(S); }
  void noteErrorQuery(SymbolId Status) { Choices.noteErrorQuery(Status); }

private:
  // Control.cpp
  void run(const Invocation &Call, States &Paths, KernelTrace *Trace = nullptr);
  void bindArguments(const Invocation &Call, State &S);
  void forgetVariables(States &Paths);
  void runBlocks(ir::BlockId First, ir::BlockId Last, bool FirstIsHead);
  void runBlock(ir::BlockId Id);
  void runLoop(ir::BlockId Head);
  unsigned exactTurns(const Loop &Running, unsigned Turn, uint64_t EarlierDistance) const;
  void prepareBlock(ir::BlockId Id, States &Paths, bool Merge);
  void leave(const ir::Instruction &Return, States &Paths);

  // Calls.cpp
  void call(const ir::Instruction &I, States &Paths);
  const Routine *resolve(const ir::Instruction &I, State &S, const Invocation &Call);
  void invoke(const Invocation &Call, States &Paths);

  InferredSpaces Inferred;
  UnknownCalls Unknown{*this};
  Evaluator Plain{*this, Inferred, Unknown};
  Branches Choices{*this};
  Intrinsics MadeUp{*this, Unknown};
  CallPolicy Policy;
  SummaryCalls Summarised;
  KernelTracer Kernels{*this, Streams};
  Probe *const Watchpoint;
  std::optional<ir::BlockId> ResumedAt;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_INTERPRETER_H
