// Finds the parameters on which one function makes two demands that no kind of memory meets.

#ifndef MEMSPACE_FLOW_DEMANDS_H
#define MEMSPACE_FLOW_DEMANDS_H

#include "Link/Program.h"

namespace memspace::flow {

/// Every path to a release for pageable memory has used the pointer as device memory. It takes no
/// knowledge of the callers to see that one of the two is wrong.
struct Contradiction {
  const link::Routine *In = nullptr;
  const ir::Instruction *Use = nullptr, *Release = nullptr;
  llvm::StringRef Parameter;
};

std::vector<Contradiction> findContradictions(const link::Program &Linked);

} // namespace memspace::flow

#endif // MEMSPACE_FLOW_DEMANDS_H
