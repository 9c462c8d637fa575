// How the lines of a file are laid out, so that new ones match them.

#ifndef MEMSPACE_MIGRATE_LINES_H
#define MEMSPACE_MIGRATE_LINES_H

#include "Support/Decoding.h"

namespace memspace::migrate {

inline constexpr llvm::StringRef Blanks = " \t";
inline constexpr llvm::StringRef LineBreaks = "\r\n";

/// The last character of each line's ending: a carriage return in a file without a line feed.
inline char lineBreak(llvm::StringRef Text) {
  return !Text.contains('\n') && Text.contains('\r') ? '\r' : '\n';
}

/// Of the line at Offset. The first line starts after a byte-order mark.
inline size_t lineStart(llvm::StringRef Text, size_t Offset) {
  const size_t Start = Text.take_front(Offset).find_last_of(LineBreaks) + 1;
  return Start == 0 ? byteOrderMarkSize(Text) : Start;
}

/// That of the line at Offset, since some files mix them.
inline llvm::StringRef lineEnding(llvm::StringRef Text, size_t Offset) {
  if (lineBreak(Text) == '\r')
    return "\r";
  const size_t End = std::min(Text.find('\n', Offset), Text.rfind('\n'));
  return End != llvm::StringRef::npos && Text.take_front(End).ends_with("\r") ? "\r\n" : "\n";
}

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_LINES_H
