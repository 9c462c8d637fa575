#include "Audit/Audit.h"
#include "Audit/Configurations/Configurations.h"
#include "Audit/Merge.h"
#include "Audit/Remarks.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace memspace::project {

Expected<AuditResult> runAudit(const AuditOptions &Options) {
  Cache Store(!Options.UseCache                ? ""
              : Options.CacheDirectory.empty() ? Cache::defaultDirectory()
                                               : Options.CacheDirectory);
  if (Options.Share && !Store.isEnabled())
    return createStringError("--shard parses into the cache, so it needs one: give --cache-dir");
  Expected<Workspace> Space = [&] {
    const TimeTraceScope Scope("Find files");
    return openWorkspace(Options.Project);
  }();
  if (!Space)
    return Space.takeError();

  ProjectLoader Units(*Space, Options, Store);
  const LoadedProject &Project = Units.project();
  census::ScannedFiles Texts;
  std::vector<AnalysedProgram> Programs;
  if (!Options.Share)
    Programs = analysePrograms(*Space, Project, Project.Programs, Options, Store);
  if (!Options.Share && Options.Configurations != 0)
    for (AnalysedProgram &Other :
         analyseOtherConfigurations(Units, Programs, Options, Store, Texts))
      Programs.push_back(std::move(Other));

  std::vector<std::string> Remarks = Space->Remarks;
  if (Options.Verbose)
    append_range(Remarks, describeRun(*Space, Project, Programs));
  const bool IsTooSmall =
      Store.trim(SaturatingMultiply<uint64_t>(Options.CacheMebibytes, 1 << 20)) > 0;
  std::string Trouble = Store.writeFailure();
  if (Trouble.empty() && IsTooSmall)
    Trouble = "the cache cannot hold all of this audit: raise --cache-size";
  // The cache is all that a shard produces. An audit is only slower without it.
  if (!Trouble.empty() && Options.Share)
    return createStringError(Trouble);

  AuditResult Result = mergeResults(*Space, Project, std::move(Programs), Texts);
  Result.Remarks = std::move(Remarks);
  if (std::optional<std::string> Advice = adviseOnFlags(*Space, Project, Result))
    Result.Remarks.push_back(std::move(*Advice));
  // A database of a build without CUDA, or the wrong folder, would otherwise pass for clean.
  if (!Options.Share && Result.Allocations.empty() && Result.Findings.empty())
    Result.Remarks.emplace_back("no allocation of GPU memory was seen in these files");
  if (!Trouble.empty())
    Result.Remarks.push_back(Trouble);
  return Result;
}

} // namespace memspace::project
