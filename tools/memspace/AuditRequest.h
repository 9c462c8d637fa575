// What the command line of `memspace audit` asks for.

#ifndef MEMSPACE_TOOLS_AUDITREQUEST_H
#define MEMSPACE_TOOLS_AUDITREQUEST_H

#include "Audit/Audit.h"
#include "Report/Formats.h"
#include "Subcommand.h"

namespace memspace {

struct AuditRequest {
  project::AuditOptions Audit; ///< Less its callbacks and what .clang-tidy files say.
  std::string Checks;
  std::vector<std::string> Excluded;
  std::string Root;
  report::Writer Write = nullptr;
  std::string Output; ///< Empty for standard output.
  std::string Baseline;
  std::string NewBaseline;
  std::optional<Level> FailOn;
  bool FailOnPartial = false;
  bool Fix = false;
  std::string TimeTrace;
  bool PrintStatistics = false;
};

/// Refuses, before any work is done, what could only fail or do harm at the end.
llvm::Expected<AuditRequest> parseAuditRequest(const Invocation &Call);

} // namespace memspace

#endif // MEMSPACE_TOOLS_AUDITREQUEST_H
