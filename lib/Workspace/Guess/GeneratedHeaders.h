// Stands in for the headers that CMake, Autoconf or Meson would generate.

#ifndef MEMSPACE_WORKSPACE_GUESS_GENERATEDHEADERS_H
#define MEMSPACE_WORKSPACE_GUESS_GENERATEDHEADERS_H

#include "Workspace/Guess/BuildText.h"
#include "Workspace/SourceTree.h"
#include <functional>

namespace memspace::project {

struct GeneratedHeader {
  std::string Source; ///< Its template, or the configure.ac from which that is made in turn.
  bool IsTemplate = false;
  /// `-D` options for what it would define by default. Any other option of it is undefined.
  std::vector<std::string> Macros;
};

class GeneratedHeaders {
public:
  GeneratedHeaders(SourceTree &Tree, std::function<bool(llvm::StringRef)> IsSystemHeader)
      : Tree(Tree), IsSystemHeader(std::move(IsSystemHeader)) {}

  /// Null if no build below Root is known to write the header that Includer calls Name.
  const GeneratedHeader *find(llvm::StringRef Root, llvm::StringRef MainFile,
                              llvm::StringRef Includer, llvm::StringRef Name);

private:
  struct Build {
    std::string ConfigureScript;
    std::vector<std::string> ConfiguredHeaders;
    BuildVariables Variables;
  };

  const Build &buildOf(llvm::StringRef Folder, llvm::StringRef Root);
  std::optional<std::string> probe(llvm::StringRef Macro, const BuildVariables &Variables) const;
  std::vector<std::string> macrosOfTemplate(llvm::StringRef Path, llvm::StringRef Root);

  SourceTree &Tree;
  std::function<bool(llvm::StringRef)> IsSystemHeader;
  llvm::StringMap<Build> Builds;          ///< By folder.
  llvm::StringMap<GeneratedHeader> Known; ///< By source.
};

} // namespace memspace::project

#endif // MEMSPACE_WORKSPACE_GUESS_GENERATEDHEADERS_H
