#include "Audit/Remarks.h"
#include "Support/Paths.h"
#include "Workspace/Arguments.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace memspace::project {

static std::string shown(StringRef Path) { return shortPath(Path, resolvedPath(".")); }

std::vector<std::string> describeRun(const Workspace &Space, const LoadedProject &Project,
                                     ArrayRef<AnalysedProgram> Programs) {
  std::vector<std::string> Remarks;
  const Toolchain &Tools = Space.Tools;
  if (Tools.hasToolkit())
    Remarks.push_back(("toolkit: CUDA " + Twine(Tools.ToolkitVersion / 1000) + "." +
                       Twine(Tools.ToolkitVersion % 1000 / 10) + " in " + Tools.ToolkitIncludes[0])
                          .str());
  for (const std::string &Database : Space.Databases)
    Remarks.push_back("database: " + shown(Database));
  for (const auto &[Index, Given, Loaded] : enumerate(Space.Units, Project.Units)) {
    if (!Loaded || Index >= Project.GivenUnits || Project.Includers.count(Index) != 0)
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
  for (const AnalysedProgram &Each : Programs) {
    if (Each.Configuration.empty())
      continue;
    std::string Remark = "read again as if " + Each.Configuration + ":";
    for (const size_t Member : Each.Members)
      Remark += " " + shown(Space.Units[Member].RealPath);
    Remarks.push_back(Remark);
  }
  const size_t Reused = count_if(Programs, [](const AnalysedProgram &P) { return P.WasCached; });
  Remarks.push_back(("files: " + Twine(Project.Parsed) + " parsed, " + Twine(Project.Cached) +
                     " cached; programs: " + Twine(Programs.size() - Reused) + " analysed, " +
                     Twine(Reused) + " cached; precompiled headers: " + Twine(Project.Precompiled) +
                     " built")
                        .str());
  return Remarks;
}

std::optional<std::string> adviseOnFlags(const Workspace &Space, const LoadedProject &Project,
                                         const AuditResult &Result) {
  if (none_of(Result.Gaps, [](const Gap &Each) { return Each.Cause == GapCause::Error; }))
    return std::nullopt;
  for (const auto &[Source, Loaded] : zip(Space.Units, Project.Units))
    if (Loaded && Loaded->Status == Coverage::Partial && !Source.IsListed && !Source.IsFragment)
      return "not every file parsed; if the build has flags that are missing here, add them as in "
             "'-- -Iinclude -DNAME', or give its compile database with -p";
  return std::nullopt;
}

} // namespace memspace::project
