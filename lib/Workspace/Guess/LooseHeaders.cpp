#include "Workspace/Guess/LooseHeaders.h"
#include "Support/Paths.h"
#include "Workspace/Guess/HeaderInTree.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::filename;

namespace memspace::project {

std::vector<const Unit *> outermostHeaders(ArrayRef<Unit> Candidates, StringSet<> Wanted) {
  // An includer reaches all that its headers do, and more. Where `pool.h` and `pool.inl` or
  // `pool_impl.h` include each other, the plainer name is the one that users include.
  const auto Rank = [](const Unit *Header) {
    const std::string Extension = sys::path::extension(Header->Path).lower();
    const bool IsPart = !StringRef(Extension).starts_with(".h") && Extension != ".cuh";
    return std::tuple(-static_cast<ptrdiff_t>(Header->Headers.size()), IsPart, Header->Path.size(),
                      Header);
  };
  std::vector<const Unit *> Ordered;
  append_range(Ordered, make_pointer_range(Candidates));
  sort(Ordered, [&](const Unit *A, const Unit *B) { return Rank(A) < Rank(B); });

  std::vector<const Unit *> Chosen;
  for (const Unit *Header : Ordered) {
    const size_t Before = Wanted.size();
    Wanted.erase(Header->RealPath);
    for (const StringRef Included : Header->Headers)
      Wanted.erase(Included);
    if (Wanted.size() < Before)
      Chosen.push_back(Header);
  }
  return Chosen;
}

ArrayRef<std::string> HeaderPrefixes::filesIncluding(StringRef Root, StringRef Name) {
  const auto [Entry, IsNew] = Includers.try_emplace(Root);
  if (IsNew) {
    std::vector<std::string> Sources;
    Tree.findSources(Root, Sources);
    for (const std::string &Path : Sources)
      for (const IncludeDirective &Include : Tree.file(Path).Facts.Includes)
        Entry->second[filename(Include.Name)].push_back(Path);
  }
  return Entry->second[Name];
}

std::string HeaderPrefixes::find(StringRef Root, StringRef Includer, StringRef Name) {
  const std::string Beside = joinPath(sys::path::parent_path(Includer), Name);
  return Tree.isFile(Beside) ? resolvedPath(Beside)
                             : findHeaderInTree(Tree, Root, Includer, Includer, Name);
}

bool HeaderPrefixes::reaches(StringRef Root, const std::string &From, StringRef Header,
                             StringSet<> &Seen) {
  if (From.empty() || !Seen.insert(From).second)
    return false;
  return From == Header ||
         any_of(Tree.file(From).Facts.Includes, [&](const IncludeDirective &Include) {
           return reaches(Root, find(Root, From, Include.Name), Header, Seen);
         });
}

std::vector<std::string> HeaderPrefixes::of(StringRef Header, StringRef Root) {
  if (!Tree.file(Header).Facts.Includes.empty())
    return {};
  std::vector<std::string> Users = filesIncluding(Root, filename(Header));
  sort(Users, [&](StringRef A, StringRef B) {
    return std::pair(commonFolder(B, Header).size(), A) <
           std::pair(commonFolder(A, Header).size(), B);
  });
  for (const std::string &User : Users) {
    std::vector<std::string> Prefix;
    StringSet<> Seen;
    for (const IncludeDirective &Include : Tree.file(User).Facts.Includes) {
      const std::string Path = find(Root, User, Include.Name);
      if (reaches(Root, Path, Header, Seen))
        return Prefix;
      if (!Path.empty())
        Prefix.push_back(Path);
      else if (any_of(SystemDirectories, [&](StringRef Folder) {
                 return Tree.isFile(joinPath(Folder, Include.Name));
               }))
        Prefix.push_back(Include.Name);
    }
  }
  return {};
}

} // namespace memspace::project
