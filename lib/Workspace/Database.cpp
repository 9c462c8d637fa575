#include "Workspace/Database.h"
#include "Support/Decoding.h"
#include "Support/Paths.h"
#include "Workspace/BuiltinHeaders.h"
#include "Workspace/WindowsPaths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace memspace::project {

static constexpr StringLiteral DatabaseName = "compile_commands.json";

namespace {

/// An entry as the database spells it.
struct WrittenEntry {
  std::string File;
  std::string Directory;
  std::vector<std::string> Words;
  bool IsFromWindows = false;
};

} // namespace

/// Relative paths with no backslash leave only the compiler to tell by.
static bool runsOnWindows(ArrayRef<std::string> Words) {
  const auto Programs = Words.take_until([](StringRef Word) { return Word.starts_with("-"); });
  return any_of(Programs, [](StringRef Word) {
    return Word.ends_with_insensitive(".exe") || Word == "cl" || isAbsoluteOnWindows(Word);
  });
}

static Expected<WrittenEntry> readEntry(const json::Value &Value, StringRef Home) {
  const json::Object *Object = Value.getAsObject();
  if (!Object)
    return createStringError("is not an object");
  const std::optional<StringRef> File = Object->getString("file");
  if (!File || File->empty())
    return createStringError("has no \"file\"");

  WrittenEntry Entry{File->str(), Object->getString("directory").value_or(".").str(), {}};
  const std::string Path = joinPath(joinPath(Home, Entry.Directory), Entry.File);
  Entry.IsFromWindows =
      isAbsoluteOnWindows(Entry.Directory) || isAbsoluteOnWindows(Entry.File) ||
      (StringRef(Entry.Directory + Entry.File).contains('\\') && !sys::fs::exists(Path));
  std::vector<std::string> &Words = Entry.Words;
  if (const json::Array *Arguments = Object->getArray("arguments")) {
    for (const json::Value &Argument : *Arguments) {
      const std::optional<StringRef> Word = Argument.getAsString();
      if (!Word)
        return createStringError("has an argument that is not a string");
      Words.push_back(Word->str());
    }
    Entry.IsFromWindows |= runsOnWindows(Words);
  } else if (const std::optional<StringRef> Command = Object->getString("command")) {
    Words = splitWindowsCommand(*Command);
    Entry.IsFromWindows |= runsOnWindows(Words);
    if (!Entry.IsFromWindows)
      Words = splitCommand(*Command);
  } else {
    return createStringError("has neither \"command\" nor \"arguments\"");
  }
  return Entry;
}

/// The files whose place on this machine depends on where a drive's folders are now.
static std::vector<std::string> filesOnDrives(ArrayRef<WrittenEntry> Entries) {
  std::vector<std::string> Files;
  for (const WrittenEntry &Entry : Entries) {
    if (isAbsoluteOnWindows(Entry.File))
      Files.push_back(Entry.File);
    else if (isAbsoluteOnWindows(Entry.Directory))
      Files.push_back(Entry.Directory + "\\" + Entry.File);
  }
  return Files;
}

static DatabaseEntry locateEntry(const WrittenEntry &Written, StringRef Home, WindowsPaths &Paths) {
  WindowsPaths *Windows = Written.IsFromWindows ? &Paths : nullptr;
  const auto Locate = [Windows](StringRef Directory, StringRef Name) {
    return Windows ? Windows->locate(Directory, Name) : joinPath(Directory, Name);
  };
  DatabaseEntry Entry;
  Entry.Directory = resolvedPath(Locate(Home, Written.Directory));
  Entry.File = pathInRealDirectory(Locate(Entry.Directory, Written.File));
  Entry.Command = readCommand(Written.Words, Entry.Directory, *vfs::getRealFileSystem(), Windows);
  return Entry;
}

/// Drops the steps that nvcc and clang ran themselves, unless one is all that is known of a file.
static void dropInternalSteps(std::vector<DatabaseEntry> &Entries) {
  StringSet<> Known;
  for (const DatabaseEntry &Entry : Entries)
    if (!Entry.Command.IsInternalStep)
      Known.insert(Entry.File);
  std::vector<DatabaseEntry> Kept;
  for (DatabaseEntry &Entry : Entries) {
    if (Entry.Command.IsInternalStep) {
      if (!sys::fs::exists(Entry.File) || !Known.insert(Entry.File).second)
        continue;
      CompileFlags &Flags = Entry.Command.Flags;
      Flags.Lang.reset();
      erase_if(Flags.Macros, [](StringRef Macro) {
        return Macro.starts_with("-D__CUDA") || Macro.starts_with("-D__NVCC");
      });
    }
    Kept.push_back(std::move(Entry));
  }
  Entries = std::move(Kept);
}

// Clang's JSONCompilationDatabase takes a file that was cut short for a shorter list, refuses keys
// that it does not know, and cannot tell Windows' quoting by the entry.
Expected<std::vector<DatabaseEntry>> readDatabase(StringRef Given) {
  const std::string Path =
      sys::fs::is_directory(Given) ? joinPath(Given, DatabaseName) : Given.str();
  Expected<std::string> Text = readTextFile(Path, JsonMebibytes);
  if (!Text)
    return createStringError("cannot read '" + Path + "': " + toString(Text.takeError()));
  const auto Damaged = [&Path](const Twine &Why) {
    return createStringError("'" + Path + "' is not a compilation database: " + Why);
  };

  if (!json::isUTF8(*Text))
    *Text = json::fixUTF8(*Text);
  Expected<json::Value> Json = parseJson(*Text);
  if (!Json)
    return Damaged(toString(Json.takeError()));
  const json::Array *List = Json->getAsArray();
  if (!List)
    return Damaged("it is not a list");

  const std::string Home = sys::path::parent_path(resolvedPath(Path)).str();
  std::vector<WrittenEntry> Written;
  for (const auto &[Index, Value] : enumerate(*List))
    if (Error Failure = readEntry(Value, Home).moveInto(Written.emplace_back()))
      return Damaged("entry " + Twine(Index + 1) + " " + toString(std::move(Failure)));
  WindowsPaths Windows;
  if (const std::vector<std::string> Files = filesOnDrives(Written);
      !Files.empty() && !Windows.findCheckout(Files, {Home, resolvedPath(".")}))
    return createStringError("'" + Path + "' was written on Windows, and its files, such as '" +
                             Files.front() +
                             "', are not around it or the current folder: put it in the checkout");

  std::vector<DatabaseEntry> Entries;
  for (const WrittenEntry &Each : Written) {
    DatabaseEntry Entry = locateEntry(Each, Home, Windows);
    const bool IsNvccTemporary = sys::path::filename(Entry.File).starts_with("tmpxft_");
    // CMake lists the source that builds its precompiled header, which has no code of its own.
    const bool IsCMakeHeader = sys::path::filename(Entry.File).starts_with("cmake_pch.");
    if (!IsNvccTemporary && !IsCMakeHeader)
      Entries.push_back(std::move(Entry));
  }
  dropInternalSteps(Entries);
  return Entries;
}

static bool isBuildFolderName(StringRef Name) {
  return Name.contains_insensitive("build") || Name == "out" || Name.equals_insensitive("debug") ||
         Name.equals_insensitive("release");
}

/// Depth covers layouts such as `build/release` and `out/build/preset`.
static void searchBuildFolder(SourceTree &Tree, StringRef Folder, unsigned Depth,
                              std::vector<std::string> &Found) {
  const std::string Path = joinPath(Folder, DatabaseName);
  // A database that `memspace compdb` wrote is not the build's own.
  if (sys::fs::exists(joinPath(Folder, ExportedHeaders)))
    return;
  if (sys::fs::is_regular_file(Path))
    Found.push_back(Path);
  else if (Depth > 0)
    for (const std::string &Name : Tree.folder(Folder).Folders)
      searchBuildFolder(Tree, joinPath(Folder, Name), Depth - 1, Found);
}

std::vector<std::string> findDatabases(SourceTree &Tree, StringRef Directory) {
  const StringRef Root = Tree.rootOf(Directory);
  std::vector<std::string> Found;
  for (; !Directory.empty() && isWithin(Directory, Root);
       Directory = sys::path::parent_path(Directory)) {
    searchBuildFolder(Tree, Directory, 0, Found);
    for (const std::string &Name : Tree.folder(Directory).Folders)
      if (isBuildFolderName(Name))
        searchBuildFolder(Tree, joinPath(Directory, Name), 2, Found);
  }
  return Found;
}

} // namespace memspace::project
