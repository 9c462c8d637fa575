#include "Migrate/UnitText.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FileSystem.h"

using namespace clang;

namespace memspace::migrate {

bool isLibraryHeader(StringRef Path, StringRef Text) {
  return Path.contains("/memspace/") && Text.contains("\n#ifndef MEMSPACE_");
}

FileId UnitText::identify(FileID File) {
  const auto [Entry, IsNew] = Ids.try_emplace(File, 0);
  if (!IsNew)
    return Entry->second;
  const OptionalFileEntryRef OnDisk = SM.getFileEntryRefForID(File);
  SmallString<256> Path;
  if (!OnDisk || SM.isInSystemHeader(SM.getLocForStartOfFile(File)))
    return 0;
  Path = OnDisk->getName();
  SM.getFileManager().makeAbsolutePath(Path);
  if (llvm::sys::fs::real_path(std::string(Path), Path) ||
      isLibraryHeader(Path, SM.getBufferData(File)))
    return 0;
  const FileId Id = fileId(Path);
  Found.Files[Id].Path = std::string(Path);
  Texts[Id] = SM.getBufferData(File);
  return Entry->second = Id;
}

bool UnitText::isUsers(SourceLocation Loc) {
  return Loc.isValid() && identify(SM.getFileID(SM.getExpansionLoc(Loc))) != 0;
}

Position UnitText::position(SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  const auto [File, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Loc));
  return {identify(File), Offset};
}

bool UnitText::isWritten(SourceLocation Loc) const {
  while (SM.isMacroArgExpansion(Loc))
    Loc = SM.getImmediateSpellingLoc(Loc);
  return Loc.isValid() && Loc.isFileID();
}

std::optional<Span> UnitText::span(SourceRange Range) {
  const CharSourceRange Chars =
      Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range), SM, Language);
  if (Chars.isInvalid() || !isUsers(Chars.getBegin()))
    return std::nullopt;
  return Span{position(Chars.getBegin()), SM.getFileOffset(Chars.getEnd())};
}

const Tokens &UnitText::tokens(FileId File) {
  return Lexed.try_emplace(File, text(File)).first->second;
}

// At one place, what closes comes before what opens, and the longer span is outermost.
static int depthOf(Span Around, int Layer) {
  return 4 * (Around.End - Around.Begin.Offset) + Layer;
}

static TextEdit closing(Span Around, StringRef Text, int Layer = 0) {
  return {{Around.Begin.File, Around.End}, 0, Text.str(), INT_MIN + depthOf(Around, Layer)};
}

Rewrite wrapping(Span Around, StringRef Before, StringRef After, int Layer) {
  Rewrite Result{{closing(Around, After, Layer)}};
  if (!Before.empty())
    Result.Edits.push_back({Around.Begin, 0, Before.str(), INT_MAX - depthOf(Around, Layer)});
  return Result;
}

Rewrite UnitText::wrap(SourceRange Range, StringRef Before, StringRef After) {
  const std::optional<Span> Around = span(Range);
  return Around ? wrapping(*Around, Before, After) : Rewrite::impossible();
}

Rewrite UnitText::replace(Position Begin, unsigned End, StringRef Text) const {
  const StringRef Old = text(Begin.File).slice(Begin.Offset, End);
  if (End < Begin.Offset || Old.contains("/*") || Old.contains("//") || Old.contains('#'))
    return Rewrite::impossible();
  if (Old == Text)
    return {};
  return {{{Begin, End - Begin.Offset, Text.str()}}};
}

Rewrite UnitText::replaceAround(SourceRange Outer, SourceRange Inner, StringRef Before,
                                StringRef After) {
  const std::optional<Span> Whole = span(Outer), Kept = span(Inner);
  if (!Whole || !Kept || Whole->Begin.File != Kept->Begin.File ||
      (Whole->Begin.Offset != Kept->Begin.Offset && !isWritten(Outer.getBegin())) ||
      (Whole->End != Kept->End && !isWritten(Outer.getEnd())))
    return Rewrite::impossible();
  // A macro that is all of Outer also seems to be all of Inner.
  if (Whole->Begin.Offset == Kept->Begin.Offset && Whole->End == Kept->End)
    return Rewrite::impossible();
  Rewrite Result = replace(Whole->Begin, Kept->Begin.Offset, Before);
  if (Whole->End != Kept->End)
    Result += replace({Kept->Begin.File, Kept->End}, Whole->End, After);
  else if (!After.empty())
    Result.Edits.push_back(closing(*Whole, After));
  return Result;
}

} // namespace memspace::migrate
