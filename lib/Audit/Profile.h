// Gathers LLVM's time traces and statistics from this process and its workers.
//
// Any part may use llvm::TimeTraceScope and ALWAYS_ENABLED_STATISTIC. Counters are added up.

#ifndef MEMSPACE_AUDIT_PROFILE_H
#define MEMSPACE_AUDIT_PROFILE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

namespace memspace::project {

void startTimeTrace();
void startStatistics();

/// To be called on the thread of a new worker, which must not count its parent's work again.
void startWorkerProfile();
/// In a worker, what it has recorded.
std::string takeWorkerProfile();
void addWorkerProfile(llvm::StringRef Recorded);

/// In Chrome's format, with a process for each worker.
void writeTimeTrace(llvm::raw_ostream &OS);
/// One line for each counter that is not zero, sorted by name.
void printStatistics(llvm::raw_ostream &OS);

} // namespace memspace::project

#endif // MEMSPACE_AUDIT_PROFILE_H
