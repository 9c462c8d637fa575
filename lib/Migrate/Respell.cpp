#include "Migrate/Respell.h"
#include "Migrate/Lines.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace memspace::migrate {

namespace {
/// A declarator's type up to its outermost typed pointer, and the end of the stars that it absorbs.
struct NewType {
  std::string Text;
  unsigned End;
};
} // namespace

static NewType newType(const Spelling::Declarator &Declarator, StringRef Element,
                       const Typing &Types) {
  NewType Result{Element.str(), Declarator.Begin};
  std::string Type = Result.Text;
  for (const Spelling::Star &Star : Declarator.Stars) {
    const Spaces Space = Types.spaceOf(Star.Slot);
    if (!Space) {
      Type += Star.IsConst ? " *const" : " *";
      continue;
    }
    if (Type != "auto")
      Type = ("memspace::" + spaceName(Space) + "_ptr<" + Type + ">").str();
    if (Star.IsConst)
      Type.insert(0, "const ");
    Result = {Type, Star.End};
  }
  return Result;
}

/// Removes the absorbed stars, and leaves one gap before the name.
static TextEdit removeStars(Position Begin, unsigned End, StringRef Text) {
  const unsigned AfterBlanks = Text.find_first_not_of(Blanks, End);
  const unsigned BeforeBlanks = Text.take_front(Begin.Offset).rtrim(Blanks).size();
  if (StringRef(",)>;").contains(Text[AfterBlanks]))
    return {{Begin.File, BeforeBlanks}, End - BeforeBlanks, ""};
  if (isSpace(Text[Begin.Offset - 1]))
    return {Begin, AfterBlanks - Begin.Offset, ""};
  const bool NeedsGap =
      Text[Begin.Offset - 1] != ',' && !StringRef("*& \t\r\n").contains(Text[End]);
  return {Begin, End - Begin.Offset, NeedsGap ? " " : ""};
}

Rewrite respell(const Spelling &Written, Position Element, StringRef Text, const Typing &Types) {
  const StringRef Specifiers = Text.slice(Written.Begin, Element.Offset);
  const StringRef OldType = Text.slice(Element.Offset, Written.ElementEnd);
  const StringRef Indent = Text.slice(lineStart(Text, Written.Begin), Written.Begin);
  const std::string Break = Indent.trim(Blanks).empty()
                                ? (lineEnding(Text, Written.Begin) + Indent).str()
                                : std::string(" ");
  Rewrite Result;
  std::string Previous;
  for (const Spelling::Declarator &Declarator : Written.Declarators) {
    const NewType Type = newType(Declarator, OldType, Types);
    const Position Begin{Element.File, Declarator.Begin};
    if (Previous.empty() || Type.Text == Previous) {
      if (Previous.empty() && Type.Text != OldType)
        Result.Edits.push_back({Element, unsigned(OldType.size()), Type.Text});
      if (Type.End != Begin.Offset)
        Result.Edits.push_back(removeStars(Begin, Type.End, Text));
    } else {
      const StringRef Gap = Text.slice(Declarator.Comma + 1, Begin.Offset);
      const unsigned End = Text.find_first_not_of(Blanks, Type.End);
      // A comment between the declarators stays where it is.
      std::string Kept = Gap.trim().empty() ? Break : Gap.str();
      if (Gap.rtrim(Blanks).ends_with(lineBreak(Text)) && Break != " ")
        Kept = (Gap.rtrim(Blanks) + Indent).str();
      Result.Edits.push_back({{Element.File, Declarator.Comma},
                              End - Declarator.Comma,
                              (";" + Kept + Specifiers + Type.Text + " ").str()});
      Result.Possible &= Written.CanSplit;
    }
    Previous = Type.Text;
  }
  return Result;
}

} // namespace memspace::migrate
