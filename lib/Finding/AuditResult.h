// The outcome of auditing a tree, which every output format is written from.

#ifndef MEMSPACE_FINDING_AUDITRESULT_H
#define MEMSPACE_FINDING_AUDITRESULT_H

#include "Finding/Finding.h"

namespace memspace {

enum class Coverage : uint8_t { Full, Partial, Failed };

struct FileResult {
  std::string Path; ///< An absolute path.
  Coverage Status = Coverage::Failed;
  std::vector<std::string> Reasons;
};

/// Each list is sorted and has no duplicates.
struct AuditResult {
  std::vector<Finding> Findings;
  std::vector<AllocationSite> Allocations;
  std::vector<FileResult> Files;
  /// Facts about the whole run that the user should know, such as that no toolkit was found.
  std::vector<std::string> Remarks;
};

} // namespace memspace

#endif // MEMSPACE_FINDING_AUDITRESULT_H
