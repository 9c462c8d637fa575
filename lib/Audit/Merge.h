// Makes one result out of the results of programs that may share files.

#ifndef MEMSPACE_AUDIT_MERGE_H
#define MEMSPACE_AUDIT_MERGE_H

#include "Audit/ProgramAnalysis.h"
#include "Census/TextScan.h"

namespace memspace::project {

/// A fault in shared code is reported once, as the first program that has it sees it. Its fix is
/// kept only if every program that holds the code asks for the same one.
AuditResult mergeResults(const Workspace &Space, const LoadedProject &Project,
                         std::vector<AnalysedProgram> Programs, census::ScannedFiles &Texts);

} // namespace memspace::project

#endif // MEMSPACE_AUDIT_MERGE_H
