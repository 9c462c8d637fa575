#include "Frontend/Pragmas.h"
#include "Frontend/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Stmt.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace memspace::frontend {

/// Words are those after `#pragma`. Directives that only move data leave the host's code as it is.
static Pragmas::Offloading offloadingBy(ArrayRef<StringRef> Words) {
  if (Words.size() < 2)
    return {};
  if (Words[0] == "acc" && isOneOf(Words[1], {"parallel", "kernels", "serial", "loop"}))
    return {"OpenACC", {}};
  const bool IsTarget = Words[0] == "omp" && Words[1] == "target";
  if (IsTarget && (Words.size() == 2 || !isOneOf(Words[2], {"data", "enter", "exit", "update"})))
    return {"OpenMP target", {}};
  const ArrayRef<StringRef> Swapped = Words.drop_until([](StringRef Word) {
    return isOneOf(Word, {"use_device", "use_device_ptr", "use_device_addr"});
  });
  return {"", SmallVector<StringRef, 0>(Swapped)};
}

static bool isWord(const char *Text, StringRef Word) {
  return std::strncmp(Text, Word.data(), Word.size()) == 0 &&
         !isAsciiIdentifierContinue(Text[Word.size()]);
}

static SourceRange upToSemicolon(const ASTContext &Context, SourceLocation Start) {
  SourceLocation End = Start;
  while (auto Next = Lexer::findNextToken(End, Context.getSourceManager(), Context.getLangOpts())) {
    if (Next->isOneOf(tok::semi, tok::eof))
      break;
    End = Next->getLocation();
  }
  return {Start, End};
}

Pragmas::Pragmas(const ASTContext &Context, SourceRange Within) : Context(Context) {
  if (Within.isValid())
    this->Within = Context.getSourceManager().getExpansionRange(Within).getAsRange();
  readExpansions();
}

/// The source manager lists each expansion of a macro, and of `_Pragma`, however deeply it lies.
void Pragmas::readExpansions() {
  const SourceManager &Sources = Context.getSourceManager();
  bool Wanted = false;
  for (unsigned Index = 1, Count = Sources.local_sloc_entry_size(); Index < Count; ++Index) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Index);
    if (!Entry.isExpansion() || Entry.getExpansion().isMacroArgExpansion())
      continue;
    const SrcMgr::ExpansionInfo &Expansion = Entry.getExpansion();
    SourceLocation Name = Expansion.getExpansionLocStart();
    // Nested expansions follow the one that is written in a file.
    if (Name.isFileID())
      Wanted = Within.isValid() ? Within.getBegin() <= Name && Name <= Within.getEnd()
                                : !Sources.isInSystemHeader(Name);
    if (!Wanted)
      continue;
    const char *Spelled = Sources.getCharacterData(Name);
    if (isWord(Spelled, "__managed__"))
      ManagedDeclarations.push_back(upToSemicolon(Context, Sources.getExpansionLoc(Name)));
    if (!isWord(Spelled, "_Pragma"))
      continue;
    SmallVector<StringRef> Words;
    llvm::SplitString(Sources.getCharacterData(Expansion.getSpellingLoc()), Words, " \t\n(),");
    if (const Offloading Region = offloadingBy(Words); Region.isSet()) {
      // The macro may go on to start the statement itself.
      CharSourceRange Written = Sources.getExpansionRange(Expansion.getExpansionLocEnd());
      Regions[Sources.getExpansionLoc(Name)] = Region;
      if (auto Next = Lexer::findNextToken(Written.getEnd(), Sources, Context.getLangOpts()))
        Regions[Next->getLocation()] = Region;
    }
  }
}

/// A pragma counts under any `#if`: the compilers that obey it define macros that Clang does not.
void Pragmas::readDirectives(FileID File) {
  const SourceManager &Sources = Context.getSourceManager();
  StringRef Text = Sources.getBufferData(File);
  if (!Text.contains("pragma"))
    return;
  bool IsPart = Within.isValid() && Sources.getFileID(Within.getBegin()) == File &&
                Sources.getFileID(Within.getEnd()) == File;
  Lexer Raw(Sources.getLocForStartOfFile(File), Context.getLangOpts(), Text.begin(),
            Text.begin() + (IsPart ? Sources.getFileOffset(Within.getBegin()) : 0), Text.end());
  Token Next;
  Raw.LexFromRawLexer(Next);
  Offloading Pending;
  while (Next.isNot(tok::eof) && (!IsPart || Next.getLocation() <= Within.getEnd())) {
    if (Next.isNot(tok::hash) || !Next.isAtStartOfLine()) {
      if (Pending.isSet())
        Regions[Next.getLocation()] = std::exchange(Pending, {});
      Raw.LexFromRawLexer(Next);
      continue;
    }
    SourceLocation Start = Next.getLocation();
    SmallVector<StringRef> Words;
    for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof) && !Next.isAtStartOfLine();
         Raw.LexFromRawLexer(Next))
      if (Next.is(tok::raw_identifier))
        Words.push_back(Next.getRawIdentifier());
    if (Words.empty() || Words.front() != "pragma")
      continue;
    // With -fopenmp the statement starts at the pragma.
    if (const Offloading Region = offloadingBy(ArrayRef(Words).drop_front()); Region.isSet())
      Regions[Start] = Pending = Region;
  }
}

Pragmas::Offloading Pragmas::offloadingOf(const Stmt *S) {
  const SourceManager &Sources = Context.getSourceManager();
  SourceLocation Start = Sources.getExpansionLoc(S->getBeginLoc());
  if (Start.isInvalid())
    return {};
  if (FileID File = Sources.getFileID(Start); ReadFiles.insert(File).second)
    readDirectives(File);
  return Regions.lookup(Start);
}

/// Clang leaves a dropped attribute out of the declaration's range, so this goes by the tokens.
bool Pragmas::isManaged(const VarDecl *Variable) {
  const SourceManager &Sources = Context.getSourceManager();
  for (SourceRange Text : ManagedDeclarations)
    for (const VarDecl *Declared : Variable->redecls()) {
      SourceLocation Name = Sources.getExpansionLoc(Declared->getLocation());
      if (Text.getBegin() <= Name && Name <= Text.getEnd())
        return true;
      // The attribute may follow the declarator.
      auto Next = Lexer::findNextToken(Declared->getEndLoc(), Sources, Context.getLangOpts());
      if (Next && Next->getLocation() == Text.getBegin())
        return true;
    }
  return false;
}

} // namespace memspace::frontend
