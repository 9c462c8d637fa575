// How the lines of a file are laid out, so that new ones match them.

#ifndef MEMSPACE_MIGRATE_LINES_H
#define MEMSPACE_MIGRATE_LINES_H

#include "llvm/ADT/StringRef.h"

namespace memspace::migrate {

inline constexpr llvm::StringRef Blanks = " \t";

/// Of the line at Offset. The first line starts after a byte-order mark.
inline size_t lineStart(llvm::StringRef Text, size_t Offset) {
  constexpr llvm::StringRef ByteOrderMark = "\xEF\xBB\xBF";
  const size_t Start = Text.take_front(Offset).rfind('\n') + 1;
  return Start == 0 && Text.starts_with(ByteOrderMark) ? ByteOrderMark.size() : Start;
}

/// That of the line at Offset, since some files mix them.
inline llvm::StringRef lineEnding(llvm::StringRef Text, size_t Offset) {
  const size_t End = std::min(Text.find('\n', Offset), Text.rfind('\n'));
  return End != llvm::StringRef::npos && Text.take_front(End).ends_with("\r") ? "\r\n" : "\n";
}

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_LINES_H
