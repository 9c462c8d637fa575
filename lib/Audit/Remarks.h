// What an audit says about the run as a whole.

#ifndef MEMSPACE_AUDIT_REMARKS_H
#define MEMSPACE_AUDIT_REMARKS_H

#include "Audit/ProgramAnalysis.h"

namespace memspace::project {

/// For `--verbose`: the toolkit, each file's flags, the programs and what the cache saved.
std::vector<std::string> describeRun(const Workspace &Space, const LoadedProject &Project,
                                     llvm::ArrayRef<AnalysedProgram> Programs);

/// What to do about gaps that flags of the build may close, if there are any.
std::optional<std::string> adviseOnFlags(const Workspace &Space, const LoadedProject &Project,
                                         const AuditResult &Result);

} // namespace memspace::project

#endif // MEMSPACE_AUDIT_REMARKS_H
