// The gaps that a report shows, and the words for them that all formats share.

#ifndef MEMSPACE_REPORT_GAPS_H
#define MEMSPACE_REPORT_GAPS_H

#include "Report/Report.h"

namespace memspace::report {

/// The gaps of one file that have one cause. Whatever is wrong with a failed file is one group.
struct GapGroup {
  std::string File;
  GapCause Cause = GapCause::Error;
  bool Failed = false;
  std::vector<Gap> Gaps; ///< Never empty, and in the order of their places.
  /// On a file's first group: its other errors, such as a missing header, which are often the
  /// cause.
  std::vector<std::string> Errors;
};

/// The gaps that no baseline accepts, and every failed file, by path and cause.
std::vector<GapGroup> openGaps(const Report &Result);

/// "analysed in part: REASON (lines 3, 8); REASON (line 20) [switched-off]". Long lists are cut
/// short unless Whole.
std::string describe(const GapGroup &Group, bool Whole);

/// "cudaFree in main was not analysed: REASON".
std::string describe(const Gap &Missed);

/// What makes a gap of this cause go away, as a phrase.
llvm::StringRef remedy(GapCause Cause);

/// The sum over all files.
OperationCounts countOperations(const Report &Result);

} // namespace memspace::report

#endif // MEMSPACE_REPORT_GAPS_H
