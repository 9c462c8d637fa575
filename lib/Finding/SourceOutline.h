// The words of a file and its conditional sections, whichever of them a compiler would skip.

#ifndef MEMSPACE_FINDING_SOURCEOUTLINE_H
#define MEMSPACE_FINDING_SOURCEOUTLINE_H

#include "Finding/SourceFiles.h"
#include "llvm/ADT/ArrayRef.h"

namespace memspace {

/// The length of the string or character literal that Code starts with.
size_t literalLength(llvm::StringRef Code);

class SourceOutline {
public:
  /// A word or one character of punctuation. Comments and literals are left out.
  struct Token {
    llvm::StringRef Text;
    unsigned Section = 0; ///< The innermost branch of an #if around it, or zero.
  };

  /// Source must outlive it.
  explicit SourceOutline(const SourceFile &Source);

  size_t size() const { return Tokens.size(); }
  /// Empty outside the file.
  llvm::StringRef text(size_t Index) const { return Index < size() ? Tokens[Index].Text : ""; }
  /// The first token that does not start before a place.
  size_t indexOf(const Location &Where) const;
  /// The tokens that are this word, in order.
  llvm::ArrayRef<size_t> find(llvm::StringRef Word) const;
  /// The bracket that closes the one at Index, or size().
  size_t partnerOf(size_t Index) const;
  /// The end of the function that is declared at Index.
  size_t endOfFunction(size_t Index) const;

  /// The names, without folders, of the files that it includes.
  std::vector<llvm::StringRef> includes() const;

  /// Whether it stands in a branch of an #if. An include guard is none.
  bool isConditional(size_t Index) const { return sectionOf(Index) != 0; }
  /// Whether every configuration that has the token Other has the token Index too.
  bool accompanies(size_t Index, size_t Other) const;

private:
  unsigned sectionOf(size_t Index) const { return Index < size() ? Tokens[Index].Section : 0; }
  void split(llvm::StringRef Code);
  bool startsIncludeGuard(size_t Hash) const;
  void findSections();
  void pairBrackets();

  const SourceFile &Source;
  std::vector<Token> Tokens;
  std::vector<size_t> Partners;
  std::vector<unsigned> OuterSections{0};
  llvm::StringMap<std::vector<size_t>> Words;
};

} // namespace memspace

#endif // MEMSPACE_FINDING_SOURCEOUTLINE_H
