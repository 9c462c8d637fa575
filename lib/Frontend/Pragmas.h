// What the preprocessor saw and the AST lacks: offloading pragmas, and __managed__.

#ifndef MEMSPACE_FRONTEND_PRAGMAS_H
#define MEMSPACE_FRONTEND_PRAGMAS_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include <vector>

namespace clang {
class ASTContext;
class Stmt;
class VarDecl;
} // namespace clang

namespace memspace::frontend {

class Pragmas {
public:
  /// If Within is given, all questions are about that text, and the rest is not read.
  explicit Pragmas(const clang::ASTContext &Context, clang::SourceRange Within = {});

  /// "OpenACC" or "OpenMP target" if a pragma makes the statement run on the device, or makes the
  /// pointers in it the device's. Otherwise empty.
  llvm::StringRef offloadingOf(const clang::Stmt *S);
  /// Clang drops the attribute outside HIP.
  bool isManaged(const clang::VarDecl *Variable);

private:
  void readExpansions();
  void readDirectives(clang::FileID File);

  const clang::ASTContext &Context;
  clang::SourceRange Within;
  /// By the place in a file at which the statement starts.
  llvm::DenseMap<clang::SourceLocation, llvm::StringRef> Regions;
  std::vector<clang::SourceRange> ManagedDeclarations; ///< From the keyword on.
  llvm::DenseSet<clang::FileID> ReadFiles;
};

} // namespace memspace::frontend

#endif // MEMSPACE_FRONTEND_PRAGMAS_H
