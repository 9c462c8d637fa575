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

  struct Offloading {
    /// "OpenACC" or "OpenMP target" if the statement runs on the device.
    llvm::StringRef Api;
    /// If it runs on the host, the names that may stand for the device's copies in it.
    llvm::SmallVector<llvm::StringRef, 0> DeviceNames;

    bool isSet() const { return !Api.empty() || !DeviceNames.empty(); }
  };
  Offloading offloadingOf(const clang::Stmt *S);
  /// Clang drops the attribute outside HIP.
  bool isManaged(const clang::VarDecl *Variable);

private:
  void readExpansions();
  void readDirectives(clang::FileID File);

  const clang::ASTContext &Context;
  clang::SourceRange Within;
  /// By the place in a file at which the statement starts.
  llvm::DenseMap<clang::SourceLocation, Offloading> Regions;
  std::vector<clang::SourceRange> ManagedDeclarations; ///< From the keyword on.
  llvm::DenseSet<clang::FileID> ReadFiles;
};

} // namespace memspace::frontend

#endif // MEMSPACE_FRONTEND_PRAGMAS_H
