// Analyses a project as its .clang-tidy files say.

#ifndef MEMSPACE_TOOLS_OPENFINDINGS_H
#define MEMSPACE_TOOLS_OPENFINDINGS_H

#include "Audit/Audit.h"
#include "Config/Configuration.h"
#include "Finding/SourceFiles.h"
#include "Report/Report.h"

namespace memspace {

/// The faults that are on and not suppressed, as yet ungrouped and with no fingerprints and no
/// root. Shows a progress line meanwhile.
llvm::Expected<report::Report> findOpenFindings(const project::AuditOptions &Options,
                                                config::Configuration &Config,
                                                SourceFiles &Sources);

} // namespace memspace

#endif // MEMSPACE_TOOLS_OPENFINDINGS_H
