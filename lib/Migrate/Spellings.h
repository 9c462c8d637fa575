// Reads how pointer types are written, so that they can be written anew without an AST.

#ifndef MEMSPACE_MIGRATE_SPELLINGS_H
#define MEMSPACE_MIGRATE_SPELLINGS_H

#include "Migrate/UnitText.h"
#include "clang/AST/Decl.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/ADT/DenseSet.h"

namespace memspace::migrate {

/// The pointer parameters, by index, of the explicit instantiation whose name is at Name. Each
/// comes with the start of its element type. There are none if Name is in any other statement.
std::map<unsigned, std::pair<Position, Spelling>>
readExplicitInstantiation(const Tokens &All, Position Name, llvm::StringRef Text);

class SpellingReader {
public:
  SpellingReader(const clang::SourceManager &SM, UnitText &Text) : SM(SM), Text(Text) {}

  /// Takes declarations in the order of the source, each before the types in it.
  void addDeclaration(const clang::DeclaratorDecl *Declaration);
  void addType(clang::TypeLoc Written);
  /// Notes that Init, which may be null, stands where only one statement can.
  void forbidSplitting(const clang::Stmt *Init);
  /// Adds the spellings that hold one of its slots to Found.
  void finish(Facts &Found);

private:
  /// The declarators that share one element type.
  struct List {
    clang::TypeLoc Element;
    llvm::SmallVector<const clang::DeclaratorDecl *, 1> Declarations;
  };

  List *listOf(clang::TypeLoc Written);
  void read(const List &Written, Facts &Found);

  const clang::SourceManager &SM;
  UnitText &Text;
  std::map<clang::SourceLocation, List> Lists;
  llvm::DenseSet<const clang::Decl *> Unsplittable;
};

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_SPELLINGS_H
