#include "Workspace/Guess/Includes.h"
#include "IR/Limits.h"
#include "Support/Paths.h"
#include "Workspace/DialectOptions.h"
#include "Workspace/Guess/HeaderInTree.h"
#include "Workspace/Standard.h"
#include "Workspace/ThirdParty.h"
#include "Workspace/WindowsPaths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include <deque>

using namespace llvm;
using sys::path::filename;
using sys::path::parent_path;

namespace memspace::project {

struct IncludeResolver::Walk {
  Unit &Source;
  StringRef Root;
  std::vector<SearchDirectory> SearchPath;
  StringMap<Resolution> *Searches = nullptr;
  std::deque<std::string> Pending = {};
  StringSet<> Seen = {};
  StringSet<> SystemHeaders = {};
  StringSet<> Unconditional = {}; ///< Those of Seen that every configuration reads.
  StringSet<> Templates = {};
  std::vector<std::string> Macros = {}; ///< Guessed, so any flag overrides them.
  bool ReplacesPrelude = false; ///< The project has its own copy of something in the prelude.
  bool ConfiguresSystemHeaders = false;
  bool NeedsCxx = false;
  bool NeedsHip = false;
};

/// Whether a system header of this name is the language's or the toolkit's own. Projects seldom
/// reuse these names, as they do error.h or search.h, and the prelude's headers may ask for them.
static bool isStandardHeader(StringRef Name) {
  static constexpr StringLiteral Stems[] = {
      "assert",   "complex", "ctype",   "endian", "errno",  "fcntl", "features", "float",
      "inttypes", "limits",  "locale",  "malloc", "math",   "omp",   "pthread",  "sched",
      "signal",   "string",  "strings", "time",   "unistd", "wchar"};
  static constexpr StringLiteral Prefixes[] = {"cu",   "device_", "driver_", "std",
                                               "sys/", "thrust/", "vector_"};
  return !Name.contains('.') || is_contained(Stems, Name.drop_back(2)) ||
         any_of(Prefixes, [Name](StringRef Prefix) { return Name.starts_with(Prefix); });
}

static bool hasFallback(StringRef Name) {
  return builtinHeaders().contains(("fallback/" + Name).str());
}

/// ROCm's headers need its own compiler, so the built-in ones are read in their place.
static bool isRocmInclude(SourceTree &Tree, StringRef Folder) {
  return Tree.isFile(joinPath(Folder, "hip/hip_version.h"));
}

bool IncludeResolver::isSystemHeader(StringRef Name) {
  if (Name.starts_with("hip/") && builtinHeaders().contains(("compat/" + Name).str()))
    return true;
  if (builtinHeaders().contains(("runtime/" + Name).str()) && !Tools.hasToolkit())
    return true;
  return any_of(SystemDirectories,
                [&](const std::string &Each) { return Tree.isFile(joinPath(Each, Name)); });
}

const IncludeResolver::Resolution &IncludeResolver::search(Walk &State,
                                                           const IncludeDirective &Include) {
  const auto [Entry, IsNew] =
      State.Searches->try_emplace((Include.Angled ? "<" : "\"") + Include.Name);
  Resolution &Found = Entry->second;
  if (!IsNew)
    return Found;
  for (const SearchDirectory &Directory : State.SearchPath) {
    if ((Include.Angled && Directory.Kind == SearchDirectory::Quoted) ||
        (StringRef(Include.Name).starts_with("hip/") && isRocmInclude(Tree, Directory.Path)))
      continue;
    if (const std::string Path = joinPath(Directory.Path, Include.Name); Tree.isFile(Path)) {
      if (Directory.Kind >= SearchDirectory::System)
        return Found = {Resolution::System, Path, Directory.Path};
      return Found = {Resolution::Project, Path};
    }
  }
  if (isSystemHeader(Include.Name))
    Found.Kind = Resolution::System;
  return Found;
}

/// Whether it is a copy of something that the toolkit or the language has, or of a known library.
bool IncludeResolver::isLibrary(const Resolution &Found, StringRef Name) {
  return (isStandardHeader(Name) && isSystemHeader(Name)) ||
         isInKnownLibrary(Tree, tidyPath(Found.Path), parent_path(Found.SystemFolder));
}

bool IncludeResolver::reachesGpuCode(Walk &State, const Resolution &Start) {
  StringSet<> Seen;
  bool CallsGpu = false;
  for (std::deque<std::string> Pending{Start.Path}; !Pending.empty(); Pending.pop_front()) {
    const std::string &Path = Pending.front();
    const ScannedFile &File = Tree.file(Path);
    if (!Seen.insert(File.RealPath).second)
      continue;
    CallsGpu |= File.Facts.CallsGpu;
    for (const IncludeDirective &Include : File.Facts.Includes) {
      const std::string Beside = joinPath(parent_path(Path), Include.Name);
      if (!Include.Angled && Tree.isFile(Beside))
        Pending.push_back(tidyPath(Beside));
      else if (const Resolution &Found = search(State, Include);
               !Found.SystemFolder.empty() && !isLibrary(Found, Include.Name))
        Pending.push_back(Found.Path);
    }
  }
  if (CallsGpu && Seen.size() > limits::SystemHeadersAnalysed)
    LargeLibraries.insert(Start.SystemFolder);
  return CallsGpu && Seen.size() <= limits::SystemHeadersAnalysed;
}

/// Builds give `-isystem` to silence warnings, and CMake does for every imported target. So it does
/// not say that a header is somebody else's, nor that its allocations do not matter.
bool IncludeResolver::isAnalysed(Walk &State, const Resolution &Found, StringRef Name) {
  const auto [Entry, IsNew] = Analysed.try_emplace((State.Root + "\n" + Found.Path).str());
  if (IsNew && !isLibrary(Found, Name)) {
    const std::string Path = tidyPath(Found.Path);
    const bool IsOwn = isWithin(Path, State.Root) &&
                       thirdPartyFolder(Tree, Path, State.Root).empty() &&
                       !StringRef(Path).contains("/site-packages/");
    Entry->second = IsOwn || reachesGpuCode(State, Found);
  }
  return Entry->second;
}

std::string IncludeResolver::findInTree(Walk &State, StringRef Includer, StringRef Name) {
  std::string Path = findHeaderInTree(Tree, State.Root, State.Source.Path, Includer, Name);
  if (isSystemHeader(Name) || hasFallback(Name))
    return Path;
  const GeneratedHeader *Made = Generated.find(State.Root, State.Source.Path, Includer, Name);
  // A bundled library's config.h is not the one that the project's own build writes.
  const auto Rank = [&](StringRef Each) {
    return std::pair(commonFolder(Each, Includer).size(),
                     thirdPartyFolder(Tree, Each, State.Root).empty());
  };
  if (!Made || (!Path.empty() && Rank(Path) >= Rank(Made->Source)))
    return Path;
  if (State.Templates.insert(Made->Source).second)
    append_range(State.Macros, Made->Macros);
  return Made->IsTemplate ? Made->Source : "<memspace_configured.h>";
}

std::string IncludeResolver::guess(Walk &State, StringRef Includer, StringRef Written) {
  std::string Name = Written.str();
  std::replace(Name.begin(), Name.end(), '\\', '/');
  std::vector<StringRef> Folders{parent_path(Includer), parent_path(Tree.file(Includer).RealPath),
                                 parent_path(State.Source.Path)};
  for (const SearchDirectory &Directory : State.SearchPath)
    Folders.emplace_back(Directory.Path);
  append_range(Folders, State.Source.GuessedDirectories);
  for (const StringRef Folder : Folders)
    if (std::string Path = Tree.findIgnoringCase(Folder, Name);
        !Path.empty() && Tree.file(Path).RealPath != Tree.file(Includer).RealPath)
      return Path;
  if (std::string Path = findInTree(State, Includer, Name); !Path.empty())
    return Path;
  // What remains is a system header as Windows forgives it: <Math.h>, <sys\types.h>.
  for (const std::string &Spelling : {Name, StringRef(Name).lower()})
    if (Spelling != Written && isSystemHeader(Spelling))
      return "<" + Spelling + ">";
  if (isSystemHeader(Name))
    return "";
  // Or it is OpenCL's, as macOS names it.
  if (StringRef File = Name;
      File.consume_front("OpenCL/") &&
      (isSystemHeader(("CL/" + File).str()) || hasFallback(("CL/" + File).str())))
    return ("<CL/" + File + ">").str();
  // Or it is where the author's machine has it: "/opt/cuda-8.0/include/cuda.h".
  if (const StringRef File = StringRef(Name).rsplit("/include/").second;
      (Name.front() == '/' || isAbsoluteOnWindows(Name)) &&
      (isSystemHeader(File) || hasFallback(File)))
    return ("<" + File + ">").str();
  // Or it is a submodule that was not fetched, of a library that the system has: "cub/cub/cub.cuh".
  for (StringRef Tail = StringRef(Name).split('/').second; Tail.contains('/');
       Tail = Tail.split('/').second)
    if (!Tail.starts_with(".") && !Tail.starts_with("/") && isSystemHeader(Tail))
      return ("<" + Tail + ">").str();
  return "";
}

/// A copy of CUB that came without its Thrust clashes with the one that the toolkit's Thrust reads.
bool IncludeResolver::isLoneCub(const Walk &State, StringRef Folder) {
  return filename(Folder) == "cub" && Tree.isFile(joinPath(Folder, "cub.cuh")) &&
         !isWithin(State.Source.Path, Folder) && isSystemHeader("cub/cub.cuh") &&
         !Tree.isFile(joinPath(parent_path(Folder), "thrust/version.h")) &&
         !Tree.isFile(joinPath(parent_path(parent_path(Folder)), "thrust/thrust/version.h"));
}

/// Makes the toolkit's header stand in, if Path lies in such a copy.
bool IncludeResolver::replaceLoneCub(Walk &State, StringRef Path, StringRef LookedAt) {
  const StringRef Folder = Path.take_front(Path.rfind("/cub/") + 4);
  if (!Path.contains("/cub/") || !isLoneCub(State, Folder))
    return false;
  State.Source.Forwards[Folder.str()] = "";
  State.SystemHeaders.insert("cub/cub.cuh");
  for (const StringRef Name : {Path.drop_front(Folder.size() - 3), StringRef("cub/cub.cuh")})
    for (const std::string &Directory : SystemDirectories)
      if (const std::string Meant = joinPath(Directory, Name); Tree.isFile(Meant))
        State.Source.Forwards.try_emplace(tidyPath(LookedAt), Meant);
  return true;
}

void IncludeResolver::follow(Walk &State, StringRef Includer, const IncludeDirective &Include) {
  const bool IsCertain = !Include.IsConditional && State.Unconditional.contains(Includer);
  const auto Visit = [&](StringRef Path) {
    // Links are followed only to make sense of `..`, so that each folder is resolved once.
    std::string Tidy = Path.contains("/../") ? pathInRealDirectory(Path) : tidyPath(Path);
    if (IsCertain)
      State.Unconditional.insert(Tidy);
    if (!replaceLoneCub(State, Tidy, Tidy) && State.Seen.insert(Tidy).second)
      State.Pending.push_back(std::move(Tidy));
  };
  const std::string Beside = joinPath(parent_path(Includer), Include.Name);
  if (!Include.Angled && Tree.isFile(Beside))
    return Visit(Beside);

  const Resolution &Found = search(State, Include);
  const bool IsInPrelude = partsForHeader(Include.Name, Language::Cuda) != 0;
  State.ReplacesPrelude |= IsInPrelude && !Found.Path.empty();
  if (Found.Kind == Resolution::Project)
    return Visit(Found.Path);
  if (!Found.SystemFolder.empty() && isAnalysed(State, Found, Include.Name)) {
    if (!is_contained(State.Source.AnalysedSystemHeaders, Include.Name))
      State.Source.AnalysedSystemHeaders.push_back(Include.Name);
    return Visit(Found.Path);
  }

  // Without the build's flags, "error.h" would find the C library's before the project's.
  const bool MayBeOwn = !Include.Angled && !State.Source.IsListed && Found.Path.empty() &&
                        !isStandardHeader(Include.Name);
  const bool IsSystem = Found.Kind == Resolution::System;
  State.NeedsHip |= IsCertain && Include.Name == "hip/hip_runtime.h";
  State.NeedsCxx |= IsCertain && IsSystem && !StringRef(Include.Name).contains('.');
  const std::string Meant = IsSystem && !MayBeOwn ? "" : guess(State, Includer, Include.Name);
  if (Meant.empty()) {
    if (IsSystem || hasFallback(Include.Name))
      State.SystemHeaders.insert(Include.Name);
    else // A missing library would have brought in the standard one, and code relies on that.
      State.SystemHeaders.insert("string");
    return;
  }
  Unit &Source = State.Source;
  const std::string LookedAt = Include.Angled ? joinPath(ForwardDirectory, Include.Name) : Beside;
  if (replaceLoneCub(State, Meant, LookedAt) ||
      !Source.Forwards.try_emplace(tidyPath(LookedAt), Meant).second)
    return;
  if (Meant.front() == '<') {
    State.SystemHeaders.insert(StringRef(Meant).trim("<>"));
    return;
  }
  State.ReplacesPrelude |= IsInPrelude;
  if (StringRef Folder = Meant; Folder.consume_back("/" + Include.Name) &&
                                !is_contained(Source.GuessedDirectories, Folder) &&
                                !shadowsSystemHeaders({SearchDirectory::Angled, Folder.str()}))
    Source.GuessedDirectories.push_back(Folder.str());
  Visit(Meant);
}

bool IncludeResolver::shadowsSystemHeaders(const SearchDirectory &Directory) {
  const auto [Entry, IsNew] = Shadowing.try_emplace(Directory.Path);
  if (IsNew) {
    const FolderListing &Listing = Tree.folder(Directory.Path);
    const auto IsRead = [this](StringRef Name) {
      return isStandardHeader(Name) && isSystemHeader(Name);
    };
    const auto Holds = [&](StringRef Name) { return Tree.isFile(joinPath(Directory.Path, Name)); };
    Entry->second = any_of(Listing.Files, IsRead) || Holds("thrust/version.h") ||
                    Holds("cub/cub.cuh") || Holds("cuda/std/version");
  }
  return Entry->second;
}

void IncludeResolver::choosePrelude(Walk &State) {
  Unit &Source = State.Source;
  Source.Prelude = Source.Lang == Language::Cuda ? CudaWrapperPart : 0;
  for (const StringRef Name : State.SystemHeaders.keys())
    Source.Prelude |= partsForHeader(Name, Source.Lang);
  Source.Standard = chooseStandard(Source, State.SystemHeaders, Tools);

  Source.ShadowsSystemHeaders = any_of(State.SearchPath, [this](const SearchDirectory &Each) {
    return Each.Kind != SearchDirectory::After && shadowsSystemHeaders(Each);
  });
  const unsigned Year = yearOf(Source.Standard, Source.Lang);
  if (State.ReplacesPrelude || State.ConfiguresSystemHeaders || Source.ShadowsSystemHeaders ||
      Year < 2011)
    Source.Prelude &= EssentialParts;
  if (!Tools.hasToolkit() || Year < 2017)
    Source.Prelude &= EssentialParts | LibraryPart;
  // Such a macro is meant to come before the first system header, and no compiler preempts that.
  if (State.ConfiguresSystemHeaders)
    Source.Prelude &= ~HostRuntimePart;
}

void IncludeResolver::complete(Unit &Source, StringRef Root) {
  Walk State{Source, Root, {}};
  for (unsigned Kind = SearchDirectory::Quoted; Kind <= SearchDirectory::After; ++Kind)
    copy_if(Source.Flags.Directories, std::back_inserter(State.SearchPath),
            [Kind](const SearchDirectory &Each) { return Each.Kind == Kind; });
  std::string SearchKey;
  for (const SearchDirectory &Directory : State.SearchPath)
    SearchKey += static_cast<char>(Directory.Kind) + Directory.Path + '\n';
  State.Searches = &Searches[SearchKey];

  for (const SearchDirectory &Directory : State.SearchPath) {
    if (const std::string Folder = joinPath(Directory.Path, "cub"); isLoneCub(State, Folder))
      Source.Forwards[Folder] = "";
    if (isRocmInclude(Tree, Directory.Path))
      Source.Forwards[joinPath(Directory.Path, "hip")] = "";
  }

  State.Pending.push_back(Source.Path);
  State.Seen.insert(Source.Path);
  State.Unconditional.insert(Source.Path);
  for (const std::string &Forced : Source.Flags.ForcedIncludes)
    follow(State, Source.Path, {Forced, false});

  std::string Contents;
  bool HasKernels = false;
  bool TestsForCuda = false;
  bool ConfiguresLibraries = false;
  CompilerNames Named = 0, Declared = 0;
  for (; !State.Pending.empty(); State.Pending.pop_front()) {
    const std::string &Path = State.Pending.front();
    const ScannedFile &File = Tree.file(Path);
    if (Path != Source.Path)
      Source.Headers.emplace_back(File.RealPath);
    Contents += File.Contents.hex();
    HasKernels |= File.Facts.HasKernelSyntax;
    TestsForCuda |= File.Facts.TestsForCuda;
    Source.Flags.OpenMP |= File.Facts.UsesOpenMP;
    State.ConfiguresSystemHeaders |= File.Facts.ConfiguresSystemHeaders;
    // A header for another platform is seldom read. If it is, the parser notices the clash.
    ConfiguresLibraries |= File.Facts.ConfiguresLibraries && State.Unconditional.contains(Path);
    Named |= File.Facts.Named;
    Declared |= File.Facts.Declared;
    for (const IncludeDirective &Include : File.Facts.Includes)
      follow(State, Path, Include);
  }
  sort(Source.Headers);
  Source.Headers.erase(unique(Source.Headers), Source.Headers.end());
  Source.Contents = Digest::of(Contents);

  // Builds compile any file as CUDA with `-x cu`, which not every build file shows.
  const SourceFacts &Own = Tree.file(Source.Path).Facts;
  const bool NeedsCuda = !Source.IsListed && ((Own.HasKernelSyntax && !Own.TestsForCuda) ||
                                              (HasKernels && !TestsForCuda));
  Source.Lang = Source.Flags.Lang.value_or(
      NeedsCuda ? Language::Cuda : languageOfFile(Source.Path).value_or(Language::Cuda));
  if (Source.Lang == Language::C && State.NeedsCxx && !Source.Flags.Lang && !Source.IsListed)
    Source.Lang = Language::Cxx;
  // nvcc has read the C library's headers before a file can define _GNU_SOURCE or the like.
  if (Source.Lang == Language::Cuda)
    State.ConfiguresSystemHeaders = ConfiguresLibraries;
  // nvcc hands other files to the host compiler without the macros of its own options.
  if (Source.IsListed && Source.Lang != Language::Cuda)
    erase_if(Source.Flags.Macros, isMacroOfCudaOption);
  const CompileFlags Provided =
      flagsProviding(Named & ~Declared, Source.Lang, Source.IsListed, Tools.Builtins);
  append_range(Source.Flags.ForcedIncludes, Provided.ForcedIncludes);
  append_range(State.Macros, Provided.Macros);
  const bool IsHip = StringRef(Source.Path).ends_with_insensitive(".hip") ||
                     (State.NeedsHip && languageOfFile(Source.Path) != Language::Cuda);
  if (IsHip && Source.Lang == Language::Cuda)
    append_range(State.Macros, HipMacros);
  Source.Flags.Macros.insert(Source.Flags.Macros.begin(), State.Macros.begin(), State.Macros.end());
  choosePrelude(State);
}

} // namespace memspace::project
