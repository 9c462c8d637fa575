#include "Project/Remarks.h"
#include "Project/Arguments.h"
#include "Project/Paths.h"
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
  return Remarks;
}

static std::string firstFew(ArrayRef<std::string> Items, bool Verbose) {
  const size_t Shown = Verbose ? Items.size() : std::min<size_t>(Items.size(), 3);
  return join(Items.take_front(Shown), ", ") +
         (Shown < Items.size() ? " and " + utostr(Items.size() - Shown) + " more" : "");
}

/// Those that switch off code in the most files come first. A macro that some file's flags set or
/// unset is left out, since that was a choice.
static std::vector<std::string> missingMacros(const Workspace &Space,
                                              const LoadedProject &Project) {
  std::map<std::string, size_t> Files;
  for (const std::optional<LoadedUnit> &Loaded : Project.Units)
    if (Loaded)
      for (const std::string &Macro : Loaded->SwitchedOff)
        ++Files[Macro];
  for (const Unit &Source : Space.Units)
    for (const StringRef Option : Source.Flags.Macros)
      Files.erase(Option.drop_front(2).split('=').first.str());
  std::vector<std::string> Macros;
  append_range(Macros, make_first_range(Files));
  sort(Macros, [&](const std::string &A, const std::string &B) {
    return std::tie(Files[B], A) < std::tie(Files[A], B);
  });
  return Macros;
}

static bool mayLackFlags(const Workspace &Space, const LoadedProject &Project) {
  for (const auto &[Source, Loaded] : zip(Space.Units, Project.Units))
    if (Loaded && Loaded->Status == Coverage::Partial && !Source.IsListed && !Source.IsFragment)
      return true;
  return false;
}

std::vector<std::string> describeBlindSpots(const Workspace &Space, const LoadedProject &Project,
                                            bool Verbose) {
  std::vector<std::string> Remarks;
  if (const std::vector<std::string> Macros = missingMacros(Space, Project); !Macros.empty())
    Remarks.push_back(
        "GPU code that needs these macros was not checked: " + firstFew(Macros, Verbose) +
        "; define one as in '-- -D" + Macros.front() + "'");
  if (!Space.UnreadHeaders.empty())
    Remarks.push_back(
        "no audited file includes these headers, so their GPU code was not checked: " +
        firstFew(to_vector(map_range(Space.UnreadHeaders, shown)), Verbose) +
        "; name them to audit them");
  if (mayLackFlags(Space, Project))
    Remarks.emplace_back("not every file parsed; if the build has flags that are missing here, add "
                         "them as in '-- -Iinclude -DNAME', or give its compile database with -p");
  return Remarks;
}

} // namespace memspace::project
