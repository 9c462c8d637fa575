#include "Workspace/Guess/HeaderInTree.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include <climits>

using namespace llvm;
using sys::path::filename;
using sys::path::parent_path;

namespace memspace::project {

/// Whether two folders are named as versions of one program, as `sort-cuda` and `sort-omp` are.
static bool areVariants(StringRef A, StringRef B) {
  const auto Stem = [](StringRef Path) {
    const StringRef Name = filename(Path);
    return Name.take_front(Name.find_last_of("-_"));
  };
  return parent_path(A) == parent_path(B) && Stem(A) == Stem(B);
}

/// Whether Folder is where a project that holds Home keeps what its tests and tools use too.
static bool isSharedFolder(StringRef Folder, StringRef Home) {
  return isWithin(Home, parent_path(Folder)) &&
         is_contained({"src", "source", "lib", "include", "inc", "common"},
                      filename(Folder).lower());
}

static bool belongsToAnotherProgram(SourceTree &Tree, StringRef Folder, StringRef Home) {
  if (Tree.holdsProgram(Folder) && Tree.holdsProgram(Home))
    return true;
  // In a collection of programs, all that lies below one of them is its own. Elsewhere a folder
  // with a main somewhere below it is more likely a library with a test.
  constexpr unsigned SmallestCollection = 3;
  const StringRef Common = commonFolder(Folder, Home);
  unsigned Programs = 0;
  if (none_of(Tree.folder(Common).Folders, [&](StringRef Name) {
        return Tree.holdsProgram(joinPath(Common, Name)) && ++Programs == SmallestCollection;
      }))
    return false;
  std::vector<std::string> Sources;
  Tree.findSources(Folder.take_front(Folder.find('/', Common.size() + 1)), Sources);
  return any_of(Sources, [&](StringRef Path) { return Tree.file(Path).Facts.DefinesMain; });
}

std::string findHeaderInTree(SourceTree &Tree, StringRef Root, StringRef MainFile,
                             StringRef Includer, StringRef Name) {
  std::string Suffix = tidyPath(Name);
  while (StringRef(Suffix).starts_with("../"))
    Suffix.erase(0, 3);
  Suffix = joinPath("/", Suffix);
  const StringRef Home = parent_path(MainFile);

  using Rank = std::tuple<size_t, size_t, bool, bool, bool, int>;
  std::optional<Rank> BestRank;
  StringRef Best;
  bool IsAmbiguous = false;
  for (const StringRef Candidate : Tree.filesNamed(Root, filename(Name))) {
    if (!Candidate.ends_with_insensitive(Suffix) || Candidate == Includer ||
        !Tree.isFile(Candidate))
      continue;
    const StringRef Folder = Candidate.drop_back(Suffix.size());
    const bool IsVariant = areVariants(Folder, Home);
    // Another program's private header has the same name by chance.
    const bool IsRelated = IsVariant || isWithin(Home, Folder) || isWithin(Folder, Home) ||
                           isWithin(Includer, Folder) || isSharedFolder(Folder, Home);
    if (!IsRelated && belongsToAnotherProgram(Tree, Folder, Home))
      continue;
    const Rank Closeness{commonFolder(Candidate, Includer).size(),
                         commonFolder(Candidate, Home).size(),
                         Candidate.ends_with(Suffix),
                         IsVariant,
                         filename(Folder).starts_with_insensitive("inc"),
                         IsRelated ? -static_cast<int>(Folder.count('/')) : INT_MIN};
    if (!BestRank || *BestRank < Closeness) {
      BestRank = Closeness;
      Best = Candidate;
      IsAmbiguous = false;
    } else if (*BestRank == Closeness) {
      IsAmbiguous |= Tree.file(Best).Contents != Tree.file(Candidate).Contents;
    }
  }
  // The wrong one of two configurations could give false findings, and a missing header gives none.
  return IsAmbiguous ? "" : Best.str();
}

} // namespace memspace::project
