// Keeps the findings that the user asked for.

#ifndef MEMSPACE_REPORT_SELECTION_H
#define MEMSPACE_REPORT_SELECTION_H

#include "Config/Configuration.h"
#include "Finding/SourceFiles.h"
#include "Report/Report.h"

namespace memspace::report {

/// Applies the checks' lists, exclusions, header filters and suppressing comments to each fault,
/// and counts the findings that they hide. It is an error if a file's configuration is invalid, or
/// if no check is on anywhere.
llvm::Error selectFindings(Report &Result, config::Configuration &Config, SourceFiles &Sources);

} // namespace memspace::report

#endif // MEMSPACE_REPORT_SELECTION_H
