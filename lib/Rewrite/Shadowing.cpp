#include "Rewrite/Shadowing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace memspace::rewrite {

/// `using other::name;`, unless the other is the standard library or the global namespace.
static bool isImported(const SourceOutline &Text, size_t Index) {
  size_t Start = Index;
  while (Text.text(Start - 1) == ":" && Text.text(Start - 2) == ":")
    Start -= Text.text(Start - 3) == "using" ? 2 : 3;
  return Text.text(Start - 1) == "using" && !is_contained({"std", "using"}, Text.text(Index - 3));
}

/// Whatever is not plainly a use may be a declaration.
static bool mayDeclare(const SourceOutline &Text, size_t Index) {
  const StringRef Before = Text.text(Index - 1), After = Text.text(Index + 1);
  if (Before == ":")
    return isImported(Text, Index);
  if (Before == "." || (Before == ">" && Text.text(Index - 2) == "-"))
    return false;
  if (After == "(" && Text.text(Index - 2) == "define")
    return false;
  if (After == "(")
    return is_contained({"*", "&", ">"}, Before) ||
           (!Before.empty() && (isAlpha(Before.front()) || Before.front() == '_') &&
            !is_contained({"return", "else", "do", "endif"}, Before) &&
            !is_contained({"ifdef", "ifndef", "if"}, Text.text(Index - 2)));
  const bool IsArgument = is_contained({"(", ","}, Text.text(Index - (Before == "&" ? 2 : 1))) &&
                          After == ")" && Text.text(Index + 2) != "(";
  return !IsArgument && Before != "=";
}

static bool isPrototype(const SourceOutline &Text, size_t Index) {
  const size_t Close = Text.partnerOf(Index + 1);
  return Text.text(Index + 1) == "(" && Text.text(Index + 2) == "void" &&
         Text.text(Index + 3) == "*" && Close <= Index + 5 && Text.text(Close + 1) != "{";
}

/// The innermost bracket of this kind that is open at Index, or size().
static size_t openerAround(const SourceOutline &Text, size_t Index, StringRef Bracket) {
  for (size_t Open = Index; Open-- > 0;)
    if (Text.text(Open) == Bracket && Text.partnerOf(Open) > Index)
      return Open;
  return Text.size();
}

/// What the names are that the brace at Open holds.
static Shadow::KindType kindWithin(const SourceOutline &Text, size_t Open) {
  if (Open == Text.size())
    return Shadow::Global;
  if (Text.text(Open - 1) == ")")
    return Shadow::Local;
  for (size_t Index = Open - 1; !is_contained({"", ";", "{", "}"}, Text.text(Index)); --Index) {
    if (is_contained({"namespace", "extern", "enum"}, Text.text(Index)))
      return Shadow::Global;
    if (is_contained({"struct", "class", "union"}, Text.text(Index)))
      return Shadow::Member;
  }
  return Shadow::Local;
}

std::vector<Shadow> findShadows(const SourceOutline &Text, StringRef Name) {
  std::vector<Shadow> Found;
  for (const size_t Index : Text.find(Name)) {
    if (!mayDeclare(Text, Index))
      continue;
    if (Text.text(Index - 1) == "define") {
      Found.push_back({Shadow::Global, Index});
      continue;
    }
    const size_t Brace = openerAround(Text, Index, "{"), List = openerAround(Text, Index, "(");
    const Shadow::KindType Kind = kindWithin(Text, Brace);
    const bool IsParameter = List != Text.size() && Text.text(Text.partnerOf(List) + 1) != "(";
    if (Kind == Shadow::Local) {
      Found.push_back({Kind, Index, Index, Text.partnerOf(Brace)});
    } else if (IsParameter) {
      if (Text.text(Text.partnerOf(List) + 1) != ";")
        Found.push_back({Shadow::Local, Index, Index, Text.endOfFunction(List)});
    } else if (!isPrototype(Text, Index) ||
               (Brace != Text.size() && Text.text(Brace - 1) != "extern")) {
      Found.push_back({Kind, Index, Brace, Text.partnerOf(Brace)});
    }
  }
  return Found;
}

} // namespace memspace::rewrite
