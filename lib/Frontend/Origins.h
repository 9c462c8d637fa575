// Whose a declaration is: the user's, the platform's, or another library's.

#ifndef MEMSPACE_FRONTEND_ORIGINS_H
#define MEMSPACE_FRONTEND_ORIGINS_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class Decl;
class FunctionDecl;
} // namespace clang

namespace memspace::frontend {

class Origins {
public:
  explicit Origins(const clang::SourceManager &Sources) : Sources(Sources) {}

  /// Whether it comes from a system header, the toolkit or the memspace library.
  bool isSystem(const clang::Decl *Declaration);
  /// Whether it comes from a system header of a library that is not known, and so may use the GPU.
  bool isThirdParty(const clang::Decl *Declaration);
  /// Whether it is such a function with a body that reaches a GPU call, or a method of a class that
  /// has one. A project's own wrappers are, if its headers are given with -isystem.
  bool wrapsGpuCall(const clang::FunctionDecl *Function);

private:
  bool isToolkitFile(clang::FileID File);
  bool isKnownHeader(clang::FileID File);
  bool reachesGpuCall(const clang::FunctionDecl *Function);

  const clang::SourceManager &Sources;
  llvm::DenseMap<clang::FileID, bool> ToolkitFiles, KnownHeaders;
  llvm::DenseMap<const clang::Decl *, bool> Reaching;
};

} // namespace memspace::frontend

#endif // MEMSPACE_FRONTEND_ORIGINS_H
