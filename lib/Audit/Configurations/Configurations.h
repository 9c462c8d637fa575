// Audits the code that the preprocessor switches off, by reading it again with other macros.

#ifndef MEMSPACE_AUDIT_CONFIGURATIONS_CONFIGURATIONS_H
#define MEMSPACE_AUDIT_CONFIGURATIONS_CONFIGURATIONS_H

#include "Audit/ProgramAnalysis.h"
#include "Census/TextScan.h"

namespace memspace::project {

/// Given are the results of the project as it is given. Adds variants of units through Units.
/// Each program that is returned holds units of one configuration only.
std::vector<AnalysedProgram> analyseOtherConfigurations(ProjectLoader &Units,
                                                        llvm::ArrayRef<AnalysedProgram> Given,
                                                        const AuditOptions &Options, Cache &Store,
                                                        census::ScannedFiles &Texts);

} // namespace memspace::project

#endif // MEMSPACE_AUDIT_CONFIGURATIONS_CONFIGURATIONS_H
