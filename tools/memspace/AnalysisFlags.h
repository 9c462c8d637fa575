// The options of every subcommand that analyses a project.

#ifndef MEMSPACE_TOOLS_ANALYSISFLAGS_H
#define MEMSPACE_TOOLS_ANALYSISFLAGS_H

#include "Audit/Audit.h"
#include "ProjectFlags.h"

namespace memspace {

struct AnalysisFlags : ProjectFlags {
  llvm::cl::opt<std::string> CacheDirectory{
      "cache-dir", llvm::cl::value_desc("DIR"),
      llvm::cl::desc("Where to keep parsed files between runs")};
  llvm::cl::opt<bool> NoCache{"no-cache", llvm::cl::desc("Keep nothing between runs")};
  llvm::cl::list<std::string> Models{
      "models", llvm::cl::value_desc("FILE"),
      llvm::cl::desc("A model file for your own library; may be repeated")};

  /// Fills Options from them, after Call.parseOptions.
  llvm::Error readInto(project::AuditOptions &Options, const Invocation &Call) const {
    if (NoCache && CacheDirectory.getNumOccurrences() > 0)
      return llvm::createStringError("--no-cache and --cache-dir cannot be used together");
    Options.Project = read(Call);
    Options.UseCache = !NoCache;
    Options.CacheDirectory = CacheDirectory;
    Options.ModelFiles = {Models.begin(), Models.end()};
    return llvm::Error::success();
  }
};

} // namespace memspace

#endif // MEMSPACE_TOOLS_ANALYSISFLAGS_H
