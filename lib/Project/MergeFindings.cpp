#include "Project/MergeFindings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace memspace::project {

static bool sameFixes(const Finding &A, const Finding &B) {
  return std::equal(A.Fixes.begin(), A.Fixes.end(), B.Fixes.begin(), B.Fixes.end(),
                    [](const Edit &X, const Edit &Y) {
                      return X.Where == Y.Where && X.Replacement == Y.Replacement;
                    });
}

/// How many programs hold each file.
static StringMap<size_t> countUsers(const Workspace &Space, ArrayRef<AnalysedProgram> Programs) {
  StringMap<size_t> Users;
  for (const AnalysedProgram &Each : Programs) {
    StringSet<> Files;
    for (const size_t Member : Each.Members) {
      Files.insert(Space.Units[Member].RealPath);
      Files.insert(Space.Units[Member].Headers.begin(), Space.Units[Member].Headers.end());
    }
    for (const StringRef File : Files.keys())
      ++Users[File];
  }
  return Users;
}

std::vector<Finding> mergeFindings(const Workspace &Space,
                                   MutableArrayRef<AnalysedProgram> Programs) {
  struct Fault {
    size_t First = 0; ///< The program whose findings are kept.
    size_t Last = 0;
    size_t ProgramCount = 0;
    bool FixesAgree = true;
    std::vector<Finding> Findings;
  };
  std::map<std::pair<Location, std::string>, Fault> Faults;
  for (auto [Index, Each] : enumerate(Programs)) {
    for (Finding &Found : Each.Result.Findings) {
      Fault &Known = Faults[{Found.Where, Found.Check}];
      if (Known.ProgramCount == 0)
        Known.First = Index;
      if (Known.ProgramCount == 0 || Known.Last != Index)
        ++Known.ProgramCount;
      Known.Last = Index;
      if (Known.First == Index) {
        Known.Findings.push_back(std::move(Found));
        continue;
      }
      Known.FixesAgree &=
          any_of(Known.Findings, [&](const Finding &F) { return sameFixes(F, Found); });
      // An error in one program must not hide behind a warning in another.
      if (all_of(Known.Findings, [&](const Finding &F) { return F.Severity < Found.Severity; })) {
        Known.First = Index;
        Known.Findings = {std::move(Found)};
      }
    }
  }

  const StringMap<size_t> Users = countUsers(Space, Programs);
  std::vector<Finding> Merged;
  for (Fault &Known : make_second_range(Faults)) {
    for (Finding &Found : Known.Findings) {
      // For a program that has the code and not the fault, the fix would be the fault.
      const auto HarmsAnother = [&](const Edit &Fix) {
        return Users.lookup(Fix.Where.File) > Known.ProgramCount;
      };
      if (!Known.FixesAgree || any_of(Found.Fixes, HarmsAnother))
        Found.Fixes.clear();
      Merged.push_back(std::move(Found));
    }
  }
  return Merged;
}

} // namespace memspace::project
