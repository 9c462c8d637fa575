// What has to be assumed about code that is not run.

#ifndef MEMSPACE_ENGINE_EXEC_UNKNOWNCALLS_H
#define MEMSPACE_ENGINE_EXEC_UNKNOWNCALLS_H

#include "Engine/Exec/Core.h"

namespace memspace::engine {

/// The bytes that a callee may change through an argument. `&object.member` gives it that member
/// and not what follows.
int64_t extentOf(const Invocation &Call, size_t Index);

class UnknownCalls : Part {
public:
  using Part::Part;

  void call(const Invocation &Call, State &S);
  void havoc(const ir::Instruction &I, State &S);
  /// Code that does not compile is a gap if it names a pointer to device memory, as a call into a
  /// library whose header is missing does.
  void noteUnreadCode(const ir::Instruction &Havoc, const State &S);
  /// Code that is not run may wait for the GPU.
  void forgetQueuedWork(State &S);
  /// It may also choose another device or context.
  void forgetRuntime(State &S);
  /// It may have released any block, so none is reported as lost.
  void stopCountingGpuMemory(State &S);
  /// Memory of unknown origin may be allocated again at the same address, as a graph's is.
  void forgetForeignReleases(State &S);

private:
  llvm::DenseMap<uint32_t, SymbolId> StableResults; ///< By routine.
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_UNKNOWNCALLS_H
