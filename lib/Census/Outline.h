// The user's functions in one AST, templates included, and the calls that they spell.

#ifndef MEMSPACE_CENSUS_OUTLINE_H
#define MEMSPACE_CENSUS_OUTLINE_H

#include "Frontend/ModuleBuilder.h"
#include "llvm/ADT/StringSet.h"

namespace memspace::census {

class Outline {
public:
  struct Body {
    const clang::FunctionDecl *Function = nullptr;
    clang::FileID File;
    unsigned Begin = 0, End = 0;
    bool HasErrors = false;
  };

  explicit Outline(frontend::ModuleBuilder &Builder);

  /// The call whose callee's name, or whose `<<<`, is this token.
  const clang::CallExpr *callAt(clang::SourceLocation Token) const { return Calls.lookup(Token); }
  /// The innermost function or lambda around a token.
  const Body *bodyAround(clang::SourceLocation Token) const;
  /// Whether the token is a name that is being declared or initialised, or that of a number.
  bool isNoCall(clang::SourceLocation Token) const { return NoCalls.contains(Token); }
  /// Whether the user defines a function of this name, whatever a library may mean by it.
  bool defines(llvm::StringRef Name) const { return Defined.contains(Name); }
  /// Whether the token lies in a copy of Thrust, CUB or the toolkit that is not a system header.
  bool isInLibrary(clang::SourceLocation Token) const;

private:
  void visit(const clang::Decl *Declaration);
  void visitFunction(const clang::FunctionDecl *Function);
  bool visitCode(const clang::Stmt *Root);

  frontend::ModuleBuilder &Builder;
  const clang::SourceManager &Sources;
  std::vector<Body> Bodies, Libraries;
  llvm::DenseMap<clang::SourceLocation, const clang::CallExpr *> Calls;
  llvm::DenseSet<clang::SourceLocation> NoCalls;
  llvm::StringSet<> Defined;
};

} // namespace memspace::census

#endif // MEMSPACE_CENSUS_OUTLINE_H
