// Makes one list of the findings of programs that share code.

#ifndef MEMSPACE_AUDIT_MERGEFINDINGS_H
#define MEMSPACE_AUDIT_MERGEFINDINGS_H

#include "Audit/ProgramAnalysis.h"

namespace memspace::project {

/// Takes the faults out of the programs, each once, and decides their fixes.
std::vector<Finding> mergeFindings(const Workspace &Space,
                                   llvm::MutableArrayRef<AnalysedProgram> Programs);

} // namespace memspace::project

#endif // MEMSPACE_AUDIT_MERGEFINDINGS_H
