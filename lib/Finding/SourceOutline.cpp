#include "Finding/SourceOutline.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace memspace {

size_t literalLength(StringRef Code) {
  size_t End = 1;
  while (End < Code.size() && Code[End] != Code.front() && Code[End] != '\n')
    End += Code[End] == '\\' ? 2 : 1;
  return std::min(End + 1, Code.size());
}

static bool isWordByte(char C) { return isAlnum(C) || C == '_' || !isASCII(C); }

/// The length of the `R"(...)"` that Code starts with, or zero.
static size_t rawLiteralLength(StringRef Code) {
  const StringRef Prefix = Code.take_while(isWordByte), Rest = Code.substr(Prefix.size());
  if (!Rest.starts_with("\"") || !is_contained({"R", "LR", "uR", "UR", "u8R"}, Prefix))
    return 0;
  const StringRef Delimiter = Rest.substr(1, 16).split('(').first;
  return Code.size() - Code.split((")" + Delimiter + "\"").str()).second.size();
}

SourceOutline::SourceOutline(const SourceFile &Source) : Source(Source) {
  split(Source.text().substr(Source.offset({"", 1, 1}).value_or(0)));
  findSections();
  pairBrackets();
}

void SourceOutline::split(StringRef Code) {
  while (!Code.empty()) {
    size_t Length = 1;
    if (Code.starts_with("//")) {
      Length = Code.find_first_of("\r\n");
    } else if (Code.starts_with("/*")) {
      Length = std::min(Code.find("*/", 2), Code.size()) + 2;
    } else if (Code.front() == '"' || Code.front() == '\'') {
      Length = literalLength(Code);
    } else if (const size_t Raw = rawLiteralLength(Code)) {
      Length = Raw;
    } else if (isDigit(Code.front())) {
      Length = Code.find_if_not([](char C) { return isWordByte(C) || C == '\''; });
      Tokens.push_back({Code.take_front(Length)});
    } else if (isWordByte(Code.front())) {
      Length = Code.find_if_not(isWordByte);
      Words[Code.take_front(Length)].push_back(size());
      Tokens.push_back({Code.take_front(Length)});
    } else if (!isSpace(Code.front()) && Code.front() != '\\') {
      Tokens.push_back({Code.take_front()});
    }
    Code = Code.substr(Length);
  }
}

/// `#ifndef X` or `#if !defined(X)` at the top, and then `#define X` with no value.
bool SourceOutline::startsIncludeGuard(size_t Hash) const {
  if (Hash != (text(1) == "pragma" && text(2) == "once" ? 3 : 0))
    return false;
  size_t Next = Hash + 2;
  if (text(Hash + 1) == "if" && text(Next) == "!" && text(Next + 1) == "defined")
    Next += text(Next + 2) == "(" ? 3 : 2;
  else if (text(Hash + 1) != "ifndef")
    return false;
  const StringRef Name = text(Next);
  Next += text(Next + 1) == ")" ? 2 : 1;
  return text(Next) == "#" && text(Next + 1) == "define" && text(Next + 2) == Name &&
         text(size() - 1) == "endif" && text(Next + 3) != "(" &&
         (text(Next + 3) == "1" || text(Next + 3) == "#" ||
          StringRef(Name.end(), text(Next + 3).empty() ? 0 : text(Next + 3).begin() - Name.end())
                  .count('\n') > 1);
}

void SourceOutline::findSections() {
  unsigned Current = 0;
  auto Open = [&](unsigned Outer) {
    Current = static_cast<unsigned>(OuterSections.size());
    OuterSections.push_back(Outer);
  };
  for (size_t Index = 0; Index < size(); ++Index) {
    const StringRef Directive = text(Index) == "#" ? text(Index + 1) : "";
    if (is_contained({"if", "ifdef", "ifndef"}, Directive) && !startsIncludeGuard(Index))
      Open(Current);
    else if (is_contained({"else", "elif", "elifdef", "elifndef"}, Directive))
      Open(OuterSections[Current]);
    else if (Directive == "endif")
      Current = OuterSections[Current];
    Tokens[Index].Section = Current;
  }
}

void SourceOutline::pairBrackets() {
  constexpr StringLiteral Openers = "([{", Closers = ")]}";
  Partners.assign(size(), size());
  std::vector<size_t> Open[Openers.size()];
  for (size_t Index = 0; Index < size(); ++Index) {
    if (const size_t Kind = Openers.find(text(Index).front()); Kind != StringRef::npos)
      Open[Kind].push_back(Index);
    if (const size_t Kind = Closers.find(text(Index).front());
        Kind != StringRef::npos && !Open[Kind].empty()) {
      Partners[Open[Kind].back()] = Index;
      Open[Kind].pop_back();
    }
  }
}

size_t SourceOutline::indexOf(const Location &Where) const {
  const char *Place = Source.text().data() + Source.offset(Where).value_or(Source.text().size());
  return partition_point(Tokens, [&](const Token &Each) { return Each.Text.data() < Place; }) -
         Tokens.begin();
}

ArrayRef<size_t> SourceOutline::find(StringRef Word) const {
  const auto Found = Words.find(Word);
  return Found == Words.end() ? ArrayRef<size_t>() : ArrayRef(Found->second);
}

size_t SourceOutline::partnerOf(size_t Index) const {
  return Index < size() ? Partners[Index] : size();
}

size_t SourceOutline::endOfFunction(size_t Index) const {
  for (; Index < size(); ++Index) {
    if (text(Index) != "(" && text(Index) != "{")
      continue;
    const bool IsBrace = text(Index) == "{";
    Index = partnerOf(Index);
    // More follows the braces that initialise a member, and those of a function's try block.
    if (IsBrace && !is_contained({",", "{", "catch"}, text(Index + 1)))
      return Index;
  }
  return size();
}

std::vector<StringRef> SourceOutline::includes() const {
  std::vector<StringRef> Names;
  for (const size_t Index : find("include")) {
    StringRef Rest = Source.text().substr(text(Index).end() - Source.text().begin()).ltrim();
    if (text(Index - 1) != "#" || (!Rest.consume_front("\"") && !Rest.consume_front("<")))
      continue;
    const StringRef Path = Rest.substr(0, Rest.find_first_of("\">\r\n"));
    Names.push_back(Path.substr(Path.find_last_of("/\\") + 1));
  }
  return Names;
}

bool SourceOutline::accompanies(size_t Index, size_t Other) const {
  unsigned Section = sectionOf(Other);
  while (Section != 0 && Section != sectionOf(Index))
    Section = OuterSections[Section];
  return Section == sectionOf(Index);
}

} // namespace memspace
