#include "Workspace/Guess/HeaderInTree.h"
#include "Support/Paths.h"
#include "Workspace/Guess/BuildText.h"
#include "Workspace/RawLexer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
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

/// Whether a main lies in the folder below Common that leads to Folder, or further down.
static bool branchHasProgram(SourceTree &Tree, StringRef Folder, StringRef Common) {
  std::vector<std::string> Sources;
  Tree.findSources(Folder.take_front(Folder.find('/', Common.size() + 1)), Sources);
  return any_of(Sources, [&](StringRef Path) { return Tree.file(Path).Facts.DefinesMain; });
}

static bool belongsToAnotherProgram(SourceTree &Tree, StringRef Folder, StringRef Home) {
  if (Tree.holdsProgram(Folder) && Tree.holdsProgram(Home))
    return true;
  // Where half the folders are programs, all that lies below one of them is its own. Elsewhere a
  // folder with a main somewhere below it is more likely a library with a test.
  constexpr size_t SmallestCollection = 3, LargeCollection = 10;
  const StringRef Common = commonFolder(Folder, Home);
  const std::vector<std::string> &Siblings = Tree.folder(Common).Folders;
  const size_t Needed = std::clamp(Siblings.size() / 2, SmallestCollection, LargeCollection);
  size_t Programs = 0;
  return any_of(Siblings,
                [&](StringRef Name) {
                  return Tree.holdsProgram(joinPath(Common, Name)) && ++Programs == Needed;
                }) &&
         branchHasProgram(Tree, Folder, Common) && branchHasProgram(Tree, Home, Common);
}

/// The types and functions that Text declares outside functions and classes, and all its names.
static std::pair<StringSet<>, StringSet<>> declaredAndNamed(const std::string &Text) {
  StringSet<> Declared, Named;
  RawLexer Words(Text);
  RawToken Before, Word = Words.next();
  for (int Depth = 0; Word.Kind != clang::tok::eof;) {
    const RawToken After = Words.next();
    if (Word.Kind == clang::tok::raw_identifier) {
      Named.insert(Word.Text);
      const bool IsType = is_contained({"struct", "class"}, Before.Text) && After.Text == "{";
      const bool IsFunction = Depth == 0 && After.Text == "(" && Before.Text != "define" &&
                              Word.Text != "defined" &&
                              (Before.Kind == clang::tok::raw_identifier || Before.Text == "*");
      if (IsType || IsFunction)
        Declared.insert(Word.Text);
    }
    Depth += int{Word.Text == "{"} - int{Word.Text == "}"};
    Before = std::exchange(Word, After);
  }
  return {std::move(Declared), std::move(Named)};
}

/// Whether Includer uses a type or a function that Header declares and that it does not itself.
static bool suppliesName(StringRef Header, StringRef Includer) {
  const StringSet<> Offered = declaredAndNamed(readText(Header)).first;
  const std::pair<StringSet<>, StringSet<>> Own = declaredAndNamed(readText(Includer));
  return any_of(Offered.keys(), [&](StringRef Name) {
    return Own.second.contains(Name) && !Own.first.contains(Name);
  });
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
  const ArrayRef<std::string> Namesakes = Tree.filesNamed(Root, filename(Name));
  for (const StringRef Candidate : Namesakes) {
    if (!Candidate.ends_with_insensitive(Suffix) || Candidate == Includer ||
        !Tree.isFile(Candidate))
      continue;
    const StringRef Folder = Candidate.drop_back(Suffix.size());
    const bool IsVariant = areVariants(Folder, Home);
    // Another program's private header may have the same name by chance.
    const bool IsRelated = IsVariant || isWithin(Home, Folder) || isWithin(Folder, Home) ||
                           isWithin(Includer, Folder) || isSharedFolder(Folder, Home);
    if (!IsRelated && belongsToAnotherProgram(Tree, Folder, Home) &&
        !(Namesakes.size() == 1 && suppliesName(Candidate, Includer)))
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
