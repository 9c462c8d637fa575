#include "Audit/Configurations/Plan.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace memspace::project {
namespace {

/// A place that is switched off, with the least that switches it on.
struct Demand {
  std::string File;
  size_t Target = 0;
  Goal Wanted;
  Settings Least;
  bool ChangesLifetime = false; ///< It allocates or releases.
};

struct Draft {
  Settings Chosen;
  std::vector<Demand> Met;
};

class Planner {
public:
  Planner(const Workspace &Space, const LoadedProject &Project, size_t Limit,
          ArrayRef<census::SystemMacro> Fixed, census::ScannedFiles &Texts)
      : Space(Space), Project(Project), Limit(Limit), Fixed(Fixed), Texts(Texts) {
    for (const auto &[Index, Members] : enumerate(Project.Programs))
      for (const size_t Member : Members)
        ProgramOf.try_emplace(Member, Index);
    for (const size_t Member : make_first_range(ProgramOf))
      Readers.try_emplace(Space.Units[Member].RealPath, Member);
    for (const size_t Member : make_first_range(ProgramOf))
      for (const census::Inclusion &Pass : Project.Units[Member]->Seen.Inclusions)
        Readers.try_emplace(relocate(Pass.File, sys::path::parent_path(Space.Units[Member].Path)),
                            Member);
    for (const size_t Member : make_first_range(ProgramOf))
      for (const StringRef Header : Space.Units[Member].Headers)
        Readers.try_emplace(Header, Member);
  }

  /// Allocations and releases come first, so that the limit costs the least.
  std::vector<PlannedConfiguration> plan(const AuditResult &Covered) && {
    for (const Operation &Each : Covered.Operations)
      if (Each.State == OperationState::NotAnalysed && Each.Cause == GapCause::SwitchedOff &&
          (Each.Kind == OperationKind::Allocation || Each.Kind == OperationKind::Release))
        reach(Each.Where, /*ChangesLifetime=*/true);
    for (const Gap &Each : Covered.Gaps)
      if (Each.Cause == GapCause::SwitchedOff)
        reach(Each.Where, /*ChangesLifetime=*/false);
    reachMains(Covered);

    std::vector<PlannedConfiguration> Planned;
    for (const std::vector<Draft> &OfProgram : make_second_range(Drafts))
      for (const Draft &Each : OfProgram) {
        Planned.push_back({Each.Chosen, {}});
        for (const Demand &Met : Each.Met)
          Planned.back().Targets.insert(Met.Target);
      }
    return Planned;
  }

private:
  /// A test's main need hold no operation itself to misuse the functions that it calls.
  void reachMains(const AuditResult &Covered) {
    if (Covered.Operations.empty())
      return;
    for (const size_t Member : make_first_range(ProgramOf)) {
      const std::string &Path = Space.Units[Member].RealPath;
      if (Project.Units[Member]->Links.HasMain)
        continue;
      for (const uint32_t Offset : Texts.scan(Path).Mains)
        reach({Path, Texts.source(Path).lineAt(Offset), 1}, /*ChangesLifetime=*/false);
    }
  }

  const Switches &switchesOf(size_t Member) {
    return Known.try_emplace(Member, Space, Project, Member, Texts, Fixed).first->second;
  }

  void reach(const Location &Where, bool ChangesLifetime) {
    const auto Reader = Readers.find(Where.File);
    if (Reader == Readers.end())
      return;
    const size_t Target = Reader->second;
    Goal Wanted = switchesOf(Target).goalAt(Where);
    if (!Tried.emplace(Target, Wanted).second)
      return;
    std::optional<Settings> Least = switchesOf(Target).solve(Wanted);
    if (!Least)
      return;
    const Demand Added{Where.File, Target, std::move(Wanted), std::move(*Least), ChangesLifetime};
    std::vector<Draft> &Open = Drafts[ProgramOf[Target]];
    if (none_of(Open, [&](Draft &Each) { return join(Each, Added); }) && Open.size() < Limit)
      Open.push_back({Added.Least, {Added}});
  }

  /// Two options that both allocate in one file are often alternatives, and one would hide the
  /// other's faults.
  static bool mayExclude(const Demand &A, const Demand &B) {
    const auto Includes = [](const Settings &All, const Settings &Some) {
      return std::includes(All.begin(), All.end(), Some.begin(), Some.end());
    };
    return A.ChangesLifetime && B.ChangesLifetime && A.File == B.File &&
           !Includes(A.Least, B.Least) && !Includes(B.Least, A.Least);
  }

  bool join(Draft &Into, const Demand &Added) {
    Settings Both = Into.Chosen;
    Both.insert(Added.Least.begin(), Added.Least.end());
    const auto IsMet = [&](const Demand &Each) {
      return switchesOf(Each.Target).reaches(Both, Each.Wanted).value_or(true);
    };
    if (!IsMet(Added) || !all_of(Into.Met, [&](const Demand &Each) {
          return !mayExclude(Each, Added) && IsMet(Each);
        }))
      return false;
    Into.Chosen = std::move(Both);
    Into.Met.push_back(Added);
    return true;
  }

  const Workspace &Space;
  const LoadedProject &Project;
  size_t Limit;
  ArrayRef<census::SystemMacro> Fixed;
  census::ScannedFiles &Texts;
  std::map<size_t, size_t> ProgramOf; ///< The first that holds each unit.
  StringMap<size_t> Readers;          ///< For each file, the unit through which to read it again.
  std::map<size_t, Switches> Known;
  std::set<std::pair<size_t, Goal>> Tried;
  std::map<size_t, std::vector<Draft>> Drafts; ///< By program.
};

} // namespace

std::vector<PlannedConfiguration>
planConfigurations(const Workspace &Space, const LoadedProject &Project, const AuditResult &Covered,
                   size_t Limit, ArrayRef<census::SystemMacro> Fixed, census::ScannedFiles &Texts) {
  return Planner(Space, Project, Limit, Fixed, Texts).plan(Covered);
}

} // namespace memspace::project
