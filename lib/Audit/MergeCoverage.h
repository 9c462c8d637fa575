// Puts together what the parses and the analyses have seen, and what none of them has.

#ifndef MEMSPACE_AUDIT_MERGECOVERAGE_H
#define MEMSPACE_AUDIT_MERGECOVERAGE_H

#include "Audit/ProgramAnalysis.h"
#include "Census/TextScan.h"

namespace memspace::project {

/// Fills in the result's Operations, Gaps and Files. An operation in shared code counts once, in
/// the best state that any unit or program gives it.
void mergeCoverage(const Workspace &Space, const LoadedProject &Project,
                   llvm::ArrayRef<AnalysedProgram> Programs, census::ScannedFiles &Texts,
                   AuditResult &Result);

} // namespace memspace::project

#endif // MEMSPACE_AUDIT_MERGECOVERAGE_H
