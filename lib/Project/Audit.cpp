#include "Project/Audit.h"
#include "Project/Arguments.h"
#include "Project/Merge.h"
#include "Project/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace memspace::project {

static std::string shown(StringRef Path) { return shortPath(Path, resolvedPath(".")); }

static void describeRun(const Workspace &Space, const LoadedProject &Project,
                        ArrayRef<AnalysedProgram> Programs, std::vector<std::string> &Remarks) {
  const Toolchain &Tools = Space.Tools;
  if (Tools.hasToolkit())
    Remarks.push_back(("toolkit: CUDA " + Twine(Tools.ToolkitVersion / 1000) + "." +
                       Twine(Tools.ToolkitVersion % 1000 / 10) + " in " + Tools.ToolkitIncludes[0])
                          .str());
  for (const std::string &Database : Space.Databases)
    Remarks.push_back("database: " + shown(Database));
  for (const auto &[Index, Given, Loaded] : enumerate(Space.Units, Project.Units)) {
    if (!Loaded || Project.Includers.count(Index) != 0)
      continue;
    const Unit Source = readAs(Given, Loaded->How);
    static constexpr const char *Languages[] = {"c", "c++", "cuda"};
    std::vector<std::string> Words{"flags:", shown(Source.RealPath) + ":", "-x",
                                   Languages[static_cast<size_t>(Source.Lang)],
                                   "-std=" + Source.Standard};
    append_range(Words, Source.Flags.Macros);
    append_range(Words, searchArguments(Source));
    for (const std::string &Directory : Source.GuessedDirectories)
      Words.push_back("(found " + shown(Directory) + ")");
    Remarks.push_back(join(Words, " "));
  }
  for (const Program &Members : Project.Programs) {
    std::string Remark = "program:";
    for (const size_t Member : Members)
      Remark += " " + shown(Space.Units[Member].RealPath);
    Remarks.push_back(Remark);
  }
  const size_t Reused = count_if(Programs, [](const AnalysedProgram &P) { return P.WasCached; });
  Remarks.push_back(("files: " + Twine(Project.Parsed) + " parsed, " + Twine(Project.Cached) +
                     " cached; programs: " + Twine(Programs.size() - Reused) + " analysed, " +
                     Twine(Reused) + " cached; precompiled headers: " + Twine(Project.Precompiled) +
                     " built")
                        .str());
}

Expected<AuditResult> runAudit(const AuditOptions &Options) {
  Cache Store(!Options.UseCache                ? ""
              : Options.CacheDirectory.empty() ? Cache::defaultDirectory()
                                               : Options.CacheDirectory);
  if (const std::optional<Shard> &Share = Options.Share) {
    if (Share->Index == 0 || Share->Index > Share->Count)
      return createStringError("--shard takes K/N, with K from 1 to N");
    if (!Store.isEnabled())
      return createStringError("--shard parses into the cache, so it needs one: give --cache-dir");
  }
  Expected<Workspace> Space = openWorkspace(Options.Project);
  if (!Space)
    return Space.takeError();

  const LoadedProject Project = loadProject(*Space, Options, Store);
  std::vector<AnalysedProgram> Programs;
  if (!Options.Share)
    Programs = analysePrograms(*Space, Project, Options, Store);

  std::vector<std::string> Remarks = Space->Remarks;
  if (Options.Verbose)
    describeRun(*Space, Project, Programs, Remarks);
  const bool IsTooSmall =
      Store.trim(SaturatingMultiply<uint64_t>(Options.CacheMebibytes, 1 << 20)) > 0;
  std::string Trouble = Store.writeFailure();
  if (Trouble.empty() && IsTooSmall)
    Trouble = "the cache cannot hold all of this audit: raise --cache-size";
  // The cache is all that a shard produces. An audit is only slower without it.
  if (!Trouble.empty() && Options.Share)
    return createStringError(Trouble);

  AuditResult Result = mergeResults(*Space, Project, std::move(Programs));
  Result.Remarks = std::move(Remarks);
  if (!Trouble.empty())
    Result.Remarks.push_back(Trouble);
  return Result;
}

} // namespace memspace::project
