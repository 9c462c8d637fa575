// Finds the mentions of pointers in code that the walk cannot check: branches that the preprocessor
// skipped, pragmas, templates that were never instantiated, and types such as decltype(p).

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
  void addFunction(const clang::FunctionDecl *Function);
  void raiseDoubts(const Walker &Code, llvm::ArrayRef<clang::SourceRange> Skipped,
                   llvm::ArrayRef<clang::SourceLocation> Pragmas);

private:
  struct Mention {
    clang::SourceLocation At;
    const clang::ValueDecl *Named; ///< Null if only the name is known.
  };

  void judge(const Tokens &All, size_t Index, Doubt &Result) const;
  void judgeArgument(const Tokens &All, size_t Open, size_t First, size_t Last,
                     Doubt &Result) const;
  void judgeAllocation(const Tokens &All, size_t Open, size_t Ampersand, Doubt &Result) const;
  bool takesRawPointer(const Tokens &All, size_t Name, unsigned Argument) const;

  void doubt(const clang::ValueDecl *Named, Position At, llvm::StringRef Reason, bool IsCertain);
  void doubtByName(Position At, llvm::StringRef Reason);
  void doubtSkipped(clang::SourceRange Range);
  void doubtOffloading(clang::SourceLocation Pragma);
  /// The declarations with slots that the word at At could name.
  llvm::SmallVector<const clang::ValueDecl *> meantBy(Position At);
  bool isInScope(const clang::ValueDecl *Named, Position At, bool FollowsDot);

  UnitText &Text;
  SlotTable &Slots;
  Facts &Found;
  std::vector<Mention> Mentions;
  llvm::StringMap<std::vector<const clang::ValueDecl *>> ByName;       ///< Those with slots.
  llvm::StringMap<std::vector<const clang::FunctionDecl *>> Functions; ///< All of the user's.
};

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_UNSEENCODE_H
