// Launches. A kernel is run, on a copy of the path, only if what it does with its arguments could
// be a fault or could race with the host.

#ifndef MEMSPACE_ENGINE_GPU_KERNELS_H
#define MEMSPACE_ENGINE_GPU_KERNELS_H

#include "Engine/Gpu/Scheduler.h"

namespace memspace::engine {

class KernelTracer : Part {
public:
  KernelTracer(Core &Base, Scheduler &Streams) : Part(Base), Streams(Streams) {}

  void launch(const Invocation &Call, State &S);
  void launch(State &S, Value Target, llvm::ArrayRef<KernelArgument> Arguments, Value StreamHandle);

private:
  bool needsLook(const State &S, Value Pointer, unsigned Depth) const;
  std::optional<KernelTrace> trace(const State &S, const Routine &Function,
                                   llvm::ArrayRef<KernelArgument> Arguments);

  void look(State &S, const Routine *Function, llvm::ArrayRef<KernelArgument> Arguments,
            Lane Stream, Task &Does);

  Scheduler &Streams;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_GPU_KERNELS_H
