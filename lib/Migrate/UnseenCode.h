// Finds the pointers that code may use which the walk cannot check: branches that the preprocessor
// skipped, other definitions of a macro, arguments that a macro drops, pragmas, templates that were
// never instantiated, and types such as decltype(p). Such code is never edited.

#ifndef MEMSPACE_MIGRATE_UNSEENCODE_H
#define MEMSPACE_MIGRATE_UNSEENCODE_H

#include "Migrate/Macros.h"
#include "Migrate/Preprocessed.h"
#include "Migrate/Walker.h"
#include "Parse/Parser.h"
#include "llvm/ADT/StringMap.h"

namespace memspace::migrate {

class UnseenCode {
public:
  UnseenCode(const clang::SourceManager &SM, UnitText &Text, SlotTable &Slots, Facts &Found)
      : SM(SM), Text(Text), Slots(Slots), Found(Found) {}

  /// Takes every expression that is written. Those that name nothing are ignored.
  void addMention(const clang::Expr *E);
  /// Takes each variable after the switch statements around it.
  void addVariable(const clang::VarDecl *Variable);
  void addType(const clang::TypeDecl *Type);
  void addSwitch(const clang::SwitchStmt *Switch);
  /// Takes each variable, field, function and typedef, in case its type is a smart pointer.
  void addHolder(const clang::NamedDecl *Holder, clang::QualType Type);
  void addFunction(const clang::FunctionDecl *Function);
  /// Whether Error lies in a template that nothing instantiates, which GCC and nvcc let pass. All
  /// that such a template names stays raw.
  bool excuseError(const project::ParseError &Error);
  void raiseDoubts(const Walker &Code, const Preprocessed &Watched);

private:
  struct Mention {
    clang::SourceLocation At;
    const clang::ValueDecl *Named; ///< Null if only the name is known.
  };
  /// Slots that a word bears on, as a name does, or `return` on its function's result.
  struct Meaning {
    Shape Slots;
    std::optional<Span> Scope; ///< Nothing if that is the whole unit.
    bool IsMember = false;
    bool IsParameters = false; ///< Those of the function that the word names.
  };
  /// How a word is used.
  struct Usage {
    bool FollowsDot = false;
    bool OnlyResult = false; ///< It begins a call whose arguments were checked.
    bool IsBare = false;     ///< Nothing qualifies it, so it names a member only inside a class.
  };

  Span spanOf(clang::SourceRange Range);
  std::optional<Span> scopeOf(const clang::Decl *Local);
  void addOwner(const clang::ValueDecl *Owner);
  void readFiles(const Preprocessed &Watched);

  /// The slots that Word, or what it expands to, could bear on at At.
  Shape meantBy(llvm::StringRef Word, Position At, Usage How);
  Shape meantByToken(FileId File, size_t Index, bool OnlyResult = false);
  void doubt(ShapeRef Meant, Position At, llvm::StringRef Reason,
             std::optional<Position> Skipped = std::nullopt);
  void block(ShapeRef Meant, Position At, const llvm::Twine &Reason);

  void doubtSkipped(Span Range);
  void doubtDropped(Position At, llvm::StringRef Word);
  void blockVariableMacros(FileId File, const Walker &Code);
  void blockOffloading(clang::SourceLocation Pragma);

  const clang::SourceManager &SM;
  UnitText &Text;
  SlotTable &Slots;
  Facts &Found;
  std::vector<Mention> Mentions;
  std::vector<Span> Switches;
  std::set<Span> FreeFunctions;                 ///< The bodies of those outside classes.
  std::vector<const clang::VarDecl *> Closures; ///< The variables that hold a lambda.
  std::set<Span> Skipped;                       ///< Without what `#if 0` hides.
  llvm::SetVector<const clang::FunctionDecl *> Templates;
  llvm::DenseSet<const clang::FunctionDecl *> Instantiated;
  std::set<Span> Broken; ///< The bodies of templates whose errors are excused.
  MacroTable Macros;
  llvm::StringMap<std::vector<Meaning>> Meanings;
};

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_UNSEENCODE_H
