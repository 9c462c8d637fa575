// Launches. A kernel is run, on a copy of the path, only if what it does with its arguments could
// be a fault or could race with the host.

#ifndef MEMSPACE_ENGINE_GPU_KERNELS_H
#define MEMSPACE_ENGINE_GPU_KERNELS_H

#include "Engine/Exec/Core.h"
#include "Engine/Gpu/KernelTrace.h"

namespace memspace::engine {

struct KernelArgument {
  Value Content; ///< For an aggregate, its address.
  bool IsAggregate = false, IsReadOnly = false;
  int64_t Size = 0;
  llvm::StringRef Text;
};

class KernelTracer : Part {
public:
  /// Interprets a kernel's body, whose loads and stores go to the trace.
  using Runner = std::function<void(const Invocation &, States &, KernelTrace &)>;
  KernelTracer(Core &Base, Runner Run) : Part(Base), Run(std::move(Run)) {}

  void launch(const Invocation &Call, State &S);
  void launch(State &S, Value Target, llvm::ArrayRef<KernelArgument> Arguments, Value StreamHandle);

private:
  bool needsLook(const State &S, Value Pointer, unsigned Depth) const;
  std::optional<KernelTrace> trace(const State &S, const Routine &Function,
                                   llvm::ArrayRef<KernelArgument> Arguments);

  const Runner Run;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_GPU_KERNELS_H
