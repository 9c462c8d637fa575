#include "Workspace/Workspace.h"
#include "Support/Paths.h"
#include "Workspace/Driver.h"
#include "Workspace/FileSelection.h"
#include "Workspace/Guess/BuildFiles.h"
#include "Workspace/Guess/Includes.h"
#include "Workspace/Guess/LooseHeaders.h"
#include "Workspace/ThirdParty.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <set>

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

std::string shown(StringRef Path) { return shortPath(Path, resolvedPath(".")); }

class WorkspaceBuilder {
public:
  explicit WorkspaceBuilder(const ProjectOptions &Options)
      : Options(Options), Tree(*Result.Tree), Hints(Tree),
        Extra(readCommand(Options.ExtraFlags, resolvedPath("."), *vfs::getRealFileSystem())) {}

  Expected<Workspace> build() && {
    if (!Extra.Problems.empty())
      return createStringError("in the flags after '--': " + Extra.Problems.front());
    if (Error Failure = selectFiles(Options, Tree, Extra.Flags.Lang.has_value()).moveInto(Files))
      return Failure;
    Result.Databases = Files.Databases;
    Result.Remarks = Files.Remarks;
    if (Error Failure = findTools())
      return Failure;
    remarkOnExtraFlags();
    Resolver.emplace(Tree, Result.Tools, Result.SystemDirectories);
    if (Error Failure = addSources())
      return Failure;
    if (Error Failure = addUnlistedSources())
      return Failure;
    if (Error Failure = addHeaders())
      return Failure;
    noteUnreadFiles();
    if (Result.Units.empty())
      return Result.Unread.empty() ? createStringError("every source file is excluded")
                                   : createStringError("nothing can be audited: '" +
                                                       shown(Result.Unread.front().RealPath) +
                                                       "': " + Result.Unread.front().Reason);
    sortUnits();
    markFragments();
    remarkOnThirdParties();
    return std::move(Result);
  }

private:
  using FileMap = FileSelection::FileMap;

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
    for (const std::vector<DatabaseEntry> &Commands : make_second_range(Files.Entries))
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
      if (Files.Sources.count(pathInRealDirectory(Input)) == 0)
        Result.Remarks.push_back("'" + Input + "' follows '--', so it is not audited");
  }

  /// The flags of the listed file that lies nearest, for a file that the database lacks.
  std::optional<CompileFlags> borrowFlags(const std::string &Path, StringRef Root) const {
    const auto &Entries = Files.Entries;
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

  /// Adds a unit to Units for each set of flags that the file has.
  Error makeUnits(const std::string &Path, StringRef Named, std::vector<Unit> &Units,
                  ArrayRef<std::string> Prefix = {}) {
    const ScannedFile &File = Tree.file(Path);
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
    if (const auto Listed = Files.Entries.find(File.RealPath); Listed != Files.Entries.end()) {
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
      append_range(Source.Flags.ForcedIncludes, Prefix);
      tidySearchPath(Source.Flags);
      if (is_contained(Taken, Source.Flags))
        continue;
      Taken.push_back(Source.Flags);
      Resolver->complete(Source, Root);
      Units.push_back(std::move(Source));
    }
    return Error::success();
  }

  /// Those that are not excluded. Of a file and the links to it, the file itself is taken.
  std::vector<const FileMap::value_type *> distinct(const FileMap &All) const {
    std::map<StringRef, const FileMap::value_type *> ByRealPath;
    for (const FileMap::value_type &File : All) {
      const StringRef RealPath = Tree.file(File.first).RealPath;
      if (auto &Chosen = ByRealPath[RealPath]; !Chosen || File.first == RealPath)
        Chosen = &File;
    }
    std::vector<const FileMap::value_type *> Kept;
    copy_if(make_second_range(ByRealPath), std::back_inserter(Kept),
            [this](const FileMap::value_type *File) { return !isExcluded(File->first); });
    return Kept;
  }

  /// The units and all that they may include.
  StringSet<> filesRead() const {
    StringSet<> Read;
    for (const Unit &Source : Result.Units) {
      Read.insert(Source.RealPath);
      Read.insert(Source.Headers.begin(), Source.Headers.end());
    }
    return Read;
  }

  /// A library's copy brings tests and headers that the project does not use.
  bool skipAsThirdParty(const FileMap::value_type &File) {
    const StringRef Folder = thirdPartyFolder(Tree, File.first, File.second);
    if (!Folder.empty() && Tree.file(File.first).Facts.CallsGpu)
      ThirdParties.insert(shown(Folder));
    return !Folder.empty();
  }

  Error addSources() {
    for (const FileMap::value_type *File : distinct(Files.Sources))
      if (Error Failure = makeUnits(File->first, File->second, Result.Units))
        return Failure;
    return Error::success();
  }

  Error addUnlistedSources() {
    const size_t Listed = Result.Units.size();
    const StringSet<> Read = filesRead();
    for (const FileMap::value_type *File : distinct(Files.Unlisted))
      if (!Read.contains(Tree.file(File->first).RealPath) && !skipAsThirdParty(*File))
        if (Error Failure = makeUnits(File->first, File->second, Result.Units))
          return Failure;
    for (Unit &Source : drop_begin(Result.Units, Listed))
      Source.IsUnbuilt = true;
    if (const size_t Added = Result.Units.size() - Listed; Added > 0)
      Result.Remarks.push_back("the database lacks " + shown(Result.Units[Listed].RealPath) +
                               (Added > 1 ? " and " + utostr(Added - 1) + " more" : "") +
                               ", so the flags of the nearest listed file were used; leave out "
                               "what is not built with --exclude");
    return Error::success();
  }

  Error addHeaders() {
    const StringSet<> Read = filesRead();
    std::vector<const FileMap::value_type *> Loose = distinct(Files.Headers);
    erase_if(Loose, [&](const FileMap::value_type *File) {
      return Read.contains(Tree.file(File->first).RealPath) || skipAsThirdParty(*File);
    });
    StringSet<> Wanted;
    for (const FileMap::value_type *File : Loose)
      if (const ScannedFile &Header = Tree.file(File->first); Header.Facts.CallsGpu)
        Wanted.insert(Header.RealPath);
    if (Wanted.empty() && !Result.Units.empty())
      return Error::success();

    std::vector<Unit> Candidates;
    for (const FileMap::value_type *File : Loose)
      if (Error Failure = makeUnits(File->first, File->second, Candidates))
        return Failure;
    // Where there is nothing else to audit, all the headers are meant.
    if (Wanted.empty())
      for (const Unit &Header : Candidates)
        Wanted.insert(Header.RealPath);
    const size_t Sources = Result.Units.size();
    HeaderPrefixes Prefixes(Tree, Result.SystemDirectories);
    for (const Unit *Header : outermostHeaders(Candidates, std::move(Wanted))) {
      const std::string &Named = Files.Headers[Header->Path];
      if (Error Failure = makeUnits(Header->Path, Named, Result.Units,
                                    Prefixes.of(Header->Path, Tree.rootOf(Named))))
        return Failure;
    }
    for (Unit &Header : drop_begin(Result.Units, Sources))
      Header.IsUnbuilt = true;
    return Error::success();
  }

  void noteUnreadFiles() {
    StringSet<> Seen = filesRead();
    for (const UnreadFile &File : Files.LeftOut)
      if (Seen.insert(File.RealPath).second && !isExcluded(File.RealPath) &&
          Tree.file(File.RealPath).Facts.CallsGpu)
        Result.Unread.push_back(File);
    sort(Result.Unread,
         [](const UnreadFile &A, const UnreadFile &B) { return A.RealPath < B.RealPath; });
  }

  /// A file's units keep the database's order.
  void sortUnits() {
    std::multimap<std::string, Unit> Sorted;
    for (Unit &Source : Result.Units)
      Sorted.emplace(std::string(Source.RealPath), std::move(Source));
    for (auto [Place, Source] : zip(Result.Units, make_second_range(Sorted)))
      Place = std::move(Source);
  }

  void markFragments() {
    StringSet<> Included;
    for (const Unit &Source : Result.Units)
      for (const StringRef Header : Source.Headers)
        if (Header != Source.RealPath)
          Included.insert(Header);
    for (Unit &Source : Result.Units)
      Source.IsFragment = !Source.IsListed && Included.contains(Source.RealPath);
  }

  void remarkOnThirdParties() {
    if (!ThirdParties.empty())
      Result.Remarks.push_back("third-party GPU code that the project does not use was left out: " +
                               join(ThirdParties, ", ") + "; name a folder to audit it");
    for (const std::string &Folder : Resolver->largeLibraries())
      Result.Remarks.push_back("the GPU code of the large library in the system folder '" +
                               shown(Folder) + "' was not analysed; give it with '-- -I' for that");
  }

  const ProjectOptions &Options;
  Workspace Result;
  SourceTree &Tree;
  BuildFiles Hints;
  CompileCommand Extra;
  FileSelection Files;
  std::optional<IncludeResolver> Resolver;
  std::set<std::string> ThirdParties;
  StringMap<std::string> UsefulDirectories;
};

} // namespace

Expected<Workspace> openWorkspace(const ProjectOptions &Options) {
  return WorkspaceBuilder(Options).build();
}

} // namespace memspace::project
