#include "Workspace/SourceTree.h"
#include "IR/Limits.h"
#include "Support/Decoding.h"
#include "Support/Paths.h"
#include "Support/ProjectRoot.h"
#include "Workspace/BuiltinHeaders.h"
#include "Workspace/SourceText.h"
#include "Workspace/ThirdParty.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <deque>

using namespace llvm;

namespace memspace::project {

static void readSource(StringRef Path, ScannedFile &File) {
  sys::fs::file_status Status;
  std::error_code Error = sys::fs::status(Path, Status);
  if (!Error && !sys::fs::is_regular_file(Status)) {
    File.Unreadable = "it is not a regular file";
    return;
  }
  if (!Error && Status.getSize() > limits::SourceBytes) {
    File.Unreadable = "it is larger than 1 GiB";
    return;
  }
  if (!Error) {
    const auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                              /*RequiresNullTerminator=*/true, /*IsVolatile=*/true);
    if (Buffer) {
      const StringRef Text = (*Buffer)->getBuffer();
      File.Contents = Digest::of(Text);
      File.Unreadable = whyNotSource(Text).value_or("");
      if (File.Unreadable.empty()) {
        const std::optional<std::string> Blanked = blankStrayBytes(Text);
        File.Facts = scanSource(Blanked ? *Blanked : Text);
      } else {
        // A file that cannot be read is passed over only if it is known to have no GPU code.
        const std::string Decoded = decodeText(Text);
        File.Facts.CallsGpu = StringRef(Decoded).contains('\0') || scanSource(Decoded).CallsGpu;
      }
      return;
    }
    Error = Buffer.getError();
    File.Facts.CallsGpu = true; // For all that is known.
  }
  File.Unreadable = "cannot read it: " + Error.message();
}

const ScannedFile &SourceTree::file(StringRef Path) {
  const auto [Entry, IsNew] = Files.try_emplace(Path);
  if (IsNew) {
    Entry->second.RealPath = resolvedPath(Path);
    readSource(Path, Entry->second);
  }
  return Entry->second;
}

const FolderListing &SourceTree::folder(StringRef Path) {
  const auto [Entry, IsNew] = Folders.try_emplace(Path);
  FolderListing &Listing = Entry->second;
  if (!IsNew)
    return Listing;
  std::error_code Error;
  for (sys::fs::directory_iterator It(Path, Error), End; It != End && !Error; It.increment(Error)) {
    const bool IsFolder =
        It->type() == sys::fs::file_type::directory_file ||
        (It->type() != sys::fs::file_type::regular_file && sys::fs::is_directory(It->path()));
    (IsFolder ? Listing.Folders : Listing.Files).push_back(sys::path::filename(It->path()).str());
  }
  if (Error)
    Listing.Unreadable = "cannot list this folder: " + Error.message();
  sort(Listing.Files);
  sort(Listing.Folders);
  return Listing;
}

bool SourceTree::isFile(StringRef Path) {
  const auto [Entry, IsNew] = Existing.try_emplace(Path);
  if (IsNew)
    Entry->second = sys::fs::is_regular_file(Path);
  return Entry->second;
}

static bool holdsFile(SourceTree &Tree, StringRef Folder, StringRef Name) {
  return binary_search(Tree.folder(Folder).Files, Name);
}

/// Whether only a tool writes there, so that nothing in it is the project's.
static bool belongsToTool(SourceTree &Tree, StringRef Folder) {
  return is_contained({"CMakeFiles", "meson-private", ".git", ".hg", ".svn", ".cache",
                       ".ccls-cache", ".history", ".ipynb_checkpoints"},
                      sys::path::filename(Folder)) ||
         sys::path::filename(Folder) == ExportedHeaders || holdsFile(Tree, Folder, "pyvenv.cfg") ||
         binary_search(Tree.folder(Folder).Folders, "conda-meta");
}

bool SourceTree::isBuildFolder(StringRef Folder) {
  return holdsFile(*this, Folder, "CMakeCache.txt") && !holdsFile(*this, Folder, "CMakeLists.txt");
}

/// Visits the real path of each folder below Start for whose parent Visit returned true.
static void walk(SourceTree &Tree, StringRef Start, function_ref<bool(StringRef)> Visit,
                 std::vector<std::string> *Hidden = nullptr) {
  StringSet<> Seen{Start};
  for (std::deque<std::string> Pending{Start.str()}; !Pending.empty(); Pending.pop_front()) {
    const std::string &Folder = Pending.front();
    if (!Visit(Folder))
      continue;
    for (const std::string &Name : Tree.folder(Folder).Folders) {
      std::string Inner = joinPath(Folder, Name);
      if (Name.front() == '.') {
        if (Hidden)
          Hidden->push_back(std::move(Inner));
        continue;
      }
      if (sys::fs::is_symlink_file(Inner))
        Inner = resolvedPath(Inner);
      // A link to an ancestor would widen the audit to all that lies around it.
      if (!isWithin(Start, Inner) && Seen.insert(Inner).second)
        Pending.push_back(std::move(Inner));
    }
  }
}

std::optional<std::string> whyNotAudited(StringRef Path) {
  const std::string Extension = sys::path::extension(Path).lower();
  if (Extension == ".mm")
    return "Objective-C++ is not analysed";
  if (is_contained({".cppm", ".ccm", ".cxxm", ".ixx"}, Extension))
    return "C++ modules are not analysed";
  if (const StringRef Stem = sys::path::stem(Path);
      is_contained({".in", ".cmake", ".j2", ".jinja", ".template"}, Extension) &&
      (isSourceName(Stem) || isHeaderName(Stem)))
    return "it is a template from which the build makes a file";
  return std::nullopt;
}

/// Sorts the files below Start into Found, and names the folders that it does not enter.
static void survey(SourceTree &Tree, StringRef Start, FolderContents &Found,
                   std::vector<std::string> &Skipped) {
  const auto Visit = [&](StringRef Folder) {
    if (Folder != Start && belongsToTool(Tree, Folder))
      return false;
    if (Folder != Start && Tree.isBuildFolder(Folder)) {
      Skipped.push_back(Folder.str());
      return false;
    }
    const FolderListing &Listing = Tree.folder(Folder);
    if (!Listing.Unreadable.empty())
      Found.Sources.push_back(Folder.str());
    // Hidden files are editors' locks and the resource forks that macOS leaves in archives.
    for (const std::string &Name : Listing.Files) {
      if (Name.front() == '.')
        continue;
      if (isSourceName(Name))
        Found.Sources.push_back(joinPath(Folder, Name));
      else if (isHeaderName(Name))
        Found.Headers.push_back(joinPath(Folder, Name));
      else if (std::optional<std::string> Why = whyNotAudited(Name))
        Found.LeftOut.push_back({resolvedPath(joinPath(Folder, Name)), std::move(*Why)});
    }
    return true;
  };
  walk(Tree, Start, Visit, &Skipped);
}

void SourceTree::findSources(StringRef Start, std::vector<std::string> &Paths) {
  FolderContents Found;
  std::vector<std::string> Skipped;
  survey(*this, Start, Found, Skipped);
  append_range(Paths, Found.Sources);
}

FolderContents SourceTree::contentsOf(StringRef Start) {
  FolderContents Found;
  std::vector<std::string> Skipped;
  survey(*this, Start, Found, Skipped);
  for (const std::string &Folder : Skipped) {
    if (belongsToTool(*this, Folder) || sys::fs::is_symlink_file(Folder))
      continue;
    std::vector<std::string> Sources;
    findSources(Folder, Sources);
    const char *Why =
        isBuildFolder(Folder) ? "it lies in a build folder" : "it lies in a hidden folder";
    for (const std::string &Path : Sources)
      // What a build fetched is not the project's, and nor is another checkout.
      if (thirdPartyFolder(*this, Path, Start).empty() &&
          repositoryAround(sys::path::parent_path(Path)).size() <= Start.size())
        Found.LeftOut.push_back({resolvedPath(Path), Why});
  }
  return Found;
}

ArrayRef<std::string> SourceTree::filesNamed(StringRef Root, StringRef Name) {
  const auto [Entry, IsNew] = Indexes.try_emplace(Root);
  StringMap<std::vector<std::string>> &Index = Entry->second;
  if (IsNew) {
    walk(*this, Root, [&](StringRef Folder) {
      if (sys::path::filename(Folder) == "node_modules" ||
          sys::path::filename(Folder) == ExportedHeaders || !isWithin(Folder, Root) ||
          holdsFile(*this, Folder, "pyvenv.cfg"))
        return false;
      for (const std::string &File : folder(Folder).Files)
        Index[StringRef(File).lower()].push_back(joinPath(Folder, File));
      return true;
    });
    for (auto &Namesakes : Index)
      sort(Namesakes.second);
  }
  const auto Found = Index.find(Name.lower());
  return Found == Index.end() ? ArrayRef<std::string>() : ArrayRef(Found->second);
}

std::string SourceTree::findIgnoringCase(StringRef Directory, StringRef Name) {
  std::string Path = Directory.str();
  for (StringRef Rest = Name; !Rest.empty();) {
    const auto [Component, Tail] = Rest.split('/');
    Rest = Tail;
    if (Component.empty() || Component == "." || Component == "..") {
      Path = resolvedPath(joinPath(Path, Component));
      continue;
    }
    const FolderListing &Listing = folder(Path);
    const std::vector<std::string> &Names = Rest.empty() ? Listing.Files : Listing.Folders;
    auto Match = find(Names, Component);
    if (Match == Names.end())
      Match = find_if(
          Names, [Wanted = Component](StringRef Each) { return Each.equals_insensitive(Wanted); });
    if (Match == Names.end())
      return "";
    Path = joinPath(Path, *Match);
  }
  return isFile(Path) ? Path : "";
}

StringRef SourceTree::rootOf(StringRef Directory) {
  const auto [Entry, IsNew] = Roots.try_emplace(Directory);
  if (IsNew)
    Entry->second = projectAround(Directory).str();
  return Entry->second;
}

bool SourceTree::holdsProgram(StringRef Directory) {
  return any_of(folder(Directory).Files, [&](const std::string &Name) {
    return isSourceName(Name) && file(joinPath(Directory, Name)).Facts.DefinesMain;
  });
}

} // namespace memspace::project
