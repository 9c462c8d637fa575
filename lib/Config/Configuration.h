// Works out what the .clang-tidy files and the command line say about each file.

#ifndef MEMSPACE_CONFIG_CONFIGURATION_H
#define MEMSPACE_CONFIG_CONFIGURATION_H

#include "Config/Globs.h"
#include "Config/TidyFile.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Regex.h"
#include <map>
#include <optional>

namespace memspace::config {

/// What holds for the files of one folder.
class Settings {
public:
  bool enables(llvm::StringRef Check) const { return llvm::is_contained(Enabled, Check); }
  bool enablesAny() const { return !Enabled.empty(); }
  /// The checks that are on although no list turns them on, and that clang-tidy would not run.
  llvm::ArrayRef<llvm::StringRef> impliedChecks() const { return Implied; }
  bool raisesToError(llvm::StringRef Check) const { return llvm::is_contained(Raised, Check); }
  bool showsHeader(llvm::StringRef Path) const;
  /// Whether a file that names memspace has a header filter here.
  bool filtersHeaders() const { return HeaderFilter || ExcludeHeaderFilter; }
  std::optional<std::string> option(llvm::StringRef Key) const;
  /// Compiler flags for before and after a file's own.
  llvm::ArrayRef<std::string> flagsBefore() const { return FlagsBefore; }
  llvm::ArrayRef<std::string> flagsAfter() const { return FlagsAfter; }
  /// The nearest .clang-tidy file. Empty if there is none.
  llvm::StringRef origin() const { return Origin; }

private:
  friend class Configuration;

  std::vector<llvm::StringRef> Enabled;
  std::vector<llvm::StringRef> Implied;
  std::vector<llvm::StringRef> Raised;
  std::optional<llvm::Regex> HeaderFilter;
  std::optional<llvm::Regex> ExcludeHeaderFilter;
  clang::tidy::ClangTidyOptions::OptionMap Options;
  std::vector<std::string> FlagsBefore;
  std::vector<std::string> FlagsAfter;
  std::string Origin;
};

/// Reads each .clang-tidy file once, when it is first needed. Paths are absolute.
class Configuration {
public:
  /// From `--checks`, which follows the files' own lists, and `--exclude`.
  static llvm::Expected<Configuration> create(const Catalog &Known, llvm::StringRef Checks,
                                              llvm::ArrayRef<std::string> Excluded);
  /// From clang-tidy's `--checks`, which may name other tools' too, and `--config`.
  static llvm::Expected<Configuration>
  createForClangTidy(const Catalog &Known, llvm::StringRef Checks, std::optional<TidyFile> Given);

  llvm::Expected<const Settings &> forFolder(llvm::StringRef Folder);
  llvm::Expected<const Settings &> forFile(llvm::StringRef File);
  /// For callers that cannot fail. A file that gives an error here does so in forFile too.
  std::optional<std::string> option(llvm::StringRef File, llvm::StringRef Key);
  /// A folder's exclusions hold whatever the files below it say, and even if those are invalid.
  bool excludes(llvm::StringRef File);

  const Catalog &catalog() const { return Known; }

private:
  struct Lineage {
    std::vector<const TidyFile *> Files; ///< Those that apply to a folder, outermost first.
    std::vector<const TidyFile *> Ours;  ///< The same, if only files that name memspace existed.
    std::string Nearest;
  };

  explicit Configuration(const Catalog &Known) : Known(Known) {}

  /// Null if the folder has no such file.
  llvm::Expected<const TidyFile *> fileIn(llvm::StringRef Folder);
  bool matchesExclusion(llvm::StringRef File);
  llvm::Expected<Lineage> lineageOf(llvm::StringRef Folder);

  Catalog Known;
  std::string CommandLineChecks;
  std::optional<TidyFile> CommandLineFile;
  std::vector<PathGlob> CommandLineExcluded;
  llvm::StringMap<std::optional<TidyFile>> Files;
  llvm::StringMap<Settings> Folders;
  llvm::StringMap<bool> Exclusions; ///< By file.
};

} // namespace memspace::config

#endif // MEMSPACE_CONFIG_CONFIGURATION_H
