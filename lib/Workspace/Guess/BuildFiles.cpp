#include "Workspace/Guess/BuildFiles.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace memspace::project {

/// As make's patterns do.
static bool matches(StringRef Pattern, StringRef Path) {
  const auto [Start, End] = Pattern.split('%');
  return Pattern.contains('%') ? Path.consume_front(Start) && Path.ends_with(End) : Path == Pattern;
}

const std::optional<BuildFiles::Settings> &BuildFiles::settingsIn(StringRef Directory) {
  const auto [Entry, IsNew] = Known.try_emplace(Directory);
  if (!IsNew)
    return Entry->second;
  for (const StringRef Name : {"GNUmakefile", "makefile", "Makefile", "CMakeLists.txt"}) {
    const std::string Path = joinPath(Directory, Name);
    if (!Tree.isFile(Path))
      continue;
    const std::string Text = readText(Path);
    if (StringRef(Text).starts_with("# CMAKE generated file"))
      continue;
    const bool IsCMake = Name == "CMakeLists.txt";
    const auto [Options, CudaSources] =
        IsCMake ? MakefileFacts{optionsOfCMakeLists(Text, Directory), {}}
                : readMakefile(Text, Directory);
    const CompileFlags All = readCommand(Options, Directory, *vfs::getRealFileSystem()).Flags;
    // The variables of several compilers are mixed here, so only a rule tells the language.
    CompileFlags &Flags = Entry->second.emplace(Settings{{}, IsCMake, {}}).Flags;
    for (const std::string &Source : CudaSources)
      Entry->second->CudaSources.push_back(tidyPath(joinPath(Directory, Source)));
    copy_if(All.Dialect, std::back_inserter(Flags.Dialect),
            [](StringRef Option) { return Option.starts_with("-m"); });
    for (const std::string &Macro : All.Macros)
      if (!is_contained(Flags.Macros, Macro))
        Flags.Macros.push_back(Macro);
    copy_if(All.Directories, std::back_inserter(Flags.Directories),
            [](const SearchDirectory &Each) { return sys::fs::is_directory(Each.Path); });
    // Earlier standards are tried if the default fails, and sharing it saves precompiling.
    if (StringRef(All.Standard).contains("++2"))
      Flags.Standard = All.Standard;
    break;
  }
  return Entry->second;
}

CompileFlags BuildFiles::flagsFor(StringRef Path, StringRef Root) {
  CompileFlags Flags;
  for (StringRef Folder = sys::path::parent_path(Path); !Folder.empty() && isWithin(Folder, Root);
       Folder = sys::path::parent_path(Folder)) {
    const std::string Script = joinPath(Folder, "setup.py");
    if (!Tree.isFile(Script))
      continue;
    const auto [Entry, IsNew] = SetupMacros.try_emplace(Script);
    if (IsNew)
      Entry->second = macrosOfSetupScript(readText(Script));
    Flags.Macros = Entry->second;
    break;
  }
  Flags.append(flagsOfMakeOrCMake(Path, Root));
  return Flags;
}

CompileFlags BuildFiles::flagsOfMakeOrCMake(StringRef Path, StringRef Root) {
  std::optional<CompileFlags> Inner;
  for (StringRef Folder = sys::path::parent_path(Path); !Folder.empty() && isWithin(Folder, Root);
       Folder = sys::path::parent_path(Folder)) {
    const std::optional<Settings> &Own = settingsIn(Folder);
    if (!Own)
      continue;
    if (!Own->IsCMake) {
      CompileFlags Flags = Inner.value_or(Own->Flags);
      if (any_of(Own->CudaSources, [Path](StringRef Source) { return matches(Source, Path); }))
        Flags.Lang = Language::Cuda;
      return Flags;
    }
    // A CMake folder inherits what those above it set.
    CompileFlags Flags = Own->Flags;
    Flags.append(Inner.value_or(CompileFlags()));
    Inner = std::move(Flags);
  }
  return Inner.value_or(CompileFlags());
}

} // namespace memspace::project
