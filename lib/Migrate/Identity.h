// Gives types and declarations a hash that a harmless rewrite does not change.
//
// A typed pointer has the hash of the raw pointer that it stands for, so `std::vector<float *>` and
// `std::vector<device_ptr<float>>` are one type here. The user's declarations are told apart by
// their place in the text before the rewrite.

#ifndef MEMSPACE_MIGRATE_IDENTITY_H
#define MEMSPACE_MIGRATE_IDENTITY_H

#include "Migrate/UnitText.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/Hashing.h"

namespace memspace::migrate {

/// The T of `basic_ptr<T, Space>`, or null for any other type.
clang::QualType typedElement(clang::QualType Type);

/// The space of one of the library's pointers that migration can write, or zero.
Spaces spaceOfType(clang::QualType Type);
/// The `p` of `p.get()`, if that is such a pointer.
const clang::Expr *unwrappedBy(const clang::Expr *E);

bool isInLibrary(const clang::Decl *Declaration);

class Identities {
public:
  /// Plan is what was done to the text that was parsed.
  Identities(UnitText &Text, const EditPlan &Plan) : Text(Text), Plan(Plan) {}

  llvm::hash_code of(clang::QualType Type);
  llvm::hash_code of(const clang::Decl *Declaration);
  /// Where Loc was before the rewrite. New text is where its edit begins.
  Position originalPosition(clang::SourceLocation Loc);

private:
  llvm::hash_code of(llvm::ArrayRef<clang::TemplateArgument> Arguments);
  llvm::hash_code of(const clang::TemplateArgument &Argument);
  llvm::hash_code ofUnqualified(const clang::Type *Type);
  llvm::hash_code compute(const clang::Decl *Declaration);

  UnitText &Text;
  const EditPlan &Plan;
  llvm::DenseMap<const clang::Decl *, llvm::hash_code> Known;
};

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_IDENTITY_H
