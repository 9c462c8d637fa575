#include "Audit/Configurations/Configurations.h"
#include "Audit/Configurations/Plan.h"
#include "Audit/Configurations/Trust.h"
#include "Audit/MergeCoverage.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace memspace::project {
namespace {

/// For each unit as it is given, the unit that stands for it in one configuration.
using Readings = std::map<size_t, size_t>;

class Reader {
public:
  Reader(ProjectLoader &Units, census::ScannedFiles &Texts)
      : Units(Units), Space(Units.workspace()), Project(Units.project()), Texts(Texts) {}

  /// The unit itself, if none of its files names one of the macros.
  size_t readingOf(size_t Given, const Settings &Chosen) {
    std::vector<StringRef> Files = Space.Units[Given].Headers;
    Files.emplace_back(Space.Units[Given].RealPath);
    Variation Changed;
    for (const auto &[Macro, Value] : Chosen) {
      bool IsNamed = false;
      for (const StringRef Path : Files) {
        if (!Texts.spells(Path, Macro))
          continue;
        IsNamed = true;
        blankDefinitions(Path, Macro, Changed.Overlay);
      }
      if (IsNamed)
        Changed.Macros.push_back(Value ? "-D" + Macro + "=" + itostr(*Value) : "-U" + Macro);
    }
    return Changed.Macros.empty() ? Given : Units.addVariant(Given, std::move(Changed));
  }

  /// Whether the flags of a unit leave it free to be read with these settings.
  bool allows(size_t Given, const Settings &Chosen) const {
    return none_of(Space.Units[Given].Flags.Macros, [&](StringRef Flag) {
      return Chosen.count(Flag.drop_front(2).split('=').first.str()) != 0;
    });
  }

  std::vector<Readings> readTargets(ArrayRef<PlannedConfiguration> Plan) {
    std::vector<Readings> Chosen(Plan.size());
    for (auto [Each, Own] : zip(Plan, Chosen))
      for (const size_t Target : Each.Targets)
        if (allows(Target, Each.Chosen))
          Own[Target] = readingOf(Target, Each.Chosen);
    Units.loadVariants();
    return Chosen;
  }

  /// An option may bring in a library's header, which then defines a macro that the plan has set.
  std::vector<census::SystemMacro> overruledMacros(ArrayRef<PlannedConfiguration> Plan,
                                                   ArrayRef<Readings> Chosen) const {
    std::vector<census::SystemMacro> Overruled;
    for (const auto &[Each, Own] : zip(Plan, Chosen))
      for (const size_t Reading : make_second_range(Own))
        for (const census::SystemMacro &Macro : Project.Units[Reading]->Seen.SystemMacros)
          if (Each.Chosen.count(Macro.Name) != 0)
            Overruled.push_back(Macro);
    return Overruled;
  }

  /// The programs that these readings make, as units as they are given, less those with no target.
  std::vector<Program> link(const Readings &Chosen, const std::set<size_t> &Targets) const {
    std::vector<Linkable> Linkables;
    std::vector<size_t> Given;
    for (const auto &[Index, Reading] : Chosen) {
      const LoadedUnit &Loaded = *Project.Units[Reading];
      Linkables.push_back(
          {&Space.Units[Index], Loaded.PackedModule.empty() ? nullptr : &Loaded.Links});
      Given.push_back(Index);
    }
    std::set<size_t> Left = Targets;
    std::vector<Program> Programs;
    for (Program &Members : groupIntoPrograms(Linkables)) {
      size_t New = 0;
      for (size_t &Member : Members)
        New += Left.erase(Member = Given[Member]);
      if (New != 0)
        Programs.push_back(std::move(Members));
    }
    return Programs;
  }

  /// The targets and the members that are fewest calls away from them. A header's option may be in
  /// every file of a large program, which would then take twice as long for a few lines.
  SetVector<size_t> nearest(const Program &Members, const Readings &Chosen,
                            const std::set<size_t> &Targets) const {
    SetVector<size_t> Near;
    for (const size_t Member : Members)
      if (Targets.count(Member) != 0)
        Near.insert(Member);
    const size_t Limit = Near.size() + limits::ConfigurationNeighbours;
    const auto LinksOf = [&](size_t Given) -> auto & {
      return Project.Units[Chosen.at(Given)]->Links;
    };
    for (size_t Next = 0; Next < Near.size(); ++Next)
      for (const size_t Member : Members)
        if (Near.size() < Limit && !Near.contains(Member) &&
            (uses(LinksOf(Near[Next]), LinksOf(Member)) ||
             uses(LinksOf(Member), LinksOf(Near[Next]))))
          Near.insert(Member);
    return Near;
  }

private:
  static bool uses(const Symbols &User, const Symbols &Definer) {
    DenseSet<uint64_t> Defined(Definer.Unique.begin(), Definer.Unique.end());
    Defined.insert(Definer.Shareable.begin(), Definer.Shareable.end());
    return any_of(User.Needs, [&](const Symbols::Need &N) { return Defined.contains(N.Symbol); });
  }

  /// The source's own #define would overrule the flag. No position changes.
  void blankDefinitions(StringRef Path, StringRef Macro, StringMap<std::string> &Overlay) {
    const StringRef Text = Texts.source(Path).text();
    for (const census::MacroDefinition &Each : Texts.scan(Path).Definitions) {
      if (Each.Name != Macro || Each.IsUndef || Each.TakesArguments)
        continue;
      char *Blanked = Overlay.try_emplace(Path, Text).first->second.data();
      for (const char &Byte : Each.Directive)
        if (Byte != '\n' && Byte != '\r')
          Blanked[&Byte - Text.data()] = ' ';
    }
  }

  ProjectLoader &Units;
  const Workspace &Space;
  const LoadedProject &Project;
  census::ScannedFiles &Texts;
};

} // namespace

std::vector<AnalysedProgram> analyseOtherConfigurations(ProjectLoader &Units,
                                                        ArrayRef<AnalysedProgram> Given,
                                                        const AuditOptions &Options, Cache &Store,
                                                        census::ScannedFiles &Texts) {
  const TimeTraceScope Scope("Other configurations");
  const Workspace &Space = Units.workspace();
  const LoadedProject &Project = Units.project();
  AuditResult Covered;
  mergeCoverage(Space, Project, Given, Texts, Covered);
  const auto MakePlan = [&](ArrayRef<census::SystemMacro> Fixed) {
    return planConfigurations(Space, Project, Covered, Options.Configurations, Fixed, Texts);
  };

  // The targets are read first, since what they call decides what else is needed.
  Reader Read(Units, Texts);
  std::vector<PlannedConfiguration> Plan = MakePlan({});
  std::vector<Readings> Chosen = Read.readTargets(Plan);
  if (const auto Fixed = Read.overruledMacros(Plan, Chosen); !Fixed.empty()) {
    Plan = MakePlan(Fixed);
    Chosen = Read.readTargets(Plan);
  }

  for (auto [Each, Own] : zip(Plan, Chosen)) {
    Readings All = Own;
    for (size_t Index = 0; Index < Project.GivenUnits; ++Index)
      if (Read.allows(Index, Each.Chosen))
        All.emplace(Index, Index);
    for (const Program &Members : Read.link(All, Each.Targets))
      for (const size_t Member : Read.nearest(Members, All, Each.Targets))
        Own[Member] = Read.readingOf(Member, Each.Chosen);
  }
  Units.loadVariants();

  std::vector<Program> Programs;
  std::map<Program, std::pair<const Settings *, Program>> Origins;
  for (auto [Each, Own] : zip(Plan, Chosen))
    for (const Program &AsGiven : Read.link(Own, Each.Targets)) {
      Program Members;
      for (const size_t Member : AsGiven)
        Members.push_back(Own[Member]);
      if (Origins.try_emplace(Members, &Each.Chosen, AsGiven).second)
        Programs.push_back(std::move(Members));
    }

  std::vector<AnalysedProgram> Results = analysePrograms(Space, Project, Programs, Options, Store);
  // Where an analysis failed, the code stays a gap.
  erase_if(Results, [&](const AnalysedProgram &Each) {
    return !Each.Failure.empty() || Origins.count(Each.Members) == 0;
  });
  for (AnalysedProgram &Each : Results) {
    const auto &[Settings, AsGiven] = Origins[Each.Members];
    keepTrusted(Each.Result, *Settings, Switches(Space, Project, AsGiven, Texts));
    Each.Configuration = describe(*Settings);
  }
  return Results;
}

} // namespace memspace::project
