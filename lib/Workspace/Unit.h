// A source file with all that is needed to parse it.

#ifndef MEMSPACE_WORKSPACE_UNIT_H
#define MEMSPACE_WORKSPACE_UNIT_H

#include "Support/Digest.h"
#include "Workspace/CompileFlags.h"
#include "Workspace/Prelude.h"
#include <map>

namespace memspace::project {

/// One translation unit. A file that a database lists with two sets of flags is two units.
struct Unit {
  std::string Path;     ///< As it is given to the compiler: its folder is real, its name may link.
  std::string RealPath; ///< As it is reported.
  /// What the database, the build files and the user say. Lang and Standard below follow from it.
  CompileFlags Flags;
  Language Lang = Language::Cuda;
  std::string Standard;
  PartSet Prelude = 0;
  bool Compatibility = true; ///< Whether the prelude declares what old toolkits had.
  /// Its search path changes what the prelude reads, so it cannot share a precompiled one.
  bool ShadowsSystemHeaders = false;

  /// Headers that the flags do not lead to: a path at which the compiler will look, with the file
  /// that is meant. This mends missing folders, the wrong letter case and backslashes. A folder
  /// that is given with no file is hidden from the compiler.
  std::map<std::string, std::string> Forwards;
  /// Where those were found. They serve includes that a macro names, and other programs.
  std::vector<std::string> GuessedDirectories;
  /// The names by which it includes headers that are analysed though `-isystem` leads to them.
  std::vector<std::string> AnalysedSystemHeaders;

  /// The real paths of the project's files that it may include, sorted. The workspace owns them.
  std::vector<llvm::StringRef> Headers;
  Digest Contents; ///< Of the file and of Headers.

  bool IsListed = false; ///< In a compilation database.
  std::string Directory; ///< Where the database compiles it.
  std::string Target;    ///< What the database suggests that it is linked into.
  /// Another unit includes it, so it is parsed only if that include turns out to be switched off.
  bool IsFragment = false;
  /// No build is known to compile it: it is a header that no unit includes, or a CUDA file that the
  /// database lacks.
  bool IsUnbuilt = false;
  std::string Unreadable;            ///< Why it cannot be parsed at all.
  std::vector<std::string> Problems; ///< Why its flags may be incomplete.
};

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_UNIT_H
