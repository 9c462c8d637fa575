// The text of the files that findings point into.

#ifndef MEMSPACE_FINDING_SOURCEFILES_H
#define MEMSPACE_FINDING_SOURCEFILES_H

#include "Finding/Finding.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace memspace {

class SourceFile {
public:
  SourceFile() = default;
  explicit SourceFile(llvm::StringRef Bytes);

  llvm::StringRef text() const { return Text; }

  unsigned lineCount() const { return static_cast<unsigned>(LineStarts.size()); }
  /// Without its ending or a byte-order mark. Empty if there is no such line.
  llvm::StringRef line(unsigned Number) const;
  /// How many bytes of line(Where.Line) stand before Where.
  size_t offsetInLine(const Location &Where) const;
  /// Where in text() a location is, if the file has such a place.
  std::optional<size_t> offset(const Location &Where) const;
  /// The line that holds an offset in text().
  unsigned lineAt(size_t Offset) const;
  /// The identifier that starts at a location, if one does.
  llvm::StringRef wordAt(const Location &Where) const;
  /// The column as editors count it: from 1, in UTF-16 code units.
  unsigned editorColumn(const Location &Where) const;

private:
  std::string Text;
  std::vector<size_t> LineStarts;
};

/// Reads each file once.
class SourceFiles {
public:
  /// A file that cannot be read has no lines.
  const SourceFile &get(llvm::StringRef Path);

private:
  llvm::StringMap<SourceFile> Files;
};

struct Character {
  llvm::StringRef Bytes;
  std::optional<uint32_t> CodePoint;
};
/// Splits off the first UTF-8 character of Text, or one byte if that is not valid UTF-8.
Character takeCharacter(llvm::StringRef &Text);

/// The length in UTF-16 code units. A byte that is not UTF-8 counts as one.
unsigned utf16Length(llvm::StringRef Text);

} // namespace memspace

#endif // MEMSPACE_FINDING_SOURCEFILES_H
