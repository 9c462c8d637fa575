#include "Workspace/FileSelection.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::parent_path;

namespace memspace::project {
namespace {

using FileMap = FileSelection::FileMap;

class FileSelector {
public:
  FileSelector(const ProjectOptions &Options, SourceTree &Tree, bool HasLanguage)
      : Options(Options), Tree(Tree), HasLanguage(HasLanguage) {}

  Expected<FileSelection> select() && {
    const bool HasDatabase = !Options.BuildDirectory.empty();
    if (HasDatabase) {
      Expected<std::vector<DatabaseEntry>> Listed = readDatabase(Options.BuildDirectory);
      if (!Listed)
        return Listed.takeError();
      addDatabase(Options.BuildDirectory, std::move(*Listed));
    }
    if (HasDatabase && Options.Paths.empty()) {
      if (Result.Entries.empty())
        return createStringError("the database in '" + Options.BuildDirectory +
                                 "' lists no C, C++ or CUDA file");
      addWholeDatabase();
      return std::move(Result);
    }
    for (const std::string &Path : Options.Paths.empty() ? Here : Options.Paths)
      if (Error Failure = addPath(Path))
        return Failure;
    if (!HasDatabase)
      lookForDatabases();
    for (const std::string &Folder : NamedFolders)
      addUnusualEntries(Folder);
    return std::move(Result);
  }

private:
  Error addPath(const std::string &Path) {
    sys::fs::file_status Status;
    if (const std::error_code Code = sys::fs::status(Path, Status))
      return createStringError("cannot read '" + Path + "': " + Code.message());
    if (!sys::fs::is_directory(Status)) {
      const std::string File = pathInRealDirectory(Path);
      if (!isSourceName(Path) && !isHeaderName(Path) && !HasLanguage &&
          Result.Entries.count(resolvedPath(Path)) == 0)
        return createStringError("'" + Path + "' is not a C, C++ or CUDA source file");
      Result.Sources.try_emplace(File, parent_path(File));
      return Error::success();
    }
    const std::string &Folder = NamedFolders.emplace_back(resolvedPath(Path));
    const FolderContents Found = Tree.contentsOf(Folder);
    if (Found.Sources.empty() && Found.Headers.empty() && Found.LeftOut.empty())
      return createStringError("'" + Path +
                               "' holds no .cu, .cpp, .cc, .cxx or .c file, and no header");
    for (const std::string &File : Found.Sources)
      Result.Sources.try_emplace(File, Folder);
    // The innermost folder is kept, since naming third-party code asks for its audit.
    for (const std::string &File : Found.Headers)
      if (std::string &Named = Result.Headers[File]; Named.size() < Folder.size())
        Named = Folder;
    append_range(Result.LeftOut, Found.LeftOut);
    return Error::success();
  }

  void addDatabase(StringRef Path, std::vector<DatabaseEntry> Listed) {
    Result.Databases.push_back(Path.str());
    for (DatabaseEntry &Entry : Listed) {
      if (Entry.Command.Flags.Lang || isSourceName(Entry.File))
        Result.Entries[resolvedPath(Entry.File)].push_back(std::move(Entry));
      else
        OtherEntries.push_back(std::move(Entry.File));
    }
  }

  /// Adds the listed files in Folder that their names do not show to be sources.
  void addUnusualEntries(StringRef Folder) {
    for (const auto &[RealPath, Commands] : Result.Entries)
      if (isWithin(RealPath, Folder) && !isSourceName(RealPath) && !isHeaderName(RealPath))
        Result.Sources.try_emplace(Commands.front().File, Folder);
    for (const std::string &File : OtherEntries) {
      if (!isWithin(File, Folder))
        continue;
      if (isHeaderName(File))
        Result.Headers.try_emplace(File, parent_path(File));
      else
        Result.LeftOut.push_back(
            {resolvedPath(File),
             whyNotAudited(File).value_or("the database does not compile it as C, C++ or CUDA")});
    }
  }

  /// The folder that holds the database and most of its sources, or else their repository.
  std::string projectFolder() {
    std::string Build = resolvedPath(Options.BuildDirectory);
    if (!sys::fs::is_directory(Build))
      Build = parent_path(Build).str();
    std::map<StringRef, size_t> Votes;
    for (const std::string &File : make_first_range(Result.Entries)) {
      const StringRef Shared = commonFolder(File, Build);
      const StringRef Root = Tree.rootOf(parent_path(File));
      ++Votes[isWithin(Shared, Root) ? Shared : Root];
    }
    // What a build fetched or generated may outnumber the project's own files.
    if (Votes.size() > 1 && Tree.isBuildFolder(Build))
      Votes.erase(Build);
    // Of two with as many, the inner one comes last.
    const auto InnerFirst = reverse(Votes);
    return max_element(InnerFirst, less_second())->first.str();
  }

  void addWholeDatabase() {
    for (const auto &[RealPath, Commands] : Result.Entries)
      Result.Sources.try_emplace(Commands.front().File, parent_path(RealPath));
    addUnusualEntries("/");
    // CMake's FindCUDA and hand-written rules compile CUDA files without recording them.
    const std::string Project = projectFolder();
    std::vector<std::string> Found;
    Tree.findSources(Project, Found);
    for (const std::string &File : Found)
      if (languageOfFile(File) == Language::Cuda && Result.Entries.count(resolvedPath(File)) == 0)
        Result.Unlisted.try_emplace(File, Project);
  }

  /// Takes, for each named folder, the likeliest database that lists one of the files.
  void lookForDatabases() {
    StringSet<> Wanted;
    std::vector<StringRef> Folders;
    for (const auto &[Path, Named] :
         concat<const FileMap::value_type>(Result.Sources, Result.Headers)) {
      Wanted.insert(resolvedPath(Path));
      Folders.emplace_back(Named);
    }
    sort(Folders);
    Folders.erase(unique(Folders), Folders.end());
    StringMap<bool> IsUseful;
    for (const StringRef Folder : Folders) {
      for (const std::string &Path : findDatabases(Tree, Folder)) {
        const auto [Entry, IsNew] = IsUseful.try_emplace(resolvedPath(Path));
        if (IsNew)
          Entry->second = tryDatabase(Path, Wanted);
        if (Entry->second)
          break;
      }
    }
  }

  bool tryDatabase(const std::string &Path, const StringSet<> &Wanted) {
    Expected<std::vector<DatabaseEntry>> Listed = readDatabase(Path);
    if (!Listed) {
      Result.Remarks.push_back(toString(Listed.takeError()) + "; going on without it");
      return false;
    }
    if (none_of(*Listed,
                [&](const DatabaseEntry &E) { return Wanted.contains(resolvedPath(E.File)); }))
      return false;
    addDatabase(Path, std::move(*Listed));
    return true;
  }

  const std::vector<std::string> Here{"."};
  const ProjectOptions &Options;
  SourceTree &Tree;
  bool HasLanguage;
  FileSelection Result;
  std::vector<std::string> NamedFolders;
  std::vector<std::string> OtherEntries; ///< Listed files that are not C, C++ or CUDA sources.
};

} // namespace

Expected<FileSelection> selectFiles(const ProjectOptions &Options, SourceTree &Tree,
                                    bool HasLanguage) {
  return FileSelector(Options, Tree, HasLanguage).select();
}

} // namespace memspace::project
