#include "Census/TextScan.h"
#include "Model/Names.h"
#include "Workspace/Guess/HeaderTemplate.h"
#include "Workspace/RawLexer.h"

using namespace clang;

namespace memspace::census {

namespace {

using Word = project::RawToken;

bool isName(const Word &Read) { return Read.Kind == tok::raw_identifier; }

StringRef spanning(const Word &First, const Word &Last) {
  return {First.Text.data(), static_cast<size_t>(Last.Text.end() - First.Text.begin())};
}

class Scanner {
public:
  explicit Scanner(StringRef Text) : Text(Text) {}

  TextScan scan() && {
    std::vector<Word> Directive;
    project::RawLexer Raw(Text);
    for (Word Read = Raw.next(); Read.Kind != tok::eof; Read = Raw.next()) {
      if (Read.StartsLine && !Directive.empty())
        readDirective(std::exchange(Directive, {}));
      if (!Directive.empty() || (Read.StartsLine && Read.Kind == tok::hash)) {
        Directive.push_back(Read);
      } else if (llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace}, Read.Kind)) {
        Statement.clear();
      } else {
        Statement.push_back(Read);
        readCall(Statement, "");
      }
    }
    readDirective(Directive);
    return std::move(Result);
  }

private:
  bool isNever(uint32_t Group) const { return Group != 0 && Result.Groups[Group - 1].IsNever; }

  uint32_t offsetOf(const Word &Read) const { return Read.Text.data() - Text.data(); }

  static SmallVector<StringRef, 3> conditionOf(ArrayRef<Word> Words) {
    SmallVector<StringRef, 3> Tokens;
    if (Words[1].Text.ends_with("ndef"))
      Tokens.emplace_back("!");
    if (Words[1].Text.ends_with("def")) {
      Tokens.emplace_back("defined");
      Words = Words.take_front(3);
    }
    for (const Word &Each : Words.drop_front(2))
      Tokens.push_back(Each.Text);
    return Tokens;
  }

  void readDefinition(ArrayRef<Word> Words) {
    MacroDefinition &Added = Result.Definitions.emplace_back();
    Added.Directive = spanning(Words.front(), Words.back());
    Added.Name = Words[2].Text;
    Added.Group = Current;
    Added.IsUndef = Words[1].Text == "undef";
    Added.TakesArguments = *Added.Name.end() == '(';
    if (!Added.TakesArguments)
      for (const Word &Each : Words.drop_front(3))
        Added.Body.push_back(Each.Text);
    if (Current == 0 || Added.IsUndef)
      return;
    Conditional &Around = Result.Groups[Current - 1];
    SmallVector<StringRef, 3> Tested = Around.Condition;
    llvm::erase_if(Tested, [](StringRef Token) { return Token == "(" || Token == ")"; });
    if (Tested == SmallVector<StringRef, 3>{"!", "defined", Added.Name}) {
      Around.IsGuard = true;
      Added.IsHeaderGuard = Words.size() == 3;
    }
  }

  void readDirective(ArrayRef<Word> Words) {
    const StringRef Name = Words.size() >= 2 ? Words[1].Text : "";
    const StringRef Literal = Words.size() == 3 && Name.ends_with("if") ? Words[2].Text : "";
    if ((Name == "define" || Name == "undef") && Words.size() > 2 && !isNever(Current))
      readDefinition(Words);
    if (Name == "include" && Words.size() > 2) {
      Result.Includes.emplace_back(spanning(Words[2], Words.back()).trim("\"<>"), Current);
    } else if (Name == "error") {
      Result.Refusals.push_back(Current);
    } else if (Name == "define" && Words.size() > 3) {
      const ArrayRef<Word> Body = Words.drop_front(3);
      for (size_t Length = 1; Length <= Body.size(); ++Length)
        readCall(Body.take_front(Length), Words[2].Text);
      if (Body.size() == 1 && isName(Body.front()))
        add(Body.front().Text, false, Words[2].Text);
    } else if (Name.starts_with("if") || (Name.starts_with("el") && Current != 0)) {
      Conditional Added{offsetOf(Words[0]), spanning(Words.front(), Words.back()), Name == "else",
                        Literal == "0", Current};
      Added.Condition = conditionOf(Words);
      if (Name.starts_with("el")) {
        Conditional &Before = Result.Groups[Current - 1];
        Before.End = Added.Offset;
        Added.Previous = Current;
        Added.Outer = Before.Outer;
        Added.IsNever |= IsDecided.back();
        Added.Directive = Added.IsElse ? Before.Directive : Added.Directive;
      } else {
        IsDecided.push_back(false);
      }
      IsDecided.back() |= Literal == "1";
      Added.IsNever |= isNever(Added.Outer);
      Result.Groups.push_back(Added);
      Current = Result.Groups.size();
    } else if (Name == "endif" && Current != 0) {
      Result.Groups[Current - 1].End = offsetOf(Words[0]);
      Current = Result.Groups[Current - 1].Outer;
      IsDecided.pop_back();
    }
  }

  /// Adds the call that the last of the words opens, if it opens one.
  void readCall(ArrayRef<Word> Words, StringRef Macro) {
    const tok::TokenKind Last = Words.back().Kind;
    const Word Previous = Words.size() >= 2 ? Words[Words.size() - 2] : Word();
    Result.IsLibrary |=
        llvm::is_contained({"THRUST_NAMESPACE_BEGIN", "CUB_NAMESPACE_BEGIN"}, Words.back().Text) ||
        (Words.size() == 2 && Previous.Text == "namespace" &&
         model::hasRole("modelled-namespace", Words.back().Text));
    // nvcc also takes `<< <`.
    const bool IsSplit = Last == tok::less && Previous.Kind == tok::lessless;
    const bool IsLaunch = Last == tok::lesslessless || IsSplit;
    if (!IsLaunch && Last != tok::l_paren)
      return;
    Words = withoutTemplateArguments(Words.drop_back(IsSplit ? 2 : 1));
    if (Words.empty() || Words.back().Text == "operator" || (!IsLaunch && !isName(Words.back())))
      return;
    const Word &Name = Words.back();
    while (Words.size() >= 3 && Words[Words.size() - 2].Kind == tok::coloncolon &&
           isName(Words[Words.size() - 3]) && !precedesExpression(Words[Words.size() - 3]))
      Words = Words.drop_back(2);
    const Word Before = Words.size() >= 2 ? Words[Words.size() - 2] : Word();
    const bool IsDeclared = isName(Before) ? !precedesExpression(Before)
                                           : Before.Kind == tok::star && Words.size() > 2 &&
                                                 isName(Words[Words.size() - 3]);
    if (IsDeclared && Name.Text == "main" && Macro.empty() && Current != 0)
      Result.Mains.push_back(offsetOf(Name));
    if (IsLaunch || (!IsDeclared && Before.Kind != tok::period && Before.Kind != tok::arrow))
      add(spanning(Words.back(), Name), IsLaunch, Macro);
  }

  static bool precedesExpression(const Word &Name) {
    return llvm::is_contained({"return", "else", "do", "throw", "co_return", "not", "and", "or"},
                              Name.Text);
  }

  static ArrayRef<Word> withoutTemplateArguments(ArrayRef<Word> Words) {
    constexpr size_t LongestList = 256;
    int Depth = 0;
    for (size_t Length = Words.size(); Length > 0 && Words.size() - Length < LongestList;
         --Length) {
      const tok::TokenKind Kind = Words[Length - 1].Kind;
      if (Kind == tok::greater || Kind == tok::greatergreater)
        Depth += Kind == tok::greater ? 1 : 2;
      else if (Depth == 0)
        return Words.take_front(Length);
      else if (Kind == tok::less)
        --Depth;
    }
    return Words;
  }

  void add(StringRef Name, bool IsLaunch, StringRef Macro) {
    if (!isNever(Current))
      Result.Calls.push_back(
          {static_cast<uint32_t>(Name.data() - Text.data()), Name, IsLaunch, Macro, Current});
  }

  StringRef Text;
  TextScan Result;
  std::vector<Word> Statement;
  uint32_t Current = 0;
  SmallVector<bool> IsDecided; ///< For each open conditional, whether it has had an `#if 1`.
};

} // namespace

TextScan scanText(StringRef Text) { return Scanner(Text).scan(); }

uint32_t TextScan::groupAt(uint32_t Offset) const {
  const auto After =
      llvm::partition_point(Groups, [&](const Conditional &Each) { return Each.Offset <= Offset; });
  uint32_t Group = After - Groups.begin();
  while (Group != 0 && Groups[Group - 1].End <= Offset)
    Group = Groups[Group - 1].Outer;
  return Group;
}

const TextScan &ScannedFiles::scan(StringRef Path) {
  const auto [Entry, IsNew] = Scans.try_emplace(Path);
  if (!IsNew)
    return Entry->second;
  const StringRef Text = source(Path).text();
  Entry->second = scanText(Text);
  // In config.h.in, `#undef HAVE_CUDA` offers an option. The parser does not see such a line.
  if (project::hasTemplateSuffix(Path))
    for (const project::TemplateOption &Option : project::optionsOfTemplate(Text))
      llvm::erase_if(Entry->second.Definitions, [&](const MacroDefinition &Each) {
        return Each.Name.data() == Option.Name.data();
      });
  return Entry->second;
}

bool ScannedFiles::spells(StringRef Path, StringRef Name) {
  const auto [Entry, IsNew] = Spelled[Path].try_emplace(Name, false);
  bool &IsSpelled = Entry->second;
  if (const StringRef Text = source(Path).text(); IsNew && Text.contains(Name)) {
    project::RawLexer Raw(Text);
    for (Word Read = Raw.next(); Read.Kind != tok::eof && !IsSpelled; Read = Raw.next())
      IsSpelled = Read.Text == Name;
  }
  return IsSpelled;
}

} // namespace memspace::census
