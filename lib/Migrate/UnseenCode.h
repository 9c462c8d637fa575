// Finds the mentions of pointers in code that the walk cannot check: branches that the preprocessor
// skipped, templates that were never instantiated, and types such as decltype(p).

#ifndef MEMSPACE_MIGRATE_UNSEENCODE_H
#define MEMSPACE_MIGRATE_UNSEENCODE_H

#include "Migrate/Walker.h"
#include "llvm/ADT/StringMap.h"

namespace memspace::migrate {

class UnseenCode {
public:
  UnseenCode(UnitText &Text, SlotTable &Slots, Facts &Found)
      : Text(Text), Slots(Slots), Found(Found) {}

  /// Takes every expression that is written. Those that name nothing are ignored.
  void addMention(const clang::Expr *E);
  void raiseDoubts(const Walker &Code, llvm::ArrayRef<clang::SourceRange> Skipped);

private:
  struct Mention {
    clang::SourceLocation At;
    const clang::ValueDecl *Named; ///< Null if only the name is known.
  };

  void doubt(const clang::ValueDecl *Named, Position At, llvm::StringRef Reason, bool IsCertain);
  void doubtByName(Position At, llvm::StringRef Reason);
  void doubtSkipped(clang::SourceRange Range);
  bool isInScope(const clang::ValueDecl *Named, Position At, bool FollowsDot);

  UnitText &Text;
  SlotTable &Slots;
  Facts &Found;
  std::vector<Mention> Mentions;
  llvm::StringMap<std::vector<const clang::ValueDecl *>> ByName;
};

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_UNSEENCODE_H
