#include "Finding/SourceFiles.h"
#include "Support/Decoding.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace memspace {

SourceFile::SourceFile(StringRef Bytes) : Text(Bytes) {
  // Like Clang, take a lone carriage return for the end of a line.
  for (size_t Start = 0; Start < Text.size();) {
    LineStarts.push_back(Start);
    const size_t End = std::min(text().find_first_of("\r\n", Start), Text.size());
    Start = End + (text().substr(End).starts_with("\r\n") ? 2 : 1);
  }
}

StringRef SourceFile::line(unsigned Number) const {
  if (Number == 0 || Number > lineCount())
    return {};
  const StringRef Line =
      text().slice(LineStarts[Number - 1], Number < lineCount() ? LineStarts[Number] : Text.size());
  return Line.drop_front(Number == 1 ? byteOrderMarkSize(Line) : 0).rtrim("\r\n");
}

size_t SourceFile::offsetInLine(const Location &Where) const {
  const size_t Skipped = Where.Line == 1 ? byteOrderMarkSize(Text) + 1 : 1;
  return std::min(std::max<size_t>(Where.Column, Skipped) - Skipped, line(Where.Line).size());
}

std::optional<size_t> SourceFile::offset(const Location &Where) const {
  if (Where.Line == 0 || Where.Line > lineCount())
    return std::nullopt;
  return line(Where.Line).data() - Text.data() + offsetInLine(Where);
}

unsigned SourceFile::lineAt(size_t Offset) const {
  return static_cast<unsigned>(llvm::upper_bound(LineStarts, Offset) - LineStarts.begin());
}

StringRef SourceFile::wordAt(const Location &Where) const {
  return line(Where.Line).drop_front(offsetInLine(Where)).take_while([](char C) {
    return isAlnum(C) || C == '_' || !isASCII(C);
  });
}

unsigned SourceFile::editorColumn(const Location &Where) const {
  if (!offset(Where))
    return std::max(Where.Column, 1U);
  return utf16Length(line(Where.Line).take_front(offsetInLine(Where))) + 1;
}

const SourceFile &SourceFiles::get(StringRef Path) {
  const auto [Entry, IsNew] = Files.try_emplace(Path);
  if (IsNew && sys::fs::is_regular_file(Path))
    if (const auto Buffer = MemoryBuffer::getFile(Path))
      Entry->second = SourceFile((*Buffer)->getBuffer());
  return Entry->second;
}

Character takeCharacter(StringRef &Text) {
  const UTF8 *Next = Text.bytes_begin();
  UTF32 CodePoint = 0;
  Character Result{Text.take_front(), std::nullopt};
  if (convertUTF8Sequence(&Next, Text.bytes_end(), &CodePoint, strictConversion) == conversionOK)
    Result = {Text.take_front(Next - Text.bytes_begin()), CodePoint};
  Text = Text.drop_front(Result.Bytes.size());
  return Result;
}

unsigned utf16Length(StringRef Text) {
  unsigned Length = 0;
  while (!Text.empty())
    Length += takeCharacter(Text).CodePoint.value_or(0) > 0xFFFF ? 2 : 1;
  return Length;
}

} // namespace memspace
