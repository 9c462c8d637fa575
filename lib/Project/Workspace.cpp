#include "Project/Workspace.h"
#include "Project/BuildFiles.h"
#include "Project/Database.h"
#include "Project/Includes.h"
#include "Project/Parser.h"
#include "Project/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using sys::path::parent_path;

namespace memspace::project {
namespace {

/// The target that CMake or Meson names in the path of an object file.
std::string targetOf(StringRef Output) {
  for (const StringRef Marker : {".dir/", ".p/"})
    if (const size_t At = Output.find(Marker); At != StringRef::npos)
      return Output.take_front(At).str();
  return "";
}

class WorkspaceBuilder {
public:
  explicit WorkspaceBuilder(const ProjectOptions &Options)
      : Options(Options), Tree(*Result.Tree), Hints(Tree),
        Extra(readCommand(Options.ExtraFlags, resolvedPath("."), *vfs::getRealFileSystem())) {}

  Expected<Workspace> build() && {
    if (!Extra.Problems.empty())
      return createStringError("in the flags after '--': " + Extra.Problems.front());
    if (Error Failure = findFiles())
      return Failure;
    if (Error Failure = findTools())
      return Failure;
    remarkOnExtraFlags();
    IncludeResolver Resolver(Tree, Result.Tools, Result.SystemDirectories);
    // Of a file and the links to it, the file itself is taken.
    std::map<StringRef, const FileMap::value_type *> ByRealPath;
    for (const FileMap::value_type &File : Files) {
      const StringRef RealPath = Tree.file(File.first).RealPath;
      if (auto &Chosen = ByRealPath[RealPath]; !Chosen || File.first == RealPath)
        Chosen = &File;
    }
    for (const FileMap::value_type *File : make_second_range(ByRealPath))
      if (Error Failure = addUnits(File->first, File->second, Resolver))
        return Failure;
    if (Result.Units.empty())
      return createStringError("every source file is excluded");
    noteInclusions();
    return std::move(Result);
  }

private:
  /// A file, with the folder that the user named for it.
  using FileMap = std::map<std::string, std::string>;

  Error findFiles() {
    const bool HasDatabase = !Options.BuildDirectory.empty();
    if (HasDatabase) {
      Expected<std::vector<DatabaseEntry>> Listed = readDatabase(Options.BuildDirectory);
      if (!Listed)
        return Listed.takeError();
      addDatabase(Options.BuildDirectory, std::move(*Listed));
    }
    if (HasDatabase && Options.Paths.empty()) {
      for (const auto &[RealPath, Commands] : Entries)
        Files.try_emplace(Commands.front().File, parent_path(RealPath));
      return Files.empty() ? createStringError("the database in '" + Options.BuildDirectory +
                                               "' lists no C, C++ or CUDA file")
                           : Error::success();
    }
    for (const std::string &Path : Options.Paths.empty() ? Here : Options.Paths)
      if (Error Failure = addPath(Path))
        return Failure;
    if (!HasDatabase)
      lookForDatabases();
    return Error::success();
  }

  Error addPath(const std::string &Path) {
    sys::fs::file_status Status;
    if (const std::error_code Code = sys::fs::status(Path, Status))
      return createStringError("cannot read '" + Path + "': " + Code.message());
    if (!sys::fs::is_directory(Status)) {
      const std::string File = pathInRealDirectory(Path);
      if (!isSourceName(Path) && !isHeaderName(Path) && !Extra.Flags.Lang &&
          Entries.count(resolvedPath(Path)) == 0)
        return createStringError("'" + Path + "' is not a C, C++ or CUDA source file");
      Files.try_emplace(File, parent_path(File));
      return Error::success();
    }
    const std::string Folder = resolvedPath(Path);
    std::vector<std::string> Found;
    Tree.findSources(Folder, Found, &Headers);
    if (Found.empty())
      return createStringError("'" + Path + "' holds no .cu, .cpp, .cc, .cxx or .c file" +
                               (Headers.empty() ? "" : "; headers are audited only by name"));
    for (const std::string &File : Found)
      Files.try_emplace(File, Folder);
    return Error::success();
  }

  void addDatabase(StringRef Path, std::vector<DatabaseEntry> Listed) {
    Result.Databases.push_back(Path.str());
    for (DatabaseEntry &Entry : Listed)
      Entries[resolvedPath(Entry.File)].push_back(std::move(Entry));
  }

  /// Takes, for each named folder, the likeliest database that lists one of the files.
  void lookForDatabases() {
    StringSet<> Wanted;
    std::vector<StringRef> Folders;
    for (const auto &[Path, Named] : Files) {
      Wanted.insert(resolvedPath(Path));
      Folders.emplace_back(Named);
    }
    sort(Folders);
    Folders.erase(unique(Folders), Folders.end());
    StringMap<bool> IsUseful;
    for (const StringRef Folder : Folders) {
      for (const std::string &Path : findDatabases(Folder, Tree.rootOf(Folder))) {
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

  Error findTools() {
    std::vector<std::string> Suggested;
    StringSet<> Seen{""};
    const auto Consult = [&](const CompileCommand &Command) {
      if (Seen.insert(Command.Toolkit).second)
        Suggested.push_back(Command.Toolkit);
      // A project that g++ compiles names its toolkit only as a folder of headers.
      for (const SearchDirectory &Directory : Command.Flags.Directories)
        if (Seen.insert(Directory.Path).second && isToolkitInclude(Directory.Path))
          Suggested.push_back(joinPath(Directory.Path, ".."));
    };
    Consult(Extra);
    for (const std::vector<DatabaseEntry> &Commands : make_second_range(Entries))
      Consult(Commands.front().Command);
    Expected<Toolchain> Tools =
        findToolchain(Options.CudaPath.empty() ? Extra.Toolkit : Options.CudaPath, Suggested);
    if (!Tools)
      return Tools.takeError();
    Result.Tools = std::move(*Tools);
    Result.SystemDirectories = systemDirectories(Result.Tools);
    if (!Result.Tools.hasToolkit())
      Result.Remarks.emplace_back("no CUDA toolkit was used: memspace's built-in declarations "
                                  "stood in for it (name a toolkit with --cuda-path)");
    return Error::success();
  }

  /// A compiler would pass over these slips too, but here they leave code unseen.
  void remarkOnExtraFlags() {
    for (const SearchDirectory &Directory : Extra.Flags.Directories)
      if (!sys::fs::is_directory(Directory.Path))
        Result.Remarks.push_back("the include folder '" + Directory.Path + "' does not exist");
    for (const std::string &Input : Extra.Inputs)
      if (Files.count(pathInRealDirectory(Input)) == 0)
        Result.Remarks.push_back("'" + Input + "' follows '--', so it is not audited");
  }

  /// The flags of the listed file that lies nearest, for a file that the database lacks.
  std::optional<CompileFlags> borrowFlags(const std::string &Path, StringRef Root) const {
    if (Entries.empty())
      return std::nullopt;
    auto Nearest = Entries.lower_bound(Path);
    if (Nearest == Entries.end() ||
        (Nearest != Entries.begin() && commonFolder(Path, std::prev(Nearest)->first).size() >
                                           commonFolder(Path, Nearest->first).size()))
      --Nearest;
    // A database that was merely found may be that of another project in the same run.
    if (Options.BuildDirectory.empty() && !isWithin(Nearest->first, Root))
      return std::nullopt;
    CompileFlags Flags = Nearest->second.front().Command.Flags;
    Flags.Lang.reset();
    return Flags;
  }

  /// Any toolkit's folders are dropped: the chosen one is searched anyway, as a system folder.
  void tidySearchPath(CompileFlags &Flags) {
    std::vector<SearchDirectory> Kept;
    for (SearchDirectory &Directory : Flags.Directories) {
      const auto [Entry, IsNew] = UsefulDirectories.try_emplace(Directory.Path);
      if (IsNew) {
        const std::string Real = resolvedPath(Directory.Path);
        if (!isToolkitInclude(Real) && !is_contained(Result.SystemDirectories, Real))
          Entry->second = Real;
      }
      Directory.Path = Entry->second;
      if (!Directory.Path.empty() && !is_contained(Kept, Directory))
        Kept.push_back(std::move(Directory));
    }
    Flags.Directories = std::move(Kept);
  }

  bool isExcluded(StringRef Path) const {
    return Options.IsExcluded &&
           (Options.IsExcluded(Path) || Options.IsExcluded(Tree.file(Path).RealPath));
  }

  static void addFlags(const AddedFlags &Added, Unit &Source) {
    const auto Read = [&Source](ArrayRef<std::string> Words) {
      CompileCommand Command = readCommand(Words, Source.Directory, *vfs::getRealFileSystem());
      append_range(Source.Problems, Command.Problems);
      return std::move(Command.Flags);
    };
    CompileFlags Flags = Read(Added.Before);
    Flags.append(Source.Flags);
    Flags.append(Read(Added.After));
    Source.Flags = std::move(Flags);
  }

  Error addUnits(const std::string &Path, StringRef Named, IncludeResolver &Resolver) {
    const ScannedFile &File = Tree.file(Path);
    if (isExcluded(Path))
      return Error::success();
    AddedFlags Configured;
    if (Options.ConfiguredFlags)
      if (Error Failure = Options.ConfiguredFlags(File.RealPath).moveInto(Configured))
        return Failure;
    Unit Blank;
    Blank.Path = Path;
    Blank.RealPath = File.RealPath;
    Blank.Directory = parent_path(Path).str();
    Blank.Unreadable = sys::fs::is_directory(Path) && !Tree.folder(Path).Unreadable.empty()
                           ? Tree.folder(Path).Unreadable
                           : File.Unreadable;
    const StringRef Root = Tree.rootOf(Named);

    std::vector<Unit> Variants;
    if (const auto Listed = Entries.find(File.RealPath); Listed != Entries.end()) {
      for (const DatabaseEntry &Entry : Listed->second) {
        Unit &Source = Variants.emplace_back(Blank);
        Source.Path = Entry.File;
        Source.Flags = Entry.Command.Flags;
        Source.IsListed = true;
        Source.Directory = Entry.Directory;
        Source.Target = targetOf(Entry.Command.Output);
        Source.Problems = Entry.Command.Problems;
      }
    } else {
      const std::optional<CompileFlags> Borrowed = borrowFlags(File.RealPath, Root);
      Variants.emplace_back(Blank).Flags = Borrowed ? *Borrowed : Hints.flagsFor(Path, Root);
    }

    std::vector<CompileFlags> Taken;
    for (Unit &Source : Variants) {
      addFlags(Configured, Source);
      // The user's folders are searched first, and the user's macros defined last.
      std::vector<SearchDirectory> &Directories = Source.Flags.Directories;
      Directories.insert(Directories.begin(), Extra.Flags.Directories.begin(),
                         Extra.Flags.Directories.end());
      Source.Flags.append(Extra.Flags);
      tidySearchPath(Source.Flags);
      if (is_contained(Taken, Source.Flags))
        continue;
      Taken.push_back(Source.Flags);
      Resolver.complete(Source, Root);
      Result.Units.push_back(std::move(Source));
    }
    return Error::success();
  }

  void noteInclusions() {
    StringSet<> Included;
    for (const Unit &Source : Result.Units)
      for (const StringRef Header : Source.Headers)
        if (Header != Source.RealPath)
          Included.insert(Header);
    StringSet<> Read = Included;
    for (Unit &Source : Result.Units) {
      Source.IsFragment = !Source.IsListed && Included.contains(Source.RealPath);
      Read.insert(Source.RealPath);
    }
    for (const std::string &Path : Headers)
      if (const ScannedFile &File = Tree.file(Path);
          File.Facts.ManagesGpuMemory && Read.insert(File.RealPath).second && !isExcluded(Path))
        Result.UnreadHeaders.push_back(File.RealPath);
    sort(Result.UnreadHeaders);
  }

  const std::vector<std::string> Here{"."};
  const ProjectOptions &Options;
  Workspace Result;
  SourceTree &Tree;
  BuildFiles Hints;
  CompileCommand Extra;
  FileMap Files;
  std::vector<std::string> Headers; ///< In the folders that the user named.
  std::map<std::string, std::vector<DatabaseEntry>> Entries; ///< By real path.
  StringMap<std::string> UsefulDirectories;
};

} // namespace

Expected<Workspace> openWorkspace(const ProjectOptions &Options) {
  return WorkspaceBuilder(Options).build();
}

} // namespace memspace::project
