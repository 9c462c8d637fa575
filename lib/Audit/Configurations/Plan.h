// Chooses the few other configurations in which a project's switched-off GPU code is compiled.

#ifndef MEMSPACE_AUDIT_CONFIGURATIONS_PLAN_H
#define MEMSPACE_AUDIT_CONFIGURATIONS_PLAN_H

#include "Audit/Configurations/Switches.h"

namespace memspace::project {

struct PlannedConfiguration {
  Settings Chosen;
  std::set<size_t> Targets; ///< The units whose code it switches on.
};

/// Covered is the coverage of the project as it is given. Each program gets at most Limit. Fixed
/// has more macros of system headers, which only other configurations include.
std::vector<PlannedConfiguration> planConfigurations(const Workspace &Space,
                                                     const LoadedProject &Project,
                                                     const AuditResult &Covered, size_t Limit,
                                                     llvm::ArrayRef<census::SystemMacro> Fixed,
                                                     census::ScannedFiles &Texts);

} // namespace memspace::project

#endif // MEMSPACE_AUDIT_CONFIGURATIONS_PLAN_H
