// Tells new findings from those that a baseline accepts.

#ifndef MEMSPACE_REPORT_BASELINE_H
#define MEMSPACE_REPORT_BASELINE_H

#include "Report/Configuration.h"
#include "Report/Report.h"

namespace memspace::report {

/// An entry for each finding, which must have its fingerprint.
std::vector<BaselineEntry> baselineEntries(const Report &Result);

struct BaselineComparison {
  std::vector<Finding> New;
  BaselineOutcome Outcome;
};

/// An entry is fixed only if this run would have seen it: its check was on, no filter hid it, and
/// each of its files was analysed in full or is gone. Audited holds the absolute paths that the run
/// was asked for.
BaselineComparison compareWithBaseline(const Report &Result, llvm::ArrayRef<BaselineEntry> Entries,
                                       llvm::ArrayRef<std::string> Audited, Configuration &Config);

} // namespace memspace::report

#endif // MEMSPACE_REPORT_BASELINE_H
