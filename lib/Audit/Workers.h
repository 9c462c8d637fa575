// Runs jobs in processes of their own, so that a crash or an exceeded limit loses one job.

#ifndef MEMSPACE_AUDIT_WORKERS_H
#define MEMSPACE_AUDIT_WORKERS_H

#include "Workspace/Options.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace memspace::project {

struct WorkerOptions {
  unsigned Jobs = 0; ///< How many run at once. Zero means one for each core.
  Limits JobLimits;

  size_t slots() const;
};

/// Starts Work(0) to Work(Count - 1) in order, each in a fork of this process, and calls Done here
/// as each ends. An error's message completes a sentence, as in "crashed (Segmentation fault)".
/// The process must have no other thread.
void runJobs(size_t Count, const WorkerOptions &Options,
             llvm::function_ref<std::string(size_t)> Work,
             llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done);

/// Runs Work on a stack that holds the recursion of machine-written code, as each job is.
void runOnLargeStack(llvm::function_ref<void()> Work);

} // namespace memspace::project

#endif // MEMSPACE_AUDIT_WORKERS_H
