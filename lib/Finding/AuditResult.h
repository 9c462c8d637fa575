// The outcome of auditing a tree, which every output format is written from.

#ifndef MEMSPACE_FINDING_AUDITRESULT_H
#define MEMSPACE_FINDING_AUDITRESULT_H

#include "Finding/AllocationSite.h"
#include "Finding/Coverage.h"
#include "Finding/Explanation.h"
#include "Finding/Finding.h"

namespace memspace {

/// Each list is sorted and has no duplicates.
struct AuditResult {
  std::vector<Finding> Findings;
  std::vector<AllocationSite> Allocations;
  std::vector<FileResult> Files;
  std::vector<Operation> Operations;
  /// One for each operation that was not analysed, and for what else keeps a file from being full.
  std::vector<Gap> Gaps;
  std::vector<PointerFact> Explanation; ///< Of the line that was asked about, if any.
  /// Facts about the whole run that the user should know, such as that no toolkit was found.
  std::vector<std::string> Remarks;
};

} // namespace memspace

#endif // MEMSPACE_FINDING_AUDITRESULT_H
