#include "Config/Configuration.h"
#include "Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = sys::path;

namespace memspace::report {

static std::string tidyFilePath(StringRef Folder) {
  return Folder.rtrim('/').str() + "/.clang-tidy";
}

static bool enablesDefaultCheck(const CheckGlobs &Globs, const Catalog &Known) {
  for (const CheckGlob &Glob : Globs)
    for (const CheckInfo &Check : Known.Checks)
      if (Glob.Enables && Check.OnByDefault && Glob.matches(Check.Name))
        return true;
  return false;
}

/// A file may set one of our options and still list `-*` and then other checks alone. Obeying that
/// would call the project clean without looking.
static bool isForOtherChecksOnly(const CheckGlobs &Globs, const Catalog &Known) {
  return none_of(Globs, std::mem_fn(&CheckGlob::namesMemspace)) &&
         !enablesDefaultCheck(Globs, Known);
}

/// A list that turns on some of the default checks means those alone, as it does for the plugin.
/// Any other list starts from all of them.
static std::vector<StringRef> enabledChecks(const CheckGlobs &Globs, const Catalog &Known) {
  const bool OnUnlessListed = !enablesDefaultCheck(Globs, Known);
  std::vector<StringRef> Enabled;
  for (const CheckInfo &Check : Known.Checks) {
    const bool Named =
        any_of(Globs, [&](const CheckGlob &G) { return G.Enables && G.Pattern == Check.Name; });
    if ((Check.OnByDefault || Named) && selects(Globs, Check.Name, OnUnlessListed))
      Enabled.push_back(Check.Name);
  }
  return Enabled;
}

bool Settings::raisesToError(StringRef Check) const {
  return selects(WarningsAsErrors, Check, false);
}

bool Settings::showsHeader(StringRef Path) const {
  return (!HeaderFilter || HeaderFilter->match(Path)) &&
         !(ExcludeHeaderFilter && ExcludeHeaderFilter->match(Path));
}

std::optional<std::string> Settings::option(StringRef Key) const {
  const auto Found = Options.find(Key);
  return Found == Options.end() ? std::nullopt : std::optional(Found->second);
}

Expected<Configuration> Configuration::create(const Catalog &Known, StringRef Checks,
                                              ArrayRef<std::string> Excluded) {
  Configuration Result(Known);
  Result.CommandLineChecks = splitCheckGlobs(Checks);
  if (Error Failure =
          validateCheckGlobs(Result.CommandLineChecks, Known, /*AllowOtherTools=*/false))
    return Failure;
  for (const std::string &Pattern : Excluded) {
    Expected<PathGlob> Glob = PathGlob::create(Pattern, resolvedPath("."));
    if (!Glob)
      return Glob.takeError();
    Result.CommandLineExcluded.push_back(std::move(*Glob));
  }
  return Result;
}

Expected<Configuration> Configuration::createForClangTidy(const Catalog &Known, StringRef Checks,
                                                          std::optional<TidyFile> Given) {
  Configuration Result(Known);
  Result.CommandLineChecks = splitCheckGlobs(Checks);
  Result.CommandLineFile = std::move(Given);
  if (Error Failure = validateCheckGlobs(Result.CommandLineChecks, Known, /*AllowOtherTools=*/true))
    return Failure;
  return Result;
}

Expected<const TidyFile *> Configuration::fileIn(StringRef Folder) {
  auto Found = Files.find(Folder);
  if (Found == Files.end()) {
    std::optional<TidyFile> File;
    const std::string Path = tidyFilePath(Folder);
    // Like clang-tidy, look past an empty file.
    if (uint64_t Size = 0;
        sys::fs::is_regular_file(Path) && !sys::fs::file_size(Path, Size) && Size != 0)
      if (Error Failure = readTidyFile(Path, Known).moveInto(File))
        return Failure;
    Found = Files.try_emplace(Folder, std::move(File)).first;
  }
  const std::optional<TidyFile> &File = Found->second;
  return File ? &*File : nullptr;
}

Expected<Configuration::Lineage> Configuration::lineageOf(StringRef Folder) {
  Lineage Result;
  const auto Applies = [&] { return Result.Files.empty() || Result.Files.front()->InheritsParent; };
  const auto Meet = [&](const TidyFile &File) {
    if (File.namesMemspace() && (Result.Ours.empty() || Result.Ours.front()->InheritsParent))
      Result.Ours.insert(Result.Ours.begin(), &File);
    if (Applies())
      Result.Files.insert(Result.Files.begin(), &File);
  };
  if (CommandLineFile)
    Meet(*CommandLineFile);
  for (; !Folder.empty(); Folder = path::parent_path(Folder)) {
    const TidyFile *File = nullptr;
    if (Error Failure = fileIn(Folder).moveInto(File)) {
      if (Applies())
        return Failure;
      consumeError(std::move(Failure));
    }
    if (!File)
      continue;
    if (Result.Nearest.empty())
      Result.Nearest = tidyFilePath(Folder);
    Meet(*File);
  }
  return Result;
}

Expected<const Settings &> Configuration::forFolder(StringRef Folder) {
  if (const auto Found = Folders.find(Folder); Found != Folders.end())
    return Found->second;
  Expected<Lineage> Chain = lineageOf(Folder);
  if (!Chain)
    return Chain.takeError();

  Settings Result;
  Result.Origin = Chain->Nearest;
  CheckGlobs Listed;
  for (const TidyFile *File : Chain->Files) {
    append_range(Listed, File->Checks);
    append_range(Result.WarningsAsErrors, File->WarningsAsErrors);
    append_range(Result.FlagsBefore, File->FlagsBefore);
    append_range(Result.FlagsAfter, File->FlagsAfter);
    for (const auto &[Key, Value] : File->Options)
      Result.Options[Key] = Value;
  }
  // Its `WarningsAsErrors: '*'` means the checks that the list turns on.
  if (isForOtherChecksOnly(Listed, Known))
    Result.WarningsAsErrors.clear();

  // A file that was written for other checks hides nothing.
  CheckGlobs Obeyed;
  for (const TidyFile *File : Chain->Ours)
    append_range(Obeyed, File->Checks);
  if (!Obeyed.empty() && isForOtherChecksOnly(Obeyed, Known)) {
    Obeyed.clear();
    Chain->Ours.clear();
  }
  for (const TidyFile *File : Chain->Ours) {
    if (!File->InvalidFilter.empty())
      return createStringError(File->InvalidFilter);
    if (!is_contained(Chain->Files, File))
      append_range(Result.WarningsAsErrors, File->WarningsAsErrors);
    if (File->HeaderFilter)
      Result.HeaderFilter.emplace(*File->HeaderFilter);
    if (File->ExcludeHeaderFilter)
      Result.ExcludeHeaderFilter.emplace(*File->ExcludeHeaderFilter);
  }
  append_range(Obeyed, CommandLineChecks);
  append_range(Listed, CommandLineChecks);
  Result.Enabled = enabledChecks(Obeyed, Known);
  copy_if(Result.Enabled, std::back_inserter(Result.Implied),
          [&](StringRef Check) { return !selects(Listed, Check, false); });
  return Folders.try_emplace(Folder, std::move(Result)).first->second;
}

Expected<const Settings &> Configuration::forFile(StringRef File) {
  return forFolder(path::parent_path(File));
}

std::optional<std::string> Configuration::option(StringRef File, StringRef Key) {
  Expected<const Settings &> Found = forFile(File);
  if (Found)
    return Found->option(Key);
  consumeError(Found.takeError());
  return std::nullopt;
}

bool Configuration::excludes(StringRef File) {
  const auto [Answer, IsNew] = Exclusions.try_emplace(File);
  if (IsNew)
    Answer->second = !File.empty() && matchesExclusion(File);
  return Answer->second;
}

bool Configuration::matchesExclusion(StringRef File) {
  auto Matches = [&](const PathGlob &Glob) { return Glob.matches(File); };
  for (StringRef Folder = path::parent_path(File); !Folder.empty();
       Folder = path::parent_path(Folder)) {
    const TidyFile *Tidy = expectedToOptional(fileIn(Folder)).value_or(nullptr);
    if (Tidy && any_of(Tidy->Excluded, Matches))
      return true;
  }
  return any_of(CommandLineExcluded, Matches);
}

} // namespace memspace::report
