// What the build files around a file say about its flags, for a tree with no compilation database.
// They are read as text and never run, so only plain settings are seen.

#ifndef MEMSPACE_WORKSPACE_GUESS_BUILDFILES_H
#define MEMSPACE_WORKSPACE_GUESS_BUILDFILES_H

#include "Workspace/CompileFlags.h"
#include "Workspace/Guess/BuildText.h"
#include "Workspace/SourceTree.h"

namespace memspace::project {

class BuildFiles {
public:
  explicit BuildFiles(SourceTree &Tree) : Tree(Tree) {}

  /// The include folders, macros, language and standard that the nearest build file within Root
  /// sets or inherits.
  CompileFlags flagsFor(llvm::StringRef Path, llvm::StringRef Root);

private:
  struct Settings {
    CompileFlags Flags;
    bool IsCMake;
    std::vector<std::string> CudaSources; ///< Absolute, and may be patterns.
  };

  const std::optional<Settings> &settingsIn(llvm::StringRef Directory);
  CompileFlags flagsOfMakeOrCMake(llvm::StringRef Path, llvm::StringRef Root);

  SourceTree &Tree;
  llvm::StringMap<std::vector<std::string>> SetupMacros;
  llvm::StringMap<std::optional<Settings>> Known;
};

struct MakefileFacts {
  std::vector<std::string> Options;     ///< From its variables of flags, such as CFLAGS.
  std::vector<std::string> CudaSources; ///< Files, or patterns with `%`, that it gives `-x cu`.
};

/// As it stands with no arguments to make but the switches that it needs to link CUDA. Whatever
/// depends on a function or the environment is left out.
MakefileFacts readMakefile(llvm::StringRef Text, llvm::StringRef Directory);

/// The include folders and definitions that a CMakeLists.txt certainly sets, with its options at
/// their defaults. Variables, if given, are those that it inherits, and gain those that it sets.
std::vector<std::string> optionsOfCMakeLists(llvm::StringRef Text, llvm::StringRef Directory,
                                             BuildVariables *Variables = nullptr);
bool isTrueForCMake(llvm::StringRef Value);

/// The `-D` options that a setup.py gives its extensions always, or whenever it builds for CUDA.
std::vector<std::string> macrosOfSetupScript(llvm::StringRef Text);

struct ConfigureScript {
  std::vector<std::string> Headers; ///< Those that it writes, from its own folder.
  BuildVariables Macros;            ///< Those that it may define there.
};

/// Reads what a configure.ac does outside any condition.
ConfigureScript readConfigureScript(llvm::StringRef Text);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_GUESS_BUILDFILES_H
