// Knows what a run looked at, and so whether a fault that it did not report is gone.

#ifndef MEMSPACE_REPORT_RUNSCOPE_H
#define MEMSPACE_REPORT_RUNSCOPE_H

#include "Config/Configuration.h"
#include "Report/Report.h"
#include "llvm/ADT/StringSet.h"

namespace memspace::report {

class RunScope {
public:
  /// Audited holds the absolute paths that the run was asked for.
  RunScope(const Report &Result, llvm::ArrayRef<std::string> Audited,
           config::Configuration &Config);

  /// File is relative to the root, as in a baseline.
  bool isGone(llvm::StringRef File) const;
  /// Whether the run would have listed the gaps of such a file.
  bool wouldHaveRead(llvm::StringRef File) const;
  /// Its check was on, no filter hid it, each of its files is gone or has no gap, and no pointer in
  /// its functions was lost.
  bool wouldHaveSeen(const BaselineEntry &Entry) const;

private:
  std::string absolute(llvm::StringRef File) const;
  bool isAudited(llvm::StringRef Path) const;
  bool isReported(llvm::StringRef Check, llvm::StringRef Path) const;
  bool losesTrack(const BaselineEntry &Entry, llvm::StringRef Path, bool IsOwn) const;

  const Report &Result;
  llvm::ArrayRef<std::string> Audited;
  config::Configuration &Config;
  bool Complete;
  llvm::StringMap<const FileResult *> Files;
  llvm::StringSet<> WithGaps;
  /// By file, the functions with an unresolved operation, and those whose blocks were lost sight
  /// of.
  llvm::StringMap<llvm::StringSet<>> Unresolved, Untracked;
};

} // namespace memspace::report

#endif // MEMSPACE_REPORT_RUNSCOPE_H
