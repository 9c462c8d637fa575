// An audit's result as the user is to see it.

#ifndef MEMSPACE_REPORT_REPORT_H
#define MEMSPACE_REPORT_REPORT_H

#include "Finding/AuditResult.h"
#include "Finding/Catalog.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace memspace::report {

/// A finding that a baseline accepts. Paths are relative to the project's root.
struct BaselineEntry {
  std::string File;
  std::string Function;
  std::string Check;
  std::string Subject;
  std::string Fingerprint;
  std::vector<std::string> Via; ///< The other files on its path from allocation to fault.
  /// FaultTrace::Identity. An entry of format 1 has none, and accepts a whole group of faults.
  std::string Identity = {};
  Level Severity = Level::Error; ///< The highest that it accepts.
  std::vector<std::string> Route = {};
};

/// So many gaps of one kind, which a baseline accepts.
struct GapEntry {
  std::string File;
  std::string Function;
  std::string Cause;
  std::string Callee;
  uint64_t Count = 1;
};

struct BaselineContents {
  std::vector<BaselineEntry> Findings;
  std::vector<GapEntry> Gaps;
};

struct BaselineOutcome {
  size_t Accepted = 0;
  std::vector<BaselineEntry> Fixed;     ///< Looked for, and no longer there.
  std::vector<BaselineEntry> Unchecked; ///< Not seen by a run that may have missed them.
  size_t AcceptedGaps = 0;
  std::vector<Gap> NewGaps; ///< Those of the run that the baseline does not accept.
};

struct Report : AuditResult {
  std::string Root;             ///< The project's top folder. All paths here are absolute.
  std::string WorkingDirectory; ///< Paths in text and JSON lead from it.
  std::vector<const CheckInfo *>
      Checks; ///< Those that are on for some file, in the registry's order.

  // Findings that were left out, and why.
  size_t Suppressed = 0;
  size_t InFilteredHeaders = 0;
  size_t Excluded = 0;
  std::optional<BaselineOutcome> Baseline;

  bool ran(llvm::StringRef Check) const {
    return llvm::any_of(Checks, [&](const CheckInfo *Info) { return Info->Name == Check; });
  }
  size_t count(Level Severity) const {
    return llvm::count_if(Findings, [&](const Finding &F) { return F.Severity == Severity; });
  }
  size_t count(Coverage Status) const {
    return llvm::count_if(Files, [&](const FileResult &F) { return F.Status == Status; });
  }
};

constexpr const char *coverageName(Coverage Status) {
  if (Status == Coverage::Full)
    return "full";
  return Status == Coverage::Partial ? "partial" : "failed";
}

/// A leak sits on its allocation, so its notes follow it. All other findings follow their notes.
inline bool precedesItsNotes(const Finding &F) { return F.Check == "memspace-leak"; }

} // namespace memspace::report

#endif // MEMSPACE_REPORT_REPORT_H
