// Keeps a SARIF file within what GitHub code scanning accepts, which otherwise rejects all of it.

#ifndef MEMSPACE_REPORT_SARIFLIMITS_H
#define MEMSPACE_REPORT_SARIFLIMITS_H

#include "Finding/SourceFiles.h"
#include "Report/Report.h"

namespace memspace::report {

struct SarifLimits {
  size_t Results = 25'000;
  size_t CompressedBytes = 9'500'000; ///< 10 MB, less a margin for another gzip's choices.
};

/// None if all of Result fits. Otherwise its most severe findings, with a last remark that says so.
std::optional<Report> shortenForSarif(const Report &Result, SourceFiles &Sources,
                                      const SarifLimits &Limits = {});

} // namespace memspace::report

#endif // MEMSPACE_REPORT_SARIFLIMITS_H
