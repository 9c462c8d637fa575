// Audits a tree: finds its files and their flags, parses them, links programs and analyses each.

#ifndef MEMSPACE_AUDIT_AUDIT_H
#define MEMSPACE_AUDIT_AUDIT_H

#include "Checks/Analysis.h"
#include "Finding/AuditResult.h"
#include "Workspace/Options.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <functional>
#include <optional>

namespace memspace::project {

/// Share Index of Count, counted from one.
struct Shard {
  unsigned Index = 1;
  unsigned Count = 1;
};

struct Progress {
  enum StageKind : uint8_t { Parsing, Analysing };
  StageKind Stage = Parsing;
  size_t Done = 0;      ///< Files while parsing, and programs while analysing.
  size_t Total = 0;     ///< It may grow during a stage.
  llvm::StringRef File; ///< The one that just ended.
};

struct AuditOptions {
  ProjectOptions Project;
  Limits JobLimits;
  unsigned Jobs = 0; ///< `-j`. Zero means one for each core.

  /// `--configurations`: the most in which each program is read again for switched-off code.
  size_t Configurations = limits::Configurations;

  bool UseCache = true;           ///< `--no-cache` clears it.
  std::string CacheDirectory;     ///< `--cache-dir`. Empty means the user's cache folder.
  uint64_t CacheMebibytes = 2048; ///< `--cache-size`.
  /// `--shard`: only parse this share into the cache. The result lists its files and no findings.
  std::optional<Shard> Share;

  bool UsePrecompiledHeaders = true; ///< `--no-pch` clears it.
  bool SkipSystemBodies = true;      ///< `--no-skip-bodies` clears it.
  bool Verbose = false; ///< `--verbose` adds remarks on the flags, the programs and the cache.

  /// Its Option is called in worker processes, and then with the same arguments in this one.
  AnalysisOptions Analysis;
  std::vector<std::string> ModelFiles; ///< `--models`, for the caller to add to Analysis.Functions.
  std::function<void(const Progress &)> OnProgress;
};

/// The findings are those of all checks, without fingerprints. An error means that there was
/// nothing to audit: a missing path, a folder with no sources, a damaged database. A file that
/// cannot be read is a failed file in the result. Forks, so call it before starting any thread.
llvm::Expected<AuditResult> runAudit(const AuditOptions &Options);

} // namespace memspace::project

#endif // MEMSPACE_AUDIT_AUDIT_H
