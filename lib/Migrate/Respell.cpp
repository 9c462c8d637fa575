#include "Migrate/Respell.h"
#include "Migrate/Tokens.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace memspace::migrate {

static constexpr StringRef Blanks = " \t";
static constexpr StringRef ByteOrderMark = "\xEF\xBB\xBF";

static size_t lineStart(StringRef Text, size_t Offset) {
  const size_t Start = Text.take_front(Offset).rfind('\n') + 1;
  return Start == 0 && Text.starts_with(ByteOrderMark) ? ByteOrderMark.size() : Start;
}

/// That of the line at Offset, since some files mix them.
static StringRef lineEnding(StringRef Text, size_t Offset) {
  const size_t End = std::min(Text.find('\n', Offset), Text.rfind('\n'));
  return End != StringRef::npos && Text.take_front(End).ends_with("\r") ? "\r\n" : "\n";
}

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
  if (StringRef(",)>").contains(Text[AfterBlanks]))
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
      if (Gap.rtrim(Blanks).ends_with("\n") && Break != " ")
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

/// The start of the line after the directive at Index, and after any comment that begins on it.
static size_t afterDirective(const Tokens &All, size_t Index, StringRef Text) {
  size_t End = All[All.nextLine(Index) - 1].end();
  const StringRef Rest = Text.slice(End, Text.find('\n', End)).ltrim();
  if (Rest.starts_with("/*"))
    End = Text.find("*/", End);
  return std::min(Text.find('\n', End), Text.size() - 1) + 1;
}

static StringRef operandOf(const Tokens &All, size_t Directive, StringRef Text) {
  return Text.slice(All[Directive + 2].Offset, All[All.nextLine(Directive) - 1].end());
}

static bool startsWithGuard(const Tokens &All) {
  const size_t Define = All.nextLine(0);
  return All[1].Text == "ifndef" && All[Define + 1].Text == "define" &&
         All[Define + 2].Text == All[2].Text && All[Define + 3].StartsLine &&
         All[All.nextLine(Define) + 1].Text != "endif";
}

namespace {
/// What a directive at the top of a file means for the place of the library's header.
enum class Leading : uint8_t { SystemInclude, MustPrecede, Harmless, MustFollow };
} // namespace

static Leading classify(const Tokens &All, size_t Index, StringRef Text) {
  const StringRef Directive = All[Index + 1].Text, Operand = operandOf(All, Index, Text);
  if (Directive == "include" &&
      (Operand.starts_with("<") || Operand.contains("stdafx") || Operand.contains("pch.")))
    return Leading::SystemInclude;
  if (Directive == "pragma" && Operand == "once")
    return Leading::MustPrecede;
  // Names like `N` or `Index` may be the library's too; those like `_GNU_SOURCE` configure headers.
  const StringRef Macro = All[Index + 2].Text;
  if (Directive != "define" || !Macro.contains('_') || Macro.upper() != Macro)
    return Leading::MustFollow;
  return Macro.starts_with("_") || Macro.starts_with("CUDA_") ? Leading::MustPrecede
                                                              : Leading::Harmless;
}

/// Below a licence, but above a comment on the first declaration.
static size_t belowLicence(StringRef Text, size_t FirstToken, const std::string &Ending) {
  const size_t Blank = Text.take_front(FirstToken).rfind(Ending + Ending);
  if (Blank == StringRef::npos)
    return lineStart(Text, 0);
  const StringRef Below = Text.slice(Blank, FirstToken);
  const bool IsInComment = Below.count("*/") > Below.count("/*");
  return IsInComment ? lineStart(Text, FirstToken) : Blank + 2 * Ending.size();
}

// The header goes after the leading system includes, where no macro of the user's can disturb it.
std::optional<TextEdit> includeLibrary(FileId File, const std::string &Text) {
  const Tokens All(Text);
  for (size_t Line = 0; Line < All.size(); Line = All.nextLine(Line))
    if (All.isDirective(Line) && is_contained({"<memspace/runtime.hpp>", "<memspace/memspace.hpp>"},
                                              operandOf(All, Line, Text)))
      return std::nullopt;

  size_t Index = 0;
  std::optional<size_t> Anchor;
  if (startsWithGuard(All)) {
    Anchor = afterDirective(All, All.nextLine(0), Text);
    Index = All.nextLine(All.nextLine(0));
  }
  bool FollowsInclude = false;
  for (; Index < All.size() && All.isDirective(Index); Index = All.nextLine(Index)) {
    const Leading Kind = classify(All, Index, Text);
    if (Kind == Leading::MustFollow)
      break;
    if (Kind != Leading::Harmless) {
      Anchor = afterDirective(All, Index, Text);
      FollowsInclude = Kind == Leading::SystemInclude;
    }
  }

  const std::string Ending = lineEnding(Text, Anchor.value_or(0)).str();
  std::string Line = "#include <memspace/runtime.hpp>" + Ending;
  if (!FollowsInclude && All[Index].Text == "#" && All[Index + 1].Text == "include") {
    Anchor = lineStart(Text, All[Index].Offset);
  } else if (!Anchor) {
    Anchor = belowLicence(Text, All[0].Offset, Ending);
    Line += Ending;
  } else if (!FollowsInclude) {
    Line.insert(0, Ending);
  }
  return TextEdit{{File, unsigned(*Anchor)}, 0, Line, INT_MIN};
}

} // namespace memspace::migrate
