// What a compiler's command line says about how a file is to be read.

#ifndef MEMSPACE_WORKSPACE_COMPILEFLAGS_H
#define MEMSPACE_WORKSPACE_COMPILEFLAGS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace memspace::project {

class WindowsPaths;

enum class Language : uint8_t { C, Cxx, Cuda };

/// HIP is read as CUDA, with its own compiler's macros.
inline constexpr const char *HipMacros[] = {"-D__HIPCC__", "-D__HIP__", "-D__HIP_PLATFORM_AMD__"};

struct SearchDirectory {
  /// In the order of the search.
  enum KindType : uint8_t { Quoted, Angled, System, After };
  KindType Kind = Angled;
  std::string Path;

  friend bool operator==(const SearchDirectory &A, const SearchDirectory &B) {
    return A.Kind == B.Kind && A.Path == B.Path;
  }
};

/// Only options that are known to be harmless get here, so nothing in a database can load a
/// plugin, run a program or write a file.
struct CompileFlags {
  std::optional<Language> Lang;
  std::string Standard;            ///< As in `c++17`. Empty for the default.
  std::vector<std::string> Macros; ///< `-DNAME=VALUE` and `-UNAME`, in order.
  std::vector<SearchDirectory> Directories;
  std::vector<std::string> ForcedIncludes;
  std::vector<std::string> Dialect; ///< Options such as `-funsigned-char`, spelled for Clang.
  bool OpenMP = false;
  /// `-W...`, `-w` and `-pedantic`, for other Clang tools. They do not make two sets differ.
  std::vector<std::string> Warnings;

  /// Adds what would follow on the same command line.
  void append(const CompileFlags &Later);
  friend bool operator==(const CompileFlags &A, const CompileFlags &B);
};

struct CompileCommand {
  CompileFlags Flags;
  std::string Toolkit;             ///< Where the command suggests that the CUDA toolkit is.
  std::vector<std::string> Inputs; ///< The source files, as the command spells them.
  std::string Output;
  /// A step that a compiler's driver ran, which tools such as Bear record as well.
  bool IsInternalStep = false;
  std::vector<std::string> Problems; ///< Such as a response file that is gone.
};

/// Splits a command into words as a POSIX shell does, without expanding anything.
std::vector<std::string> splitCommand(llvm::StringRef Command);

/// Splits it as a program on Windows does, where a backslash is mostly a part of a path.
std::vector<std::string> splitWindowsCommand(llvm::StringRef Command);

/// Reads a command of nvcc, clang, gcc or cl that runs in Directory. The compiler, unless it is cl,
/// and its launchers may be left out. Response files are read from Files. Windows is given for a
/// command that ran there.
CompileCommand readCommand(llvm::ArrayRef<std::string> Words, llvm::StringRef Directory,
                           llvm::vfs::FileSystem &Files, WindowsPaths *Windows = nullptr);

/// The language of a source file with this name, if it is one.
std::optional<Language> languageOfFile(llvm::StringRef Path);

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_COMPILEFLAGS_H
