// Turns the locations of one translation unit into places in files, and builds edits there.

#ifndef MEMSPACE_MIGRATE_UNITTEXT_H
#define MEMSPACE_MIGRATE_UNITTEXT_H

#include "Migrate/Facts.h"
#include "Migrate/Tokens.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceManager.h"
#include <optional>

namespace memspace::migrate {

/// Whether the file is one of memspace's own, of which a project may hold a copy.
bool isLibraryHeader(llvm::StringRef Path, llvm::StringRef Text);

/// Puts text around a span. Wrappers that share an end nest as their spans do. Around one span,
/// the higher Layer, up to 3, is outside.
Rewrite wrapping(Span Around, llvm::StringRef Before, llvm::StringRef After, int Layer = 0);

class UnitText {
public:
  /// Adds each of the user's files that it meets to Found.
  UnitText(const clang::SourceManager &SM, const clang::LangOptions &Language, Facts &Found)
      : SM(SM), Language(Language), Found(Found) {}

  /// Whether Loc, or the macro use that it comes from, is in a file that could be rewritten.
  bool isUsers(clang::SourceLocation Loc);
  /// Where Loc is written, or else where the macro that it comes from is used.
  Position position(clang::SourceLocation Loc);
  /// Whether the token is written in a file, as it is in a macro's argument but not in its body.
  bool isWritten(clang::SourceLocation Loc) const;
  /// The text of a range of tokens, if it is one piece of a user's file.
  std::optional<Span> span(clang::SourceRange Range);

  llvm::StringRef text(FileId File) const { return Texts.at(File); }
  const Tokens &tokens(FileId File);

  Rewrite wrap(clang::SourceRange Range, llvm::StringRef Before, llvm::StringRef After);
  /// Replaces the text between two offsets. It is impossible if a comment would be lost.
  Rewrite replace(Position Begin, unsigned End, llvm::StringRef Text) const;
  /// Replaces what Outer has around Inner, as in a cast.
  Rewrite replaceAround(clang::SourceRange Outer, clang::SourceRange Inner, llvm::StringRef Before,
                        llvm::StringRef After);

private:
  /// Zero for system headers and the library's own.
  FileId identify(clang::FileID File);

  const clang::SourceManager &SM;
  const clang::LangOptions &Language;
  Facts &Found;
  llvm::DenseMap<clang::FileID, FileId> Ids;
  std::map<FileId, llvm::StringRef> Texts;
  std::map<FileId, Tokens> Lexed;
};

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_UNITTEXT_H
