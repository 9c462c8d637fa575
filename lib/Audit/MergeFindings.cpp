#include "Audit/MergeFindings.h"
#include "Finding/Grouping.h"
#include "Rewrite/FixSafety.h"
#include "Workspace/ProjectFiles.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

using namespace llvm;

namespace memspace::project {

/// Which programs hold each file.
static StringMap<std::set<size_t>> findUsers(const Workspace &Space,
                                             ArrayRef<AnalysedProgram> Programs) {
  StringMap<std::set<size_t>> Users;
  for (const auto &[Index, Each] : enumerate(Programs)) {
    // Another configuration is no other user. decideFixes reads the conditionals itself.
    if (!Each.Configuration.empty())
      continue;
    for (const size_t Member : Each.Members) {
      Users[Space.Units[Member].RealPath].insert(Index);
      for (const StringRef Header : Space.Units[Member].Headers)
        Users[Header].insert(Index);
    }
  }
  return Users;
}

/// Keeps each fault once, from the program in which it is worst.
static void removeRepeats(std::vector<Finding> &Faults) {
  auto Key = [](const Finding &F) {
    return std::tie(F.Where, F.Check, F.Subject, F.Trace.Call, F.Trace.Origin, F.Trace.Loss);
  };
  std::vector<Finding> Kept;
  for (Finding &F : Faults) {
    if (Kept.empty() || Key(Kept.back()) != Key(F))
      Kept.push_back(std::move(F));
    else if (F.Severity > Kept.back().Severity)
      Kept.back() = std::move(F);
  }
  Faults = std::move(Kept);
}

std::vector<Finding> mergeFindings(const Workspace &Space,
                                   MutableArrayRef<AnalysedProgram> Programs) {
  std::map<std::pair<Location, std::string>, std::set<size_t>> Faulty;
  std::vector<Finding> Faults, Others;
  for (auto [Index, Each] : enumerate(Programs)) {
    for (Finding &Found : Each.Result.Findings) {
      if (Each.Configuration.empty()) {
        Faulty[{Found.Where, Found.Check}].insert(Index);
        Faults.push_back(std::move(Found));
      } else {
        Others.push_back(std::move(Found));
      }
    }
  }
  sortFaults(Faults);

  StringMap<std::set<size_t>> Users = findUsers(Space, Programs);
  for (Finding &F : Faults)
    if (any_of(F.Evidence.Carriers,
               [](const Carrier &Each) { return Each.Kind != Carrier::Local; }) &&
        Users[F.Where.File].size() > Faulty[{F.Where, F.Check}].size())
      F.Evidence.Worst = EditEvidence::OtherProgram;

  ProjectFiles Files(*Space.Tree, {Users.keys().begin(), Users.keys().end()});
  rewrite::FixScope Scope;
  Scope.FilesAround = [&](StringRef File) { return Files.around(File); };
  Scope.WasAnalysed = [&](const Finding &F, StringRef File) {
    const auto Found = Users.find(File);
    const std::set<size_t> &WithFault = Faulty[{F.Where, F.Check}];
    return Found != Users.end() &&
           any_of(Found->second, [&](size_t User) { return WithFault.count(User) != 0; });
  };
  rewrite::decideFixes(Faults, Scope);
  // A place that is wrong as the project is given needs no configuration to be named.
  std::set<std::pair<Location, std::string>> Shown;
  for (const Finding &F : Faults)
    Shown.emplace(F.shownAt(), F.Check);
  for (Finding &F : Others) {
    F.Evidence = {};
    if (Shown.count({F.shownAt(), F.Check}) == 0)
      Faults.push_back(std::move(F));
  }
  sortFaults(Faults);
  removeRepeats(Faults);
  return Faults;
}

} // namespace memspace::project
