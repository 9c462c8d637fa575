#include "Tidy/Settings.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace memspace::tidy {

/// That of the nearest .clang-tidy file, or else the working directory.
static std::string configurationFolder(StringRef File) {
  const std::string Path = resolvedPath(File);
  for (StringRef Folder = Path; !Folder.empty(); Folder = sys::path::parent_path(Folder))
    if (sys::fs::exists(Folder + "/.clang-tidy"))
      return Folder.str();
  return resolvedPath(".");
}

static Error addOption(StringRef Key, StringRef Value, StringRef File, Settings &Result) {
  Expected<OptionValue> Read = FullCatalog.readOption(Key, Value);
  if (!Read)
    return Read.takeError();
  if (Read->Option->Type == OptionInfo::Declarations)
    if (Error Problem = Key == model::ModelsKey
                            ? Result.Functions.addFiles(Value, configurationFolder(File))
                            : Result.Functions.addFunctions(Value))
      return createStringError("'" + Key + "' is invalid: " + toString(std::move(Problem)));
  Result.Values[Key] = Read->Text;
  return Error::success();
}

Expected<Settings> readSettings(const StringMap<std::string> &CheckOptions, StringRef File) {
  Settings Result;
  Error Problems = Error::success();
  for (const auto &[Key, Value] : CheckOptions)
    if (Key.starts_with("memspace-") || Key.starts_with("memspace."))
      Problems = joinErrors(std::move(Problems), addOption(Key, Value, File, Result));
  if (Problems)
    return Problems;
  return Result;
}

bool isNamedIn(StringRef Globs, StringRef Check) {
  SmallVector<StringRef> Items;
  SplitString(Globs, Items, ", \t\r\n");
  return is_contained(Items, Check);
}

} // namespace memspace::tidy
