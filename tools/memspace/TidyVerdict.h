// Gives runs of clang-tidy the status that their memspace findings and gaps call for.

#ifndef MEMSPACE_TOOLS_TIDYVERDICT_H
#define MEMSPACE_TOOLS_TIDYVERDICT_H

#include "Finding/Finding.h"
#include "Subcommand.h"

namespace memspace {

class TidyVerdict {
public:
  /// Without FailOn, clang-tidy's own status stands. With Fixing, a finding that has a fix is gone.
  TidyVerdict(std::optional<Level> FailOn, bool Fixing) : FailOn(FailOn), Fixing(Fixing) {}

  /// One run: its status, what `--export-fixes` wrote, and what the plugin recorded.
  llvm::Error add(ExitStatus Own, llvm::StringRef Diagnostics, llvm::StringRef RecordText);

  /// Prints the reason, where clang-tidy's own output does not give it.
  ExitStatus conclude() const;

private:
  std::optional<Level> FailOn;
  bool Fixing;
  ExitStatus Worst = ExitStatus::Clean;
  size_t Failing = 0;
  bool HasGap = false;
};

} // namespace memspace

#endif // MEMSPACE_TOOLS_TIDYVERDICT_H
