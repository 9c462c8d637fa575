#include "Workspace/WindowsPaths.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace llvm;
using sys::path::parent_path;

namespace memspace::project {

static std::string withSlashes(StringRef Path) {
  return sys::path::convert_to_slash(Path, sys::path::Style::windows);
}

/// The drive becomes a folder, as in `/C:/work`.
static std::string rooted(StringRef Path) {
  return tidyPath("/" + StringRef(withSlashes(Path)).ltrim('/').str());
}

bool isAbsoluteOnWindows(StringRef Path) {
  return Path.starts_with("\\\\") || (Path.size() > 2 && isAlpha(Path[0]) && Path[1] == ':' &&
                                      is_contained({'/', '\\'}, Path[2]));
}

bool WindowsPaths::findCheckout(ArrayRef<std::string> Files, ArrayRef<std::string> Near) {
  std::vector<std::string> Folders;
  for (StringRef Folder : Near)
    for (; !Folder.empty(); Folder = parent_path(Folder))
      if (!is_contained(Folders, Folder))
        Folders.push_back(Folder.str());

  // Of two that have as many, the nearer folder wins, and then the longer match.
  std::map<std::pair<size_t, std::string>, size_t> Votes;
  constexpr size_t Sample = 200;
  for (size_t At = 0; At < Files.size(); At += Files.size() / Sample + 1) {
    const std::string File = rooted(Files[At]);
    for (size_t Cut = File.find('/', 1); Cut != std::string::npos; Cut = File.find('/', Cut + 1))
      for (const auto &[Index, Folder] : enumerate(Folders))
        if (!Tree.findIgnoringCase(Folder, File.substr(Cut + 1)).empty())
          ++Votes[{Index, StringRef(File).take_front(Cut).lower()}];
  }
  if (Votes.empty())
    return false;
  const auto &[Index, Folder] = max_element(Votes, less_second())->first;
  Here = Folders[Index];
  There = Folder;
  return true;
}

std::string WindowsPaths::matchCase(StringRef Path) {
  if (!sys::path::has_parent_path(Path) || sys::fs::exists(Path))
    return Path.str();
  const std::string Folder = matchCase(parent_path(Path));
  const StringRef Name = sys::path::filename(Path);
  const FolderListing &Listing = Tree.folder(Folder);
  StringRef Match = Name;
  for (const std::string &Each : concat<const std::string>(Listing.Folders, Listing.Files))
    if (Each == Name || (Match.data() == Name.data() && Name.equals_insensitive(Each)))
      Match = Each;
  return joinPath(Folder, Match);
}

std::string WindowsPaths::locate(StringRef Directory, StringRef Name) {
  // Windows takes `..` off the text, so a build folder that is not here does no harm.
  if (!isAbsoluteOnWindows(Name))
    return matchCase(tidyPath(joinPath(Directory, withSlashes(Name))));
  const std::string Path = rooted(Name);
  const std::string Lower = StringRef(Path).lower();
  const StringRef Shared = commonFolder(There, Lower);
  if (Shared.size() <= 1)
    return Path;
  const std::string Up = joinPath(Here, relativePath(Shared, There));
  return matchCase(tidyPath(Up + Path.substr(Shared.size())));
}

} // namespace memspace::project
