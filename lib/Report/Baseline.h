// Tells new findings from those that a baseline accepts.

#ifndef MEMSPACE_REPORT_BASELINE_H
#define MEMSPACE_REPORT_BASELINE_H

#include "Config/Configuration.h"
#include "Report/Report.h"

namespace memspace::report {

/// An entry for each fault, which must have its fingerprint, and for each kind of gap.
BaselineContents baselineOf(const Report &Result);

struct BaselineComparison {
  std::vector<Finding> New; ///< Faults, not yet grouped.
  BaselineOutcome Outcome;
  std::vector<GapEntry> UncheckedGaps; ///< In files that the run did not read.
  /// The faults that entries of format 1 accept beyond one each.
  size_t AcceptedAsGroup = 0;
};

/// Compares the faults and gaps of a run with a baseline. An entry is fixed only if the run would
/// have seen it. Audited holds the absolute paths that the run was asked for.
BaselineComparison compareWithBaseline(const Report &Result, const BaselineContents &Accepted,
                                       llvm::ArrayRef<std::string> Audited,
                                       config::Configuration &Config);

} // namespace memspace::report

#endif // MEMSPACE_REPORT_BASELINE_H
