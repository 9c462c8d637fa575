#include "Config/Configuration.h"
#include "Support/Paths.h"
#include "clang-tidy/GlobList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;
using clang::tidy::GlobList;
namespace path = sys::path;

namespace memspace::config {

static std::string tidyFilePath(StringRef Folder) {
  return Folder.rtrim('/').str() + "/.clang-tidy";
}

static ClangTidyOptions merged(ArrayRef<const TidyFile *> Files) {
  ClangTidyOptions All;
  for (const auto &[Depth, File] : enumerate(Files))
    All.mergeWith(File->Options, Depth);
  return All;
}

static bool enablesDefaultCheck(StringRef Checks, const Catalog &Known) {
  const GlobList Enabling(Checks, /*KeepNegativeGlobs=*/false);
  return any_of(Known.Checks, [&](const CheckInfo &Check) {
    return Check.OnByDefault && Enabling.contains(Check.Name);
  });
}

/// A file may set one of our options and still list `-*` and then other checks alone. Obeying that
/// would call the project clean without looking.
static bool isForOtherChecksOnly(StringRef Checks, const Catalog &Known) {
  return !listsMemspace(Checks) && !enablesDefaultCheck(Checks, Known);
}

/// A list that turns on some of the default checks means those alone, as it does for the plugin.
/// Any other list starts from all of them.
static std::vector<StringRef> enabledChecks(const std::string &Checks, const Catalog &Known) {
  const std::string Complete = (enablesDefaultCheck(Checks, Known) ? "" : "*,") + Checks;
  const GlobList Globs(Complete);
  std::vector<StringRef> Enabled;
  for (const CheckInfo &Check : Known.Checks) {
    const auto Names = [&](const auto &Glob) { return Glob.IsPositive && Glob.Text == Check.Name; };
    if ((Check.OnByDefault || any_of(Globs.getItems(), Names)) && Globs.contains(Check.Name))
      Enabled.push_back(Check.Name);
  }
  return Enabled;
}

/// clang-tidy takes an invalid filter to match nothing, so files for other checks do hold them.
static Error readFilter(const TidyFile &File, StringRef Setting,
                        const std::optional<std::string> &Pattern, std::optional<Regex> &Filter) {
  if (std::string Why; Pattern && !Filter.emplace(*Pattern).isValid(Why) && !Pattern->empty())
    return createStringError(File.Path + ": " + Setting + " is not a regular expression: " + Why);
  return Error::success();
}

bool Settings::showsHeader(StringRef Path) const {
  return (!HeaderFilter || HeaderFilter->match(Path)) &&
         !(ExcludeHeaderFilter && ExcludeHeaderFilter->match(Path));
}

std::optional<std::string> Settings::option(StringRef Key) const {
  const auto Found = Options.find(Key);
  return Found == Options.end() ? std::nullopt : std::optional(Found->second.Value);
}

Expected<Configuration> Configuration::create(const Catalog &Known, StringRef Checks,
                                              ArrayRef<std::string> Excluded) {
  Configuration Result(Known);
  Result.CommandLineChecks = Checks.str();
  if (Error Failure = validateChecks(Checks, Known, /*AllowOtherTools=*/false))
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
  Result.CommandLineChecks = Checks.str();
  Result.CommandLineFile = std::move(Given);
  if (Error Failure = validateChecks(Checks, Known, /*AllowOtherTools=*/true))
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

// FileOptionsProvider would print an invalid file's error and go on without it, and it cannot look
// past a file that was written for other checks.
Expected<Configuration::Lineage> Configuration::lineageOf(StringRef Folder) {
  Lineage Result;
  const auto Applies = [&] {
    return Result.Files.empty() || Result.Files.front()->inheritsParent();
  };
  const auto Meet = [&](const TidyFile &File) {
    if (File.NamesMemspace && (Result.Ours.empty() || Result.Ours.front()->inheritsParent()))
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

  ClangTidyOptions All = merged(Chain->Files);
  Settings Result;
  Result.Origin = Chain->Nearest;
  Result.Options = std::move(All.CheckOptions);
  Result.FlagsBefore = All.ExtraArgsBefore.value_or(ClangTidyOptions::ArgList());
  Result.FlagsAfter = All.ExtraArgs.value_or(ClangTidyOptions::ArgList());
  const std::string Listed = All.Checks.value_or("");
  // Its `WarningsAsErrors: '*'` means the checks that the list turns on.
  std::string Raised = isForOtherChecksOnly(Listed, Known) ? "" : All.WarningsAsErrors.value_or("");

  // A file that was written for other checks hides nothing.
  std::string Obeyed = merged(Chain->Ours).Checks.value_or("");
  if (!Obeyed.empty() && isForOtherChecksOnly(Obeyed, Known)) {
    Obeyed.clear();
    Chain->Ours.clear();
  }
  for (const TidyFile *File : Chain->Ours) {
    const ClangTidyOptions &Own = File->Options;
    if (!is_contained(Chain->Files, File))
      Raised += "," + Own.WarningsAsErrors.value_or("");
    if (Error Failure = joinErrors(
            readFilter(*File, "HeaderFilterRegex", Own.HeaderFilterRegex, Result.HeaderFilter),
            readFilter(*File, "ExcludeHeaderFilterRegex", Own.ExcludeHeaderFilterRegex,
                       Result.ExcludeHeaderFilter)))
      return Failure;
  }

  Result.Enabled = enabledChecks(Obeyed + "," + CommandLineChecks, Known);
  const GlobList RunByClangTidy(Listed + "," + CommandLineChecks), Errors(Raised);
  for (const StringRef Check : Result.Enabled) {
    if (!RunByClangTidy.contains(Check))
      Result.Implied.push_back(Check);
    if (Errors.contains(Check))
      Result.Raised.push_back(Check);
  }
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

} // namespace memspace::config
