// Makes the declarations of stand-ins. None is entered in its scope, so that each use of a name may
// get one of another kind.

#ifndef MEMSPACE_STANDINS_DECLARATIONS_H
#define MEMSPACE_STANDINS_DECLARATIONS_H

#include "StandIns/Usage.h"
#include "clang/AST/DeclTemplate.h"
#include <map>

namespace memspace::standins {

clang::TemplateArgumentListInfo asWritten(clang::Sema &Semantics,
                                          llvm::ArrayRef<clang::TemplateArgument> Arguments,
                                          clang::SourceLocation Place);
/// A null type if the arguments do not fit.
clang::QualType specializeWith(clang::Sema &Semantics, clang::ClassTemplateDecl *Template,
                               clang::TemplateArgumentListInfo Arguments);

class Declarations {
public:
  explicit Declarations(clang::Sema &Semantics);

  /// Null if the language has no such thing.
  clang::NamedDecl *get(clang::DeclContext *Scope, clang::IdentifierInfo *Name, Usage Use);
  bool owns(const clang::Decl *Declaration) const { return Owned.contains(Declaration); }
  /// The class that has the members of all stand-in types. Null in C.
  clang::CXXRecordDecl *members() const { return Any; }

private:
  clang::NamedDecl *make(clang::DeclContext *Scope, clang::IdentifierInfo *Name, const Usage &Use);
  clang::NamedDecl *makeType(clang::DeclContext *Scope, clang::IdentifierInfo *Name,
                             const Usage &Use);
  clang::NamedDecl *makeFunction(clang::DeclContext *Scope, clang::IdentifierInfo *Name,
                                 const Usage &Use);
  clang::NamedDecl *makeVariable(clang::DeclContext *Scope, clang::IdentifierInfo *Name,
                                 bool IsConstant);
  clang::TemplateParameterList *makeParameters(llvm::StringRef Kinds);
  clang::QualType specialize(clang::ClassTemplateDecl *Template,
                             llvm::ArrayRef<clang::TemplateArgument> Arguments);
  void mark(clang::Decl *Declaration, llvm::StringRef Name);

  clang::Sema &Semantics;
  clang::ASTContext &Context;
  clang::SourceLocation Place; ///< In the support text, which is the system's.
  clang::CXXRecordDecl *Any = nullptr;
  clang::ClassTemplateDecl *NameTemplate = nullptr, *TypeTemplate = nullptr;
  clang::QualType Result, Argument;
  std::map<std::tuple<const void *, const void *, Role, std::optional<std::string>>,
           clang::NamedDecl *>
      Made;
  llvm::DenseSet<const clang::Decl *> Owned;
  unsigned Constants = 0;
};

} // namespace memspace::standins

#endif // MEMSPACE_STANDINS_DECLARATIONS_H
