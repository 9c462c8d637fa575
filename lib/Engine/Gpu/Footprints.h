// Which bytes a launch touches. A kernel is run for that only when the answer may be a fault.

#ifndef MEMSPACE_ENGINE_GPU_FOOTPRINTS_H
#define MEMSPACE_ENGINE_GPU_FOOTPRINTS_H

#include "Engine/Exec/Core.h"
#include "Engine/Gpu/KernelTrace.h"

namespace memspace::engine {

struct KernelArgument {
  Value Content; ///< For an aggregate, its address.
  bool IsAggregate = false, IsReadOnly = false, IsAddress = false;
  int64_t Size = 0;
  llvm::StringRef Text;
};

/// A kernel with its arguments as they were at the launch.
struct KernelCall {
  const Routine *Function = nullptr;
  llvm::SmallVector<KernelArgument, 8> Arguments;
  llvm::SmallVector<std::pair<ObjectId, ObjectRef>, 1> Aggregates;
  /// The pointers among the arguments, each with the most that its type allows.
  llvm::SmallVector<MemoryUse, 4> Given;
  std::optional<Footprint> Traced;
};

/// Whether the operation names the object, which a kernel need not then use.
bool isGiven(const Task &Does, ObjectId Id);

class Footprints : Part {
public:
  /// Interprets a kernel's body, whose loads and stores go to the trace.
  using Runner = std::function<void(const Invocation &, States &, KernelTrace &)>;
  Footprints(Core &Base, Runner Run) : Part(Base), Run(std::move(Run)) {}

  /// Runs a kernel on a state of its own.
  void run(State Device, const Routine &Function, llvm::ArrayRef<KernelArgument> Arguments,
           KernelTrace &Trace);
  std::shared_ptr<KernelCall> describe(const State &S, const Routine *Function,
                                       llvm::ArrayRef<KernelArgument> Arguments);
  const Footprint &of(KernelCall &Call);

private:
  bool trace(const KernelCall &Call, std::optional<int64_t> Thread, Footprint &Into);

  const Runner Run;
  std::vector<std::shared_ptr<KernelCall>> Recent;
  uint64_t Spent = 0;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_GPU_FOOTPRINTS_H
