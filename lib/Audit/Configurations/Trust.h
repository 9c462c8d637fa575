// Decides what to keep of an analysis in a configuration that no one asked for.

#ifndef MEMSPACE_AUDIT_CONFIGURATIONS_TRUST_H
#define MEMSPACE_AUDIT_CONFIGURATIONS_TRUST_H

#include "Audit/Configurations/Switches.h"

namespace memspace::project {

/// Keeps the findings and gaps that concern the code which Chosen switches on, and has the findings
/// name their configuration. Their edits are only suggested.
void keepTrusted(AnalysisResult &Result, const Settings &Chosen, const Switches &Project);

} // namespace memspace::project

#endif // MEMSPACE_AUDIT_CONFIGURATIONS_TRUST_H
