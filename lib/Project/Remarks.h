// What an audit says about the run as a whole.

#ifndef MEMSPACE_PROJECT_REMARKS_H
#define MEMSPACE_PROJECT_REMARKS_H

#include "Project/ProgramAnalysis.h"

namespace memspace::project {

/// For `--verbose`: the toolkit, each file's flags, the programs and what the cache saved.
std::vector<std::string> describeRun(const Workspace &Space, const LoadedProject &Project,
                                     llvm::ArrayRef<AnalysedProgram> Programs);

/// The GPU code that the audit did not see, and what the user can do about it. Lists are cut short
/// unless Verbose.
std::vector<std::string> describeBlindSpots(const Workspace &Space, const LoadedProject &Project,
                                            bool Verbose);

} // namespace memspace::project

#endif // MEMSPACE_PROJECT_REMARKS_H
