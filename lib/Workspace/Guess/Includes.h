// Follows a unit's includes through the project, and finds those that its flags do not lead to.

#ifndef MEMSPACE_WORKSPACE_GUESS_INCLUDES_H
#define MEMSPACE_WORKSPACE_GUESS_INCLUDES_H

#include "Workspace/Guess/GeneratedHeaders.h"
#include "Workspace/SourceTree.h"
#include "Workspace/Toolchain.h"
#include "Workspace/Unit.h"
#include <set>

namespace memspace::project {

/// The folder, on every unit's search path, in which Unit::Forwards puts angled includes. It is
/// deep enough for a name to climb out of it.
inline constexpr llvm::StringLiteral ForwardDirectory = "/memspace-builtin/forward/1/2/3/4/5/6";

class IncludeResolver {
public:
  /// SystemDirectories are those that Clang searches for a CUDA file, without the stand-ins.
  IncludeResolver(SourceTree &Tree, const Toolchain &Tools,
                  std::vector<std::string> SystemDirectories)
      : Tree(Tree), Tools(Tools), SystemDirectories(std::move(SystemDirectories)),
        Generated(Tree, [this](llvm::StringRef Name) { return isSystemHeader(Name); }) {}
  IncludeResolver(const IncludeResolver &) = delete;
  IncludeResolver &operator=(const IncludeResolver &) = delete;

  /// Given Path and Flags, fills in what depends on the text: the language, the standard, the
  /// prelude and the headers. Missing headers are looked for below Root.
  void complete(Unit &Source, llvm::StringRef Root);

  /// The `-isystem` folders whose GPU code was passed over for its size alone.
  const std::set<std::string> &largeLibraries() const { return LargeLibraries; }

private:
  struct Resolution {
    enum KindType : uint8_t { Missing, System, Project };
    KindType Kind = Missing;
    std::string Path;
    std::string SystemFolder = {}; ///< The `-isystem` folder in which it was found, if any.
  };
  struct Walk;

  const Resolution &search(Walk &State, const IncludeDirective &Include);
  bool isLibrary(const Resolution &Found, llvm::StringRef Name);
  bool reachesGpuCode(Walk &State, const Resolution &Start);
  bool isAnalysed(Walk &State, const Resolution &Found, llvm::StringRef Name);
  bool isLoneCub(const Walk &State, llvm::StringRef Folder);
  bool replaceLoneCub(Walk &State, llvm::StringRef Path, llvm::StringRef LookedAt);
  void follow(Walk &State, llvm::StringRef Includer, const IncludeDirective &Include);
  std::string guess(Walk &State, llvm::StringRef Includer, llvm::StringRef Name);
  std::string findInTree(Walk &State, llvm::StringRef Includer, llvm::StringRef Name);
  bool isSystemHeader(llvm::StringRef Name);
  bool shadowsSystemHeaders(const SearchDirectory &Directory);
  void choosePrelude(Walk &State);

  SourceTree &Tree;
  const Toolchain &Tools;
  std::vector<std::string> SystemDirectories;
  GeneratedHeaders Generated;
  /// By search path, then by the name with its opening delimiter.
  llvm::StringMap<llvm::StringMap<Resolution>> Searches;
  llvm::StringMap<bool> Shadowing;
  llvm::StringMap<bool> Analysed; ///< By root and path, for headers in `-isystem` folders.
  std::set<std::string> LargeLibraries;
};

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_GUESS_INCLUDES_H
