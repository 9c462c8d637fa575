// Reads the words, numbers and strings of the IR's text form, line by line.

#ifndef MEMSPACE_IR_SCANNER_H
#define MEMSPACE_IR_SCANNER_H

#include "IR/Syntax.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"
#include <optional>

namespace memspace::ir {

/// Keeps the first error, and from then on is at the end of the text, so that callers need not
/// test each step.
class Scanner {
public:
  explicit Scanner(llvm::StringRef Text) : Later(Text) { Later.consume_front("\xEF\xBB\xBF"); }

  /// Goes to the next line that has more than a comment, if there is one.
  bool nextLine() {
    while (!Later.empty()) {
      std::tie(Line, Later) = Later.split('\n');
      ++LineNumber;
      Rest = Line;
      advance(0);
      if (!atEndOfLine())
        return true;
    }
    return false;
  }

  bool atEndOfLine() const { return Rest.empty() || Rest.starts_with("//"); }
  bool at(char Next) const { return Rest.starts_with(llvm::StringRef(&Next, 1)); }
  bool atNumber() const { return at('-') || (!Rest.empty() && llvm::isDigit(Rest[0])); }
  Place place() const {
    return {0, LineNumber, static_cast<uint32_t>(Line.size() - Rest.size() + 1)};
  }
  llvm::StringRef peekWord() const { return Rest.take_front(syntax::wordLength(Rest)); }

  /// Takes Token if it is next. A word must be there as a whole.
  bool take(llvm::StringRef Token) {
    const bool Found =
        syntax::wordLength(Token) != 0 ? peekWord() == Token : Rest.starts_with(Token);
    if (Found)
      advance(Token.size());
    return Found;
  }

  /// Takes the longest of the tokens that are next, and gives its index.
  std::optional<size_t> takeOneOf(llvm::ArrayRef<llvm::StringLiteral> Tokens) {
    std::optional<size_t> Best;
    for (size_t Index = 0; Index < Tokens.size(); ++Index)
      if (Rest.starts_with(Tokens[Index]) && (!Best || Tokens[Index].size() > Tokens[*Best].size()))
        Best = Index;
    return Best && take(Tokens[*Best]) ? Best : std::nullopt;
  }

  /// Takes a word such as `b12`, and gives its number.
  std::optional<uint32_t> takeNumbered(llvm::StringRef Prefix) {
    llvm::StringRef Digits = peekWord();
    uint32_t Number = 0;
    if (!Digits.consume_front(Prefix) || Digits.getAsInteger(10, Number))
      return std::nullopt;
    advance(Prefix.size() + Digits.size());
    return Number;
  }

  void expect(llvm::StringRef Token) {
    if (!take(Token))
      fail("expected '" + Token + "'");
  }

  int64_t number(int64_t Least, int64_t Most) {
    llvm::StringRef After = Rest;
    int64_t Number = 0;
    if (!atNumber())
      fail("expected a number");
    else if (After.consumeInteger(10, Number) || Number < Least || Number > Most)
      fail("expected a number from " + llvm::Twine(Least) + " to " + llvm::Twine(Most));
    else
      advance(Rest.size() - After.size());
    return failed() ? Least : Number;
  }

  /// Undoes raw_ostream::write_escaped.
  std::string string() {
    if (!at('"'))
      fail("expected a string");
    std::string Text;
    for (size_t Next = 1; Next < Rest.size(); ++Next) {
      unsigned char Byte = Rest[Next];
      if (Byte == '"') {
        advance(Next + 1);
        return Text;
      }
      if (Byte == '\\') {
        const llvm::StringRef Escape = Rest.substr(Next + 1, 3);
        if (const size_t Short = llvm::StringRef("\\\"nt").find_first_of(Escape.take_front());
            Short != llvm::StringRef::npos) {
          Byte = "\\\"\n\t"[Short];
          ++Next;
        } else if (Escape.size() == 3 && !Escape.getAsInteger(8, Byte)) {
          Next += 3;
        } else {
          Rest = Rest.drop_front(Next);
          fail("unknown escape");
        }
      }
      Text += static_cast<char>(Byte);
    }
    fail("the string does not end");
    return {};
  }

  /// A word or a string.
  std::string name() {
    if (at('"'))
      return string();
    const llvm::StringRef Word = peekWord();
    advance(Word.size());
    if (Word.empty())
      fail("expected a name");
    return Word.str();
  }

  void fail(const llvm::Twine &Message) { fail(place(), Message); }
  void fail(Place Where, const llvm::Twine &Message) {
    if (!failed())
      Fault = (llvm::Twine(Where.Line) + ":" + llvm::Twine(Where.Column) + ": " + Message).str();
    Rest = Later = {};
  }
  bool failed() const { return !Fault.empty(); }
  const std::string &fault() const { return Fault; }

private:
  void advance(size_t Length) { Rest = Rest.drop_front(Length).ltrim(" \t\r"); }

  llvm::StringRef Line, Rest, Later;
  uint32_t LineNumber = 0;
  std::string Fault;
};

} // namespace memspace::ir

#endif // MEMSPACE_IR_SCANNER_H
