// Analyses programs in worker processes, or takes their results from the cache.

#ifndef MEMSPACE_AUDIT_PROGRAMANALYSIS_H
#define MEMSPACE_AUDIT_PROGRAMANALYSIS_H

#include "Audit/Loader.h"

namespace memspace::project {

struct AnalysedProgram {
  Program Members;
  AnalysisResult Result;
  std::string Failure; ///< Why there is no result. Such a program has one unit.
  bool WasCached = false;
  std::string Configuration; ///< As in "A is defined". Empty for the project as it is given.
};

/// In an order that depends on the programs alone. If the analysis of a program crashes or exceeds
/// a limit, each of its units is analysed alone instead, with a gap that says so.
std::vector<AnalysedProgram> analysePrograms(const Workspace &Space, const LoadedProject &Project,
                                             llvm::ArrayRef<Program> Programs,
                                             const AuditOptions &Options, Cache &Store);

} // namespace memspace::project

#endif // MEMSPACE_AUDIT_PROGRAMANALYSIS_H
