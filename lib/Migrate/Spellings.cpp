#include "Migrate/Spellings.h"
#include "clang/AST/Stmt.h"

using namespace clang;

namespace memspace::migrate {

/// The part of a type that is written before its declarator.
static TypeLoc elementOf(TypeLoc Written) {
  while (Written.getAs<QualifiedTypeLoc>() ||
         isa<PointerType, ReferenceType, ArrayType, ParenType, FunctionType, AttributedType,
             MacroQualifiedType, AdjustedType, PackExpansionType, MemberPointerType>(
             Written.getTypePtr()))
    Written = Written.getNextTypeLoc();
  return Written;
}

SpellingReader::List *SpellingReader::listOf(TypeLoc Written) {
  const TypeLoc Element = elementOf(Written);
  if (!Text.isUsers(Element.getBeginLoc()))
    return nullptr;
  return &Lists.try_emplace(Element.getBeginLoc(), List{Element, {}}).first->second;
}

void SpellingReader::addDeclaration(const DeclaratorDecl *Declaration) {
  if (!Declaration->getTypeSourceInfo() || Declaration->isImplicit())
    return;
  List *Shared = listOf(Declaration->getTypeSourceInfo()->getTypeLoc());
  // Instantiations repeat what their pattern has.
  if (Shared && llvm::none_of(Shared->Declarations, [&](const Decl *Known) {
        return Known->getLocation() == Declaration->getLocation();
      }))
    Shared->Declarations.push_back(Declaration);
}

void SpellingReader::addType(TypeLoc Written) { listOf(Written); }

void SpellingReader::forbidSplitting(const Stmt *Init) {
  if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(Init))
    Unsplittable.insert(Declarations->decl_begin(), Declarations->decl_end());
}

static bool isQualifier(const RawToken &Token) { return Token.isOneOf({"const", "volatile"}); }

/// Projects often spell it through a macro of their own, such as RESTRICT.
static bool isRestrict(const Tokens &All, size_t Index) {
  return All[Index].Text.starts_with("__restrict") ||
         (All[Index].Text.contains_insensitive("restrict") && All[Index + 1].IsWord);
}

static Spelling::Declarator readDeclarator(const Tokens &All, size_t Index, FileId File,
                                           StringRef Text) {
  Spelling::Declarator Result{All[Index - 1].Offset, All[Index].Offset, {}};
  while (All[Index].Text == "*") {
    Spelling::Star Star{slotId({File, All[Index].Offset})};
    for (++Index; All[Index].Text == "const" || isRestrict(All, Index); ++Index)
      Star.IsConst |= All[Index].Text == "const";
    Star.End = All[Index - 1].end();
    if (All[Index].Text == "volatile" || Text.slice(Result.Begin, Star.End).contains('/'))
      break;
    Result.Stars.push_back(Star);
  }
  return Result;
}

std::map<unsigned, std::pair<Position, Spelling>>
readExplicitInstantiation(const Tokens &All, Position Name, StringRef Text) {
  size_t Index = All.indexAt(Name.Offset), Start = Index;
  while (Start > 0 && !All[Start - 1].isOneOf({";", "{", "}"}) && !All[Start - 1].InDirective)
    --Start;
  std::map<unsigned, std::pair<Position, Spelling>> Result;
  if (All[Start + (All[Start].Text == "extern")].Text != "template")
    return Result;
  while (Index < All.size() && !All[Index].isOneOf({"(", ";"}))
    ++Index;
  unsigned Parameter = 0;
  int Depth = 0;
  for (size_t First = Index + 1, End = All.closeParenthesis(Index); ++Index < End;) {
    const RawToken Token = All[Index];
    Depth += int(Token.Text.count('<') + Token.Text.count('(')) -
             int(Token.Text.count('>') + Token.Text.count(')'));
    if (Depth == 0 && Token.Text == ",") {
      ++Parameter;
      First = Index + 1;
    } else if (Depth == 0 && Token.Text == "*") {
      Result.try_emplace(Parameter, Position{Name.File, All[First].Offset},
                         Spelling{All[First].Offset,
                                  All[Index - 1].end(),
                                  true,
                                  {readDeclarator(All, Index, Name.File, Text)}});
    }
  }
  return Result;
}

void SpellingReader::read(const List &Written, Facts &Found) {
  const auto TokenAfter = [&](SourceLocation Loc) {
    const Position Last = Text.position(SM.getExpansionRange(Loc).getEnd());
    return Last.File ? Text.tokens(Last.File).indexAt(Last.Offset + 1) : 0;
  };
  const Position Begin = Text.position(SM.getExpansionLoc(Written.Element.getBeginLoc()));
  const Tokens &All = Text.tokens(Begin.File);
  const StringRef Source = Text.text(Begin.File);
  size_t First = All.indexAt(Begin.Offset), Next = TokenAfter(Written.Element.getEndLoc());
  // The word before may instead end a directive.
  while (isQualifier(All[First - 1]) && !(All[First].StartsLine && !All[First - 1].StartsLine))
    --First;
  while (isQualifier(All[Next]))
    ++Next;

  Spelling Result{All[First].Offset, All[Next - 1].end(), true, {}};
  if (Next <= First ||
      Source.slice(Result.Begin, Result.ElementEnd).find_first_of("{#") != StringRef::npos)
    return;
  Result.Declarators.push_back(readDeclarator(All, Next, Begin.File, Source));
  for (size_t Index = 1; Index < Written.Declarations.size(); ++Index) {
    const DeclaratorDecl *Previous = Written.Declarations[Index - 1];
    const size_t Comma = TokenAfter(Previous->getEndLoc());
    if (All[Comma].Text != ",")
      return;
    Result.Declarators.push_back(readDeclarator(All, Comma + 1, Begin.File, Source));
    Result.Begin =
        std::min(Result.Begin, Text.position(SM.getExpansionLoc(Previous->getBeginLoc())).Offset);
    Result.CanSplit &= !Unsplittable.contains(Previous) && All[Comma + 1].Text != "#";
  }

  const auto HoldsSlot = [&](const Spelling::Declarator &Declarator) {
    return llvm::any_of(Declarator.Stars,
                        [&](const Spelling::Star &Star) { return Found.Slots.count(Star.Slot); });
  };
  if (llvm::any_of(Result.Declarators, HoldsSlot))
    Found.Spellings.try_emplace({Begin.File, All[First].Offset}, std::move(Result));
}

void SpellingReader::finish(Facts &Found) {
  for (const auto &[Begin, Written] : Lists)
    read(Written, Found);
}

} // namespace memspace::migrate
